package rtc

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"time"

	"github.com/pion/webrtc/v4"
)

var (
	refusedMalformed = &refusal{codeRefused, "the host could not read the request to join; use the host's version"}
	refusedOversized = &refusal{codeRefused, fmt.Sprintf(
		"the request to join is over %d bytes, or its hello over %d; use the host's version",
		maxSignalBytes, MaxHelloSize)}
	refusedVersion       = &refusal{codeVersion, "the host runs another version; use the host's version"}
	refusedWrongPassword = &refusal{codePassword, "the password is wrong; ask the host for it"}
	refusedBusy          = &refusal{codeBusy, "too many are joining at once; try again in a moment"}
	refusedClosing       = &refusal{codeBusy, "the host is shutting down; try again when it is back"}

	refusedTooManyAttempts = &refusal{
		codePassword, "too many wrong passwords came from your address; wait a few seconds and try again"}
)

// A joinRequest is a client's decoded offer.
type joinRequest struct {
	offer
	id    offerID
	local netip.Addr // the server address that received it
}

// An offerID is equal for all duplicates of an offer.
type offerID struct {
	from   netip.Addr
	digest [sha256.Size]byte
}

// An answer is computed once for all duplicates of an offer, and kept until its connection ends.
type answer struct {
	ready   chan struct{}
	sdp     string
	refusal *refusal
}

func (l *Listener) serveJoin(w http.ResponseWriter, r *http.Request) {
	request, refused := l.validateRequest(r)
	if refused != nil {
		l.writeReply(w, "", refused)
		return
	}
	a := l.findOrStartAnswer(request)
	<-a.ready
	l.writeReply(w, a.sdp, a.refusal)
}

func (l *Listener) writeReply(w http.ResponseWriter, sdp string, refused *refusal) {
	w.Header().Set("Content-Type", contentType)
	if refused != nil {
		w.WriteHeader(http.StatusForbidden)
	}
	_ = json.NewEncoder(w).Encode(newReply(l.config, sdp, refused)) // fails only if the client has disconnected
}

func newReply(config ListenConfig, sdp string, refused *refusal) reply {
	return reply{
		ApplicationID: config.wireID(), Protocol: config.Protocol, Version: config.Version,
		Locked: config.GetPassword(nil) != "", SDP: sdp, Refusal: refused,
	}
}

// validateRequest decodes r and makes the cheap checks, before any resource is allocated.
func (l *Listener) validateRequest(r *http.Request) (joinRequest, *refusal) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxSignalBytes+1))
	request := joinRequest{id: offerID{remoteIP(r), sha256.Sum256(body)}, local: localAddress(r).Addr()}
	switch {
	case len(body) > maxSignalBytes:
		return request, refusedOversized
	// A page from another site cannot make a browser send this content type.
	case err != nil, r.Header.Get("Content-Type") != contentType, json.Unmarshal(body, &request.offer) != nil:
		return request, refusedMalformed
	case request.Protocol != l.config.Protocol:
		return request, refusedVersion
	case len(request.Hello) > MaxHelloSize:
		return request, refusedOversized
	}
	password := l.config.GetPassword(request.Hello)
	if request.Probe || password == "" {
		return request, nil
	}
	return request, l.checkSignature(request.id.from, password, r.Header.Get(signatureHeader), body)
}

func (l *Listener) checkSignature(from netip.Addr, password, signature string, body []byte) *refusal {
	isCorrect := hmac.Equal([]byte(signature), []byte(signOffer(password, body)))
	switch {
	case signature == "":
		return &refusal{codePassword,
			"this game needs a password; ask the host for it and give it" + formatOption(l.config.OptionNames.Password)}
	case !l.passwordLimiter.allowAttempt(from, time.Now(), isCorrect):
		return refusedTooManyAttempts
	case !isCorrect:
		return refusedWrongPassword
	}
	return nil
}

