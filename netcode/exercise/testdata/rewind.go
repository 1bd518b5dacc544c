//go:build exercise

package exercise

import (
	"time"

	"lagarena/netcode"
)

// SkipRewind leaves this exercise out of the check and the lab. Set it to false when you start.
const SkipRewind = true

// LagCompensator is exercise 4, lag compensation. Its lesson is: lagarena learn rewind
type LagCompensator[S netcode.Blendable[S]] struct{}

// Rewind runs on the server for each possible target of a shot, and returns the state to test the shot against.
// renderTime is what the shooter says their screen showed when they fired. You have:
//
//	history             the target's recent samples, oldest first; the newest is at serverTime, which is now
//	netcode.MaxRewind   the furthest that the server may go back
//	Interpolator[S]{}   your solution of exercise 3
//
// Return the target as the shooter saw it. If that is more than MaxRewind ago, go back just that far.
func (LagCompensator[S]) Rewind(history netcode.Buffer[S], serverTime, renderTime time.Duration) S {
	// Replace this: it tests the shot against the present.
	return history[len(history)-1].State
}
