package rtc

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/pion/rtp"
	"github.com/pion/sctp"
	"github.com/pion/webrtc/v4"

	"lagarena/netcode"
	"lagarena/netcode/rtc/pionpeer"
)

// The causes of a connection's end, other than Close at either end.
var (
	errIdleTimeout      = fmt.Errorf("no packet from the peer for %v", pionpeer.IdleTimeout)
	errSendBufferFull   = fmt.Errorf("reliable send buffer is over the limit of %d bytes", maxSendBufferBytes)
	errReceiveLimit     = errors.New("peer's reliable messages exceeded the rate limit or the receive queue's size")
	errUnexpectedStream = errors.New("peer opened a stream other than one RTP track and one data channel")
)

// A Conn is one end of a WebRTC connection. Send and Receive must each be called from one goroutine at a time.
// The other methods are safe for concurrent use.
type Conn struct {
	peer         *webrtc.PeerConnection
	track        *webrtc.TrackLocalStaticRTP
	channel      *webrtc.DataChannel
	muxedConn    *muxedConn
	receiveQueue *receiveQueue
	packet       rtp.Packet
	streamCount  atomic.Int32

	// The connection's states. Each context is done once its state is reached.
	opened         context.Context // the data channel is usable
	setOpened      context.CancelFunc
	closing        context.Context
	closeWithCause context.CancelCauseFunc
	aborted        context.Context // nothing more can be delivered, so release does not linger
	setAborted     context.CancelFunc
	done           chan struct{} // everything is released
}

var _ netcode.Conn = (*Conn)(nil)

// Send never blocks. It drops a packet over [netcode.MaxPacketSize]. A reliable message that is too large, or
// that finds the send buffer full, closes the connection.
func (c *Conn) Send(m netcode.Message) {
	switch {
	case c.Closed():
	case m.Reliable:
		c.sendReliable(m.Data)
	case len(m.Data) <= netcode.MaxPacketSize:
		// Sequence numbers start low: SRTP cannot detect a wraparound before the first packet it receives.
		c.packet.SequenceNumber++
		c.packet.Payload = m.Data
		_ = c.track.WriteRTP(&c.packet) // an error is equivalent to packet loss
		c.packet.Payload = nil
	}
}

func (c *Conn) sendReliable(data []byte) {
	if c.channel.BufferedAmount() > maxSendBufferBytes {
		c.abort(errSendBufferFull)
		return
	}
	// Other errors mean that the peer has closed. The connection closes once its last messages are read.
	err := c.channel.Send(data)
	if errors.Is(err, sctp.ErrOutboundPacketTooLarge) {
		c.closeWithCause(err)
	}
}

// Receive returns the next message that had arrived by now, a time from [Now].
func (c *Conn) Receive(now time.Duration) (netcode.Message, bool) { return c.receiveQueue.pop(now) }

// Close returns at once, and gives the reliable messages already sent two seconds to arrive.
func (c *Conn) Close() { c.closeWithCause(nil) }

// Closed reports whether either end has closed the connection, or it has been idle for ten seconds. Every
// message that the peer sent before closing is available to Receive by then.
func (c *Conn) Closed() bool { return c.closing.Err() != nil }

// Wait blocks until the connection is closed and its resources are released. If the process exits sooner, the
// peer may not receive the close notification.
func (c *Conn) Wait() { <-c.done }

// Err returns the cause of a failure. It is nil while the connection is open, and after Close at either end.
func (c *Conn) Err() error {
	if err := context.Cause(c.closing); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// RemoteAddress is the peer's UDP address.
func (c *Conn) RemoteAddress() netip.AddrPort { return c.muxedConn.remote() }

// waitUntilOpen reports whether the handshake finished within joinTimeout.
func (c *Conn) waitUntilOpen(ctx context.Context) bool {
	select {
	case <-c.opened.Done():
	case <-c.closing.Done():
	case <-ctx.Done():
	case <-time.After(joinTimeout):
	}
	return c.opened.Err() != nil
}

// abort closes without lingering.
func (c *Conn) abort(cause error) {
	c.closeWithCause(cause)
	c.setAborted()
}

// release runs once, when closing begins. It queues a close notification, the only text message, after the
// messages already sent, and the peer closes on reading it. Closing the channel is not enough: if the peer has
// not opened its end yet, pion discards the messages queued there.
func (c *Conn) release() {
	defer close(c.done)
	if c.aborted.Err() == nil && c.channel.SendText("") == nil {
		select {
		case <-c.aborted.Done():
		case <-time.After(lingerTimeout):
		}
	}
	_ = c.peer.Close() // no caller could handle the error
	_ = c.muxedConn.Close()
	c.muxedConn.releaseSocket()
}
