package rtc

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/netip"
	"time"

	"github.com/pion/webrtc/v4"
)

// DialConfig is what a client sends to a server. The zero value is valid.
type DialConfig struct {
	Application
	Password string
	Hello    []byte // passed to the server's Admit and Accept; at most MaxHelloSize bytes
}

// Dial connects to the server at address, in any form that [ParseAddress] accepts. ctx applies only to
// connecting. If the server does not respond, Dial fails within five seconds.
func Dial(ctx context.Context, address string, config DialConfig) (*Conn, error) {
	d := dialer{config: config}
	return d.run(ctx, address)
}

// A ProbeResult lists the steps of Dial that succeeded. Each is tried only if those before it succeeded.
type ProbeResult struct {
	TCP         bool // the TCP connection was accepted
	Application bool // the server runs this application, and sent Version and Locked
	Allowed     bool // the server has the same protocol and allows this address
	UDP         bool // the WebRTC handshake completed

	Version string
	Locked  bool // joining needs a password
}

// Probe performs every step of Dial, and closes the connection. It needs no password, and the server calls
// neither Admit nor Accept. The error is the one that Dial would return.
func Probe(ctx context.Context, address string, config DialConfig) (ProbeResult, error) {
	d := dialer{config: DialConfig{Application: config.Application}, probe: true}
	c, err := d.run(ctx, address)
	if err == nil {
		c.Close()
		c.Wait()
	}
	return d.progress, err
}

// A dialer is the state of one call of Dial or Probe.
type dialer struct {
	config   DialConfig
	probe    bool
	address  string
	started  time.Time
	progress ProbeResult
}

func (d *dialer) run(ctx context.Context, input string) (c *Conn, err error) {
	d.started = time.Now()
	d.address, err = ParseAddress(input)
	if err != nil {
		return nil, err
	}
	c, err = newConn(limitsFromServer)
	if err != nil {
		return nil, err
	}
	err = d.connect(ctx, c)
	if err != nil {
		c.abort(err)
		c.Wait()
		return nil, cmp.Or(ctx.Err(), err)
	}
	d.progress.UDP = true
	return c, nil
}

func (d *dialer) connect(ctx context.Context, c *Conn) error {
	description, err := c.peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	result, err := d.exchangeOffer(ctx, description.SDP)
	if err != nil {
		return err
	}
	s, err := openSocket(netip.AddrPortFrom(result.local.Addr(), 0), nil)
	if err != nil {
		return newError(ErrNoUDP, "this machine would not open a UDP socket (%v); check its firewall", unwrapAll(err))
	}
	s.connect(c.muxedConn, result.remote)
	c.muxedConn.releaseSocket = s.close
	if err := c.peer.SetLocalDescription(description); err != nil {
		return err
	}
	if setRemoteDescription(c.peer, webrtc.SDPTypeAnswer, result.reply.SDP) != nil {
		return newWrongApplicationError(d.config.Application, d.address)
	}
	server := withoutZone(result.remote)
	candidate := fmt.Sprintf("candidate:1 1 udp 1 %s %d typ host", server.Addr(), server.Port())
	if err := c.peer.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}); err != nil {
		return err
	}
	return d.waitForHandshake(ctx, c)
}

// exchangeOffer sends the SDP offer and returns the server's reply.
func (d *dialer) exchangeOffer(ctx context.Context, sdp string) (signalResult, error) {
	body, err := json.Marshal(offer{Protocol: d.config.Protocol, SDP: sdp, Hello: d.config.Hello, Probe: d.probe})
	if err != nil {
		return signalResult{}, err
	}
	p := signalRequest{address: d.address, offer: body, config: d.config}
	result, err := p.send(ctx)
	d.progress.TCP = p.connected.Load()
	if err != nil {
		return signalResult{}, err
	}
	err = result.reply.toError(d.address, d.config.Application)
	d.progress = ProbeResult{
		TCP: true, Application: true, Allowed: err == nil,
		Version: result.reply.Version, Locked: result.reply.Locked,
	}
	return result, err
}

// waitForHandshake applies a short timeout to the first datagram, and a longer one to the handshake.
func (d *dialer) waitForHandshake(ctx context.Context, c *Conn) error {
	select {
	case <-c.muxedConn.receivedFirst:
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(max(noResponseTimeout-time.Since(d.started), minUDPTimeout)):
		return newError(ErrNoUDP, "%s answers over TCP but not over UDP; "+
			"let UDP port %d through the host's firewall and any VPN or tunnel", d.address, c.RemoteAddress().Port())
	}
	if !c.waitUntilOpen(ctx) {
		return newError(ErrNoUDP, "%s answered, but the connection broke off before it was ready; try again", d.address)
	}
	return nil
}
