package netcode

import (
	"iter"
	"time"
)

// A Game is all that a Client and a Server need to know of a game in which each player has state S and makes inputs I.
type Game[S Blendable[S], I any] struct {
	Rate      TickRate
	Rules     Rules[S, I]
	Inputs    Codec[InputBatch[I]]
	Snapshots Codec[Snapshot[S]]
}

// A Codec converts messages of type M to and from bytes.
type Codec[M any] interface {
	// Encode returns at most MaxPacketSize bytes.
	Encode(M) []byte
	Decode([]byte) (M, error)
}

// A PlayerID identifies a player on a Server. It is never reused.
type PlayerID int

// A Snapshot is the authoritative state of every player in one tick, addressed to one client.
type Snapshot[S any] struct {
	Tick    Tick
	LocalID PlayerID // the receiver's player
	Ack     Seq      // the receiver's last input that Players reflects
	Status  BufferStatus
	Players map[PlayerID]S
}

// receiveAll yields each message that has arrived on conn by now, with its arrival time. It skips malformed ones.
func receiveAll[M any](conn Conn, codec Codec[M], now time.Duration) iter.Seq2[M, time.Duration] {
	return func(yield func(M, time.Duration) bool) {
		for message, ok := conn.Receive(now); ok; message, ok = conn.Receive(now) {
			decoded, err := codec.Decode(message.Data)
			if err == nil && !yield(decoded, message.Time) {
				return
			}
		}
	}
}
