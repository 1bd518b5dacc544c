package netsim

import (
	"time"

	"lagarena/netcode"
)

const (
	// maxChannelDelay is the length of a SharedChannel's queue. A packet that would wait longer is dropped.
	maxChannelDelay = 250 * time.Millisecond
	// keepaliveInterval is that of package rtc. Each end sends an ICE check that often, and the other replies.
	keepaliveInterval = 2500 * time.Millisecond
)

// A SharedChannel is a medium that many connections share in both directions, as on Wi-Fi. Each packet occupies it for
// Airtime, whatever its size, and the others queue. It does not model aggregation or collisions.
type SharedChannel struct {
	Airtime   time.Duration
	busyUntil time.Duration
}

// Wrap returns conn with everything that it sends passing through the channel. All wrapped connections must use the
// same clock and goroutine.
func (c *SharedChannel) Wrap(conn netcode.Conn) *SharedConn {
	return &SharedConn{Conn: conn, channel: c}
}

// reserve queues packetCount packets at now, and returns when the last has been transmitted.
func (c *SharedChannel) reserve(now time.Duration, packetCount int) time.Duration {
	c.busyUntil = max(c.busyUntil, now) + time.Duration(packetCount)*c.Airtime
	return c.busyUntil
}

// A SharedConn is a connection that sends through a SharedChannel.
type SharedConn struct {
	netcode.Conn
	// OnPacket, if set, is called for each message that is sent. It does not set the Direction.
	OnPacket func(PacketTrace)

	channel       *SharedChannel
	nextKeepalive time.Duration
}

// Send queues message on the channel, or drops it if it is unreliable and the queue is full.
func (c *SharedConn) Send(message netcode.Message) {
	now := message.Time
	if !message.Reliable && c.channel.busyUntil-now > maxChannelDelay {
		c.tracePacket(PacketTrace{Message: message, ArrivalTime: c.channel.busyUntil, Lost: true})
		return
	}
	arrivalTime := c.channel.reserve(now, 1+len(message.Data)/(netcode.MaxPacketSize+1))
	c.tracePacket(PacketTrace{Message: message, ArrivalTime: arrivalTime})
	message.Time = arrivalTime
	c.Conn.Send(message)
	if message.Reliable {
		c.channel.reserve(now, 1) // its acknowledgement
	}
	if now >= c.nextKeepalive {
		c.channel.reserve(now, 2)
		c.nextKeepalive = now + keepaliveInterval
	}
}

func (c *SharedConn) tracePacket(trace PacketTrace) {
	if c.OnPacket != nil {
		c.OnPacket(trace)
	}
}
