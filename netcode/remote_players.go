package netcode

import "time"

// Interpolation renders all remote players at one render time. The caller keeps a Buffer for each of them.
//
//	for each snapshot:  at := StampSnapshot, then Insert(at, state) into each player's buffer
//	for each frame:     Advance, then Sample each player's buffer
type Interpolation[S any] struct {
	Timeline     Timeline
	Interpolator Interpolator[S]
	Delay        time.Duration // or AutoDelay

	RenderTime   time.Duration // of this frame, on the server's clock
	BufferedTime time.Duration // how far the sampled buffers reach past RenderTime; zero is starvation

	hasSnapshot bool
	estimator   delayEstimator
}

// NewInterpolation returns linear interpolation with an interpolation delay.
func NewInterpolation[S Blendable[S]](delay time.Duration) Interpolation[S] {
	return Interpolation[S]{Timeline: new(InterpolationClock), Interpolator: LinearInterpolator[S]{}, Delay: delay}
}

// SetTimeline replaces the timeline. The caller must empty its buffers, whose times came from the old one.
func (in *Interpolation[S]) SetTimeline(timeline Timeline) {
	in.Timeline, in.hasSnapshot = timeline, false
}

// StampSnapshot returns the time at which to insert a snapshot's samples.
func (in *Interpolation[S]) StampSnapshot(snapshot SnapshotArrival) time.Duration {
	in.hasSnapshot = true
	in.estimator.addSnapshot(snapshot)
	return in.Timeline.StampSnapshot(snapshot)
}

// CurrentDelay is the interpolation delay in force.
func (in *Interpolation[S]) CurrentDelay() time.Duration {
	if in.Delay == AutoDelay {
		return in.estimator.delay()
	}
	return in.Delay
}

// Advance sets RenderTime for a new frame. It returns false until the first snapshot.
func (in *Interpolation[S]) Advance(now time.Duration) bool {
	if in.hasSnapshot {
		in.RenderTime, in.BufferedTime = in.Timeline.RenderTime(now, in.CurrentDelay()), 0
	}
	return in.hasSnapshot
}

// Sample returns one player's state at RenderTime. The buffer must not be empty.
func (in *Interpolation[S]) Sample(buffer *Buffer[S]) S {
	buffer.DiscardBefore(in.RenderTime)
	in.BufferedTime = max(in.BufferedTime, (*buffer)[len(*buffer)-1].At-in.RenderTime)
	return in.Interpolator.Interpolate(*buffer, in.RenderTime)
}
