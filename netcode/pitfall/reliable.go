package pitfall

import "lagarena/netcode"

// Reliable sends everything in order and without loss, as TCP or a WebSocket does. One lost packet then delays all
// later ones until it has been retransmitted, although they supersede it. That is head-of-line blocking.
type Reliable struct{ netcode.Conn }

// Send makes every message reliable. The server replies in the same mode.
func (r Reliable) Send(message netcode.Message) {
	message.Reliable = true // wrong for data that is stale after one tick
	r.Conn.Send(message)
}
