package netcode

import (
	"slices"
	"time"
)

// Entity interpolation: remote players cannot be predicted, and their snapshots arrive with jitter or not at all.
// So the client renders them slightly in the past, between two snapshots that it already has.
//
//	server tick       100   101   (lost)  103   104   105   106
//	snapshot buffer    o-----o-------------o-----o-----o-----o  newest
//	                               ^
//	                          render time <----- 100 ms ---->   the interpolation delay
//
// A sample's time is its server tick, not its arrival, so jitter and reordering change nothing, and a lost
// snapshot is bridged. interpolation_clock.go chooses the render time.

const (
	// MaxExtrapolation is the furthest that a state is extrapolated past the newest snapshot.
	MaxExtrapolation = 250 * time.Millisecond
	// MaxSamples bounds a Buffer.
	MaxSamples = 128
)

// Blendable is what interpolation needs of a remote player's state.
type Blendable[S any] interface {
	// Blend is a lerp: it returns the state part/whole of the way to next. To extrapolate, part exceeds whole.
	Blend(next S, part, whole time.Duration) S
}

// A Sample is a remote player's state at one time on the server's clock.
type Sample[S any] struct {
	At    time.Duration
	State S
}

// A Buffer is the snapshot buffer of one remote player: its samples, oldest first.
type Buffer[S any] []Sample[S]

// An Interpolator returns the state to render. The buffer is never empty.
type Interpolator[S any] interface {
	Interpolate(buffer Buffer[S], renderTime time.Duration) S
}

// LinearInterpolator implements entity interpolation.
type LinearInterpolator[S Blendable[S]] struct {
	// Extrapolate continues a player's motion when the buffer is starved. Otherwise the player stops.
	Extrapolate bool
}

// Interpolate blends the two samples on either side of renderTime.
func (l LinearInterpolator[S]) Interpolate(buffer Buffer[S], renderTime time.Duration) S {
	if renderTime <= buffer[0].At || len(buffer) == 1 {
		return buffer[0].State
	}
	next := 1
	for next < len(buffer)-1 && buffer[next].At <= renderTime {
		next++
	}
	from, to := buffer[next-1], buffer[next]
	if renderTime >= to.At && !l.Extrapolate {
		return to.State // the buffer is starved
	}
	elapsed := min(renderTime, to.At+MaxExtrapolation) - from.At
	return from.State.Blend(to.State, elapsed, to.At-from.At)
}

// Insert adds a sample in time order, however late it arrived. A duplicate is ignored.
func (b *Buffer[S]) Insert(at time.Duration, state S) {
	if len(*b) == MaxSamples {
		*b = slices.Delete(*b, 0, 1)
	}
	index := len(*b)
	for index > 0 && (*b)[index-1].At > at {
		index--
	}
	if index == 0 || (*b)[index-1].At != at {
		*b = slices.Insert(*b, index, Sample[S]{at, state})
	}
}

// DiscardBefore removes the samples that renderTime no longer needs. It keeps two, to extrapolate from.
func (b *Buffer[S]) DiscardBefore(renderTime time.Duration) {
	count := 0
	for count+2 < len(*b) && (*b)[count+1].At <= renderTime {
		count++
	}
	*b = slices.Delete(*b, 0, count)
}