// CheckPassword checks a password that a client of the SharedProtocol sent from ip. Wrong ones count toward the same
// rate limit as in signaling.
func (l *Listener) CheckPassword(ip netip.Addr, password string) error {
	expected := l.config.GetPassword(nil)
	if expected == "" {
		return nil
	}
	if refused := l.checkSignature(ip, expected, signOffer(password, nil), nil); refused != nil {
		return newError(ErrPassword, "%s", refused.Reason)
	}
	return nil
}

// findOrStartAnswer starts to serve request, unless it duplicates an earlier one.
func (l *Listener) findOrStartAnswer(request joinRequest) *answer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.answers[request.id]; known != nil {
		return known
	}
	a := &answer{ready: make(chan struct{})}
	if l.closing.Err() != nil {
		a.refusal = refusedClosing
		close(a.ready)
		return a
	}
	l.answers[request.id] = a
	l.running.Go(func() {
		l.serveConnection(request, a)
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.answers, request.id)
	})
	return a
}

// serveConnection handles one client, from its offer to the end of its connection.
func (l *Listener) serveConnection(request joinRequest, a *answer) {
	halfOpen := l.halfOpen
	if request.Probe { // probes need no password, so they must not exhaust the quota of joins
		halfOpen = l.probes
	}
	releaseQuota, ok := halfOpen.Acquire(request.id.from)
	if !ok {
		a.refusal = &refusal{codeBusy, fmt.Sprintf(
			"the host is at its limit of %d unfinished joins from one address, or %d in all; try again in a moment",
			halfOpen.maxPerAddress, halfOpen.maxTotal)}
		close(a.ready)
		return
	}
	defer releaseQuota()
	var c *Conn
	a.refusal = l.checkAdmission(request)
	if a.refusal == nil {
		c, a.sdp, a.refusal = l.negotiate(request)
	}
	close(a.ready)
	if a.refusal != nil {
		return
	}
	defer context.AfterFunc(l.closing, c.Close)()
	if c.waitUntilOpen(l.closing) && !request.Probe {
		releaseQuota()
		l.config.Accept(request.Hello, c)
	} else {
		c.Close()
	}
	c.Wait()
	if err := c.Err(); err != nil {
		l.config.Log.Debug("connection failed", "address", request.id.from, "cause", err)
	}
}

// checkAdmission applies the join rate limit, and calls ListenConfig.Admit.
func (l *Listener) checkAdmission(request joinRequest) *refusal {
	delay, ok := l.joins.reserve(request.id.from, time.Now(), maxJoinDelay)
	if !ok {
		return &refusal{codeBusy, fmt.Sprintf(
			"the host is at its limit of %v joins a second from one address; try again in a moment",
			joinRateLimit.perSecond)}
	}
	time.Sleep(delay)
	if request.Probe || l.config.Admit == nil {
		return nil
	}
	switch err := l.config.Admit(request.Hello); {
	case errors.Is(err, ErrBanned):
		return &refusal{codeBanned, err.Error()}
	case err != nil:
		return &refusal{codeRefused, err.Error()}
	}
	return nil
}

// negotiate creates the server's end of a connection, and its SDP answer.
func (l *Listener) negotiate(request joinRequest) (*Conn, string, *refusal) {
	s, err := l.sockets.acquire(request.local)
	if err != nil {
		return nil, "", &refusal{codeBusy, "the host could not open its UDP port on this address; " +
			"ask it to choose another" + formatOption(l.config.OptionNames.Port)}
	}
	c, err := newConn(limitsFromClient)
	if err != nil {
		l.sockets.release(request.local)
		return nil, "", refusedBusy
	}
	s.addPending(c.muxedConn, request.id.from)
	c.muxedConn.releaseSocket = func() {
		s.remove(c.muxedConn, request.id.from)
		l.sockets.release(request.local)
	}
	sdp, err := answerOffer(c.peer, request.SDP)
	if err != nil {
		c.abort(err)
		c.Wait()
		return nil, "", refusedMalformed
	}
	return c, sdp, nil
}

func answerOffer(peer *webrtc.PeerConnection, sdp string) (string, error) {
	if err := setRemoteDescription(peer, webrtc.SDPTypeOffer, sdp); err != nil {
		return "", err
	}
	description, err := peer.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	return description.SDP, peer.SetLocalDescription(description)
}
