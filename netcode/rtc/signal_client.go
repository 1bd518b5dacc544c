package rtc

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// hedgeInterval is the delay before a duplicate request is sent in parallel. After a loss TCP waits a second
// or more and then backs off exponentially, which on a lossy link looks like an unreachable server.
const hedgeInterval = 400 * time.Millisecond

// A signalRequest sends an offer to a server. It writes HTTP on its own TCP connection, so no proxy or
// redirect applies, and UDP can use the same two addresses.
type signalRequest struct {
	address   string
	offer     []byte
	config    DialConfig
	connected atomic.Bool
}

// A signalResult is a server's reply, and the addresses of the TCP connection that carried it.
type signalResult struct {
	reply         reply
	local, remote netip.AddrPort
}

// send starts attempts until one finishes. The server gives every duplicate the same answer.
func (s *signalRequest) send(ctx context.Context) (signalResult, error) {
	type attemptResult struct {
		signalResult
		err error
	}
	var attempts sync.WaitGroup
	defer attempts.Wait()
	ctx, cancel := context.WithTimeout(ctx, noResponseTimeout)
	defer cancel()
	results := make(chan attemptResult, 1)
	for {
		attempts.Go(func() {
			result, err := s.sendOnce(ctx)
			select {
			case results <- attemptResult{result, err}:
			default:
			}
		})
		select {
		case first := <-results:
			return first.signalResult, first.err
		case <-time.After(hedgeInterval):
		}
	}
}

func (s *signalRequest) sendOnce(ctx context.Context) (signalResult, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.address)
	if err != nil {
		return signalResult{}, s.explainError(err, runtime.GOOS)
	}
	defer func() { _ = conn.Close() }()
	s.connected.Store(true)
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	body, err := s.roundTrip(conn)
	if errors.As(err, new(net.Error)) || errors.Is(err, io.ErrUnexpectedEOF) {
		return signalResult{}, s.explainError(err, runtime.GOOS)
	}
	r, ok := decodeReply(body, s.config.Application)
	if !ok {
		return signalResult{}, newWrongApplicationError(s.config.Application, s.address)
	}
	return signalResult{r, toAddrPort(conn.LocalAddr()), toAddrPort(conn.RemoteAddr())}, nil
}

func (s *signalRequest) roundTrip(conn net.Conn) ([]byte, error) {
	request := http.Request{
		Method:        http.MethodPost,
		URL:           &url.URL{Host: s.address, Path: joinPath},
		Header:        http.Header{"Content-Type": {contentType}, "User-Agent": nil},
		Body:          io.NopCloser(bytes.NewReader(s.offer)),
		ContentLength: int64(len(s.offer)),
	}
	if s.config.Password != "" {
		request.Header.Set(signatureHeader, signOffer(s.config.Password, s.offer))
	}
	var encoded bytes.Buffer // one write makes the fewest segments to lose
	if err := request.Write(&encoded); err != nil {
		return nil, err
	}
	if _, err := encoded.WriteTo(conn); err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: conn, N: maxHeaderBytes + maxSignalBytes}
	body, err := readBody(bufio.NewReader(limited))
	if limited.N == 0 {
		return nil, fmt.Errorf("reply is over %d bytes", maxHeaderBytes+maxSignalBytes)
	}
	return body, err
}

func readBody(from *bufio.Reader) ([]byte, error) {
	response, err := http.ReadResponse(from, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	return io.ReadAll(response.Body)
}

// explainError turns a network error on the operating system goos into its cause and a next step.
func (s *signalRequest) explainError(err error, goos string) error {
	dnsErr, isDNSError := errors.AsType[*net.DNSError](err)
	switch {
	case s.connected.Load():
		return newError(ErrUnreachable, "%s took the connection but did not answer as %s; "+
			"check the port, and that the host is not suspended", s.address, s.config.displayName())
	case isDNSError:
		return newError(ErrUnreachable, "no machine called %s was found; "+
			"check the spelling, or use the numbers on the host's screen", dnsErr.Name)
	case isConnectionRefused(err):
		return newError(ErrUnreachable, "no game is running at %s; "+
			"check the address and port, and that the host has started", s.address)
	case goos == "darwin" && errors.Is(err, syscall.EHOSTUNREACH):
		return newError(ErrLocalNetwork, "macOS has no route to %s; turn on your terminal in System Settings > "+
			"Privacy & Security > Local Network and restart it, or if it is on, check the address", s.address)
	case hasUnknownZone(s.address):
		return newError(ErrUnreachable, "%s names an interface that this machine lacks; "+
			"after the %%, put one of its own (%s), not the host's", s.address, formatInterfaceNames())
	case errors.Is(err, syscall.ENETUNREACH):
		return newError(ErrUnreachable, "this machine has no route to %s; "+
			"check the address, and join the host's network", s.address)
	}
	return newError(ErrBlocked, "%s cannot be reached; check the address and the host's firewall, "+
		"and if the Wi-Fi has client isolation, try a cable or a hotspot", s.address)
}
