package netcode

import "time"

// AutoDelay is the Interpolation.Delay that selects the shortest interpolation delay that the link allows.
const AutoDelay time.Duration = -1

const (
	delayMargin = 5 * time.Millisecond
	// The delay rises by the time for which it was too short, and falls by one part in delayDecay of the time that
	// passes. It settles where the two are equal, so the buffer is starved for at most that part of the time.
	delayDecay = 2000
	// A stall is not worth bridging, so one gap raises the delay by at most maxDelayStep.
	maxDelayStep = 25 * time.Millisecond
	maxAutoDelay = 250 * time.Millisecond
)

// A delayEstimator finds the interpolation delay that would have bridged nearly every gap between snapshots.
type delayEstimator struct {
	transit jitterEstimator
	newest  SnapshotArrival
	peak    time.Duration
}

func (e *delayEstimator) addSnapshot(snapshot SnapshotArrival) {
	e.transit.addSample(snapshot.ArrivalTime-snapshot.ServerTime, snapshot.ArrivalTime)
	if snapshot.ServerTime <= e.newest.ServerTime {
		return
	}
	if e.newest.Interval > 0 { // gaps are proportional to the interval, so a new send rate applies at once
		e.peak = min(e.peak*snapshot.Interval/e.newest.Interval, maxAutoDelay)
	}
	if e.newest.ServerTime > 0 {
		// With this delay, the render time reached the previous snapshot just as this one arrived.
		required := snapshot.ArrivalTime - e.transit.mean - e.newest.ServerTime
		e.peak -= (snapshot.ArrivalTime - e.newest.ArrivalTime) / delayDecay
		e.peak = max(0, e.peak, min(required, e.peak+maxDelayStep, maxAutoDelay))
	}
	e.newest = snapshot
}

func (e *delayEstimator) delay() time.Duration { return e.peak + delayMargin }
