package netcode

import "time"

// Lag compensation: the shooter aimed at an interpolated target, which was already old, and the shot then took time
// to reach the server. Tested against the present, a perfect shot at a moving target misses.
//
//	server   --- T is here ------------------------------ shot arrives; T has moved on
//	                  \                                  /
//	shooter            `-- interpolation --- sees T, fires
//
// So an input carries the client's render time, and the server rewinds the targets to that time for the hit test.
// The cost falls on the target, who can be hit just after reaching cover. MaxRewind bounds it.

// MaxRewind is the furthest that the server rewinds. A History for lag compensation must be at least this long.
const MaxRewind = 600 * time.Millisecond

// RewindDuration returns how far to rewind for a shot that was fired at renderTime and is applied at serverTime.
func RewindDuration(serverTime, renderTime time.Duration) time.Duration {
	return max(0, min(serverTime-renderTime, MaxRewind))
}

// SampleHistory rebuilds what a client rendered at renderTime: the same two snapshots, blended the same way.
// selectTarget takes the target out of a recorded world.
func SampleHistory[W any, S Blendable[S]](h *History[W], renderTime time.Duration, selectTarget func(*W) S) (S, bool) {
	tick := h.rate.TickAt(renderTime)
	from, to := h.At(tick), h.At(tick+1)
	if from == nil || to == nil {
		var zero S
		return zero, false
	}
	elapsed := renderTime - h.rate.TimeOf(tick)
	return selectTarget(from).Blend(selectTarget(to), elapsed, h.rate.Interval()), true
}

const (
	// MaxLagDeviation is how far the lag that one shot claims may be from its connection's usual lag.
	MaxLagDeviation = 200 * time.Millisecond

	lagWindow = 30 // samples
)

// A LagFilter tracks one connection's usual lag: the age of its render time when an input is applied.
// Without it, a modified client could pick for each shot the past moment at which the target was exposed.
type LagFilter struct {
	usual       time.Duration
	sampleCount int
}

// AddSample updates the moving average. Call it for every input, whether or not it fires.
func (f *LagFilter) AddSample(lag time.Duration) {
	if f.sampleCount == lagWindow {
		lag = min(lag, f.usual+MaxLagDeviation) // a stall must not drag the average with it
	}
	f.sampleCount = min(f.sampleCount+1, lagWindow)
	f.usual += (lag - f.usual) / time.Duration(f.sampleCount)
}

// ValidateLag returns claimed, or the usual lag if claimed is more than MaxLagDeviation from it.
func (f *LagFilter) ValidateLag(claimed time.Duration) time.Duration {
	if (claimed - f.usual).Abs() > MaxLagDeviation {
		return f.usual
	}
	return claimed
}
