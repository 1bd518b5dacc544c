package rtc

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/pion/webrtc/v4"
	"golang.org/x/text/unicode/norm"

	"lagarena/internal/sanitize"
)

// Signaling is one HTTP POST of an offer, answered by a reply, both in JSON. The path and the keys "game",
// "protocol" and "version" must never change, so that any two releases can detect a version mismatch.
const (
	joinPath        = "/join"
	contentType     = "application/json"
	signatureHeader = "Offer-Signature"

	maxVersionWidth = 40
	maxReasonWidth  = 200
)

type offer struct {
	Protocol int    `json:"protocol"`
	SDP      string `json:"sdp"`
	Hello    []byte `json:"hello,omitempty"`
	Probe    bool   `json:"probe,omitempty"` // connect and close, without calling Admit or Accept
}

type reply struct {
	ApplicationID string   `json:"game"`
	Protocol      int      `json:"protocol"`
	Version       string   `json:"version"`
	Locked        bool     `json:"locked,omitempty"`
	SDP           string   `json:"sdp,omitempty"`
	Refusal       *refusal `json:"refusal,omitempty"`
}

type refusal struct {
	Code   refusalCode `json:"code"`
	Reason string      `json:"reason"`
}

type refusalCode string

const (
	codeVersion  refusalCode = "version"
	codePassword refusalCode = "password"
	codeAddress  refusalCode = "address"
	codeBusy     refusalCode = "busy"
	codeRefused  refusalCode = "refused"
	codeBanned   refusalCode = "banned"
)

// setRemoteDescription accepts only one track and one data channel. Pion would allocate whatever sdp lists.
func setRemoteDescription(peer *webrtc.PeerConnection, kind webrtc.SDPType, sdp string) error {
	description := webrtc.SessionDescription{Type: kind, SDP: sdp}
	session, err := description.Unmarshal()
	if err != nil {
		return err
	}
	if len(session.MediaDescriptions) != 2 {
		return errUnexpectedStream
	}
	return peer.SetRemoteDescription(description)
}

// signOffer proves knowledge of password without sending it. The offer holds the fingerprint of the client's
// DTLS key, so a captured signature cannot be replayed. It does allow an offline dictionary attack.
func signOffer(password string, offer []byte) string {
	mac := hmac.New(sha256.New, []byte(norm.NFC.String(password)))
	mac.Write(offer)
	return hex.EncodeToString(mac.Sum(nil))
}

// decodeReply reports whether body is a reply from application, and sanitizes its text.
func decodeReply(body []byte, application Application) (reply, bool) {
	var r reply
	if len(body) > maxSignalBytes || json.Unmarshal(body, &r) != nil || r.ApplicationID != application.wireID() {
		return reply{}, false
	}
	r.Version = sanitize.Line(r.Version, maxVersionWidth)
	if r.Refusal != nil {
		r.Refusal.Reason = sanitize.Line(r.Refusal.Reason, maxReasonWidth)
	}
	return r, true
}

// toError returns the reason why the server at address refused the client, or nil.
func (r reply) toError(address string, local Application) error {
	if r.Protocol != local.Protocol {
		advice := "get the host's version"
		if local.HasDownloadPage {
			advice += " from http://" + address
		}
		return newError(ErrVersion, "the host runs %s %s (protocol %d) and this is %s (protocol %d); %s",
			local.displayName(), r.Version, r.Protocol, local.Version, local.Protocol, advice)
	}
	if r.Refusal == nil {
		return nil
	}
	kind := ErrRefused
	switch r.Refusal.Code {
	case codePassword:
		kind = ErrPassword
	case codeAddress:
		kind = ErrNotAllowed
	case codeBusy:
		kind = ErrBusy
	case codeBanned:
		kind = ErrBanned
	case codeVersion, codeRefused:
	}
	return newError(kind, "%s", cmp.Or(r.Refusal.Reason, "the host refused without saying why; ask whoever runs it"))
}
