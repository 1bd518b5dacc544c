package netcode

import "time"

// MaxPacketSize is the size in bytes of the largest unreliable message. With the UDP, IP and VPN headers added,
// it still fits in one Ethernet frame.
const MaxPacketSize = 1200

// A Message is the unit that a Conn carries.
type Message struct {
	Data []byte
	// Reliable messages arrive once and in order, however late, as over TCP. The others, called packets, may be
	// lost, duplicated or reordered, as over UDP.
	Reliable bool
	// Time is the send time for Send and the arrival time from Receive, on the caller's own clock.
	Time time.Duration
}

// A Conn is one end of a connection, real or simulated. No method blocks.
type Conn interface {
	// Send does not retain the message's Data.
	Send(Message)
	// Receive returns the next message that has arrived by now. Its Data is valid until the next call.
	Receive(now time.Duration) (Message, bool)
	// Close ends the connection, after an attempt to deliver the reliable messages already sent.
	Close()
	// Closed reports whether either end has closed the connection. Receive may still have messages.
	Closed() bool
}
