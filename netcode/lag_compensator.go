package netcode

import "time"

// A LagCompensator returns the state of a target that the server tests a shot against. history is never empty, and
// its newest sample is at serverTime. renderTime is what the shooter claims to have seen.
type LagCompensator[S any] interface {
	Rewind(history Buffer[S], serverTime, renderTime time.Duration) S
}

// RewindCompensator implements lag compensation. SampleHistory gives the same state without copying a History into
// a Buffer.
type RewindCompensator[S Blendable[S]] struct{}

// Rewind interpolates as the shooter's client did, at most MaxRewind ago.
func (RewindCompensator[S]) Rewind(history Buffer[S], serverTime, renderTime time.Duration) S {
	rewindTime := serverTime - RewindDuration(serverTime, renderTime)
	return LinearInterpolator[S]{}.Interpolate(history, rewindTime)
}
