//go:build exercise

package exercise

import (
	"time"

	"lagarena/netcode"
)

// Interpolator is exercise 3, entity interpolation. Its lesson is: lagarena learn interpolation
type Interpolator[S netcode.Blendable[S]] struct{}

// Interpolate is called in each frame for each remote player, and returns their state at renderTime. You have:
//
//	buffer                    their samples, oldest first, each with a time At and a State; never empty
//	a.Blend(b, part, whole)   a lerp: returns the state part/whole of the way from state a to state b
//
// Blend the two samples on either side of renderTime. If it is before the oldest sample or after the newest,
// return that sample's state.
func (Interpolator[S]) Interpolate(buffer netcode.Buffer[S], renderTime time.Duration) S {
	// Replace this: it jumps to each snapshot as it arrives.
	return buffer[len(buffer)-1].State
}
