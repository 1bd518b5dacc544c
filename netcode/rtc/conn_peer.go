package rtc

import (
	"context"
	"crypto/rand"
	"io"

	"github.com/pion/rtp"
	"github.com/pion/transport/v5/packetio"
	"github.com/pion/webrtc/v4"

	"lagarena/netcode"
	"lagarena/netcode/rtc/pionpeer"
)

// newConn builds one end of a connection, ready for an offer or an answer.
func newConn(limits receiveLimits) (*Conn, error) {
	c := &Conn{
		muxedConn:    newMuxedConn(limits.datagrams),
		receiveQueue: newReceiveQueue(limits),
		packet:       rtp.Packet{Header: rtp.Header{Version: 2}},
		done:         make(chan struct{}),
	}
	c.opened, c.setOpened = context.WithCancel(context.Background())
	c.closing, c.closeWithCause = context.WithCancelCause(context.Background())
	c.aborted, c.setAborted = context.WithCancel(context.Background())

	peer, err := pionpeer.New(c.newSettings(limits))
	if err != nil {
		return nil, err
	}
	c.peer, c.track, c.channel = peer.PeerConnection, peer.Track, peer.Channel
	c.registerChannelHandlers()
	c.registerPeerHandlers()
	context.AfterFunc(c.closing, c.release)
	return c, nil
}

func (c *Conn) newSettings(limits receiveLimits) webrtc.SettingEngine {
	s := pionpeer.NewSettings()
	s.BufferFactory = c.newStream
	s.SetFireOnTrackBeforeFirstRTP(true) // or pion tries to read the first packet itself
	s.SetICEUDPMux(c.muxedConn)
	s.SetICECredentials(c.muxedConn.ufrag, rand.Text())
	s.SetSCTPMaxMessageSize(limits.messageBytes)
	s.SetSCTPMaxReceiveBufferSize(limits.windowBytes)
	return s
}

func (c *Conn) registerChannelHandlers() {
	handleRemoteClose := func() { // pion calls this after the last message, but possibly before OnOpen
		c.setOpened()
		c.abort(nil)
	}
	c.channel.OnOpen(c.setOpened)
	c.channel.OnClose(handleRemoteClose)
	c.channel.OnMessage(func(m webrtc.DataChannelMessage) {
		if m.IsString { // the close notification that release sends
			handleRemoteClose()
			return
		}
		if c.Closed() {
			return
		}
		queued := c.receiveQueue.push(m.Data, true)
		if !queued {
			c.abort(errReceiveLimit)
		}
	})
}

func (c *Conn) registerPeerHandlers() {
	c.peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed {
			c.abort(errIdleTimeout)
		}
	})
	// Pion would keep every channel that the peer opens, without limit.
	c.peer.OnDataChannel(func(*webrtc.DataChannel) { c.abort(errUnexpectedStream) })
}

// newStream replaces the 1 MB buffer that pion would allocate for every SSRC it receives.
func (c *Conn) newStream(kind packetio.BufferPacketType, _ uint32) io.ReadWriteCloser {
	if c.streamCount.Add(1) > maxStreams {
		c.abort(errUnexpectedStream)
	}
	return &rtpSink{receiveQueue: c.receiveQueue, isRTCP: kind == packetio.RTCPBufferPacket}
}

// An rtpSink pushes decrypted RTP payloads directly to the receive queue, which saves a goroutine and a wakeup
// for every packet.
type rtpSink struct {
	receiveQueue *receiveQueue
	isRTCP       bool // RTCP is discarded
	packet       rtp.Packet
}

func (s *rtpSink) Write(data []byte) (int, error) {
	if !s.isRTCP && s.packet.Unmarshal(data) == nil && len(s.packet.Payload) <= netcode.MaxPacketSize {
		s.receiveQueue.push(s.packet.Payload, false)
	}
	return len(data), nil
}

func (*rtpSink) Read([]byte) (int, error) { return 0, io.EOF }
func (*rtpSink) Close() error             { return nil }
