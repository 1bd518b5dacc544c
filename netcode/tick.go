package netcode

import "time"

// A Tick numbers the server's simulation steps, from 1.
type Tick int64

// A Seq is the sequence number of one client's input, from 1.
type Seq int64

// A TickRate is how many times a second the server steps the world and a client samples its input.
type TickRate int

// Interval is the duration of one tick.
func (r TickRate) Interval() time.Duration { return time.Second / time.Duration(r) }

// TimeOf returns the time of tick on the server's clock.
func (r TickRate) TimeOf(tick Tick) time.Duration { return time.Duration(tick) * r.Interval() }

// TickAt returns the last tick at or before serverTime.
func (r TickRate) TickAt(serverTime time.Duration) Tick { return Tick(serverTime / r.Interval()) }

// UnwrapCounter recovers a counter from its low 16 bits: of all the values that end in those bits, it returns
// the one closest to expected.
func UnwrapCounter[N ~int64](low uint16, expected N) N {
	return expected + N(int16(low-uint16(expected)))
}

// clampMagnitude limits d to the range from -limit to limit.
func clampMagnitude(d, limit time.Duration) time.Duration { return max(-limit, min(d, limit)) }
