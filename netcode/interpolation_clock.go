package netcode

import "time"

const (
	// DefaultInterpolationDelay is how far the render time trails the arriving snapshots.
	DefaultInterpolationDelay = 100 * time.Millisecond
	// A clock error above maxSlewedError is not slewed away: the render time jumps forward, or stops.
	maxSlewedError = 250 * time.Millisecond
)

// A SnapshotArrival is the timing of one received snapshot.
type SnapshotArrival struct {
	ServerTime  time.Duration // of the snapshot's tick, on the server's clock
	ArrivalTime time.Duration // on the client's clock
	Interval    time.Duration // between snapshots at the present send rate, or zero if that is constant
	RoundTrip   time.Duration // as measured so far, or zero
}

// A Timeline gives each snapshot its time in the buffer, and each frame its render time.
type Timeline interface {
	// StampSnapshot returns the time for the snapshot's samples.
	StampSnapshot(SnapshotArrival) time.Duration
	// RenderTime returns the render time for an interpolation delay. It is never called before StampSnapshot.
	RenderTime(now, delay time.Duration) time.Duration
}

// InterpolationClock keeps the render time one interpolation delay behind the mean arrival of snapshots.
//
// It needs neither synchronized clocks nor the link's latency: arrival time minus server time includes both, and
// only its mean matters. So the whole delay is available to absorb jitter and loss, at any latency.
type InterpolationClock struct {
	transit       jitterEstimator
	latestTime    time.Duration // of the newest snapshot
	renderTime    time.Duration
	lastFrameTime time.Duration
	running       bool
}

// StampSnapshot stamps a snapshot with its server time.
func (c *InterpolationClock) StampSnapshot(snapshot SnapshotArrival) time.Duration {
	c.transit.addSample(snapshot.ArrivalTime-snapshot.ServerTime, snapshot.ArrivalTime)
	c.latestTime = max(c.latestTime, snapshot.ServerTime)
	return snapshot.ServerTime
}

// RenderTime slews toward its target, at most an eighth fast or slow. It never runs backward.
func (c *InterpolationClock) RenderTime(now, delay time.Duration) time.Duration {
	target, elapsed := now-c.transit.mean-c.transit.bias-delay, now-c.lastFrameTime
	if !c.running {
		c.renderTime, elapsed, c.running = target, 0, true
	}
	next := c.renderTime + elapsed
	if clockError := target - next; clockError.Abs() > maxSlewedError {
		next = target
	} else {
		next += clampMagnitude(clockError/4, elapsed/8)
	}
	// Without this cap, the render time would run ahead of a server that was suspended.
	next = min(next, c.latestTime+MaxExtrapolation)
	c.renderTime, c.lastFrameTime = max(c.renderTime, next), now
	return c.renderTime
}

// LatestSnapshotClock turns interpolation off: each snapshot is rendered as it arrives.
type LatestSnapshotClock struct{ latestTime time.Duration }

// StampSnapshot stamps a snapshot with its server time.
func (c *LatestSnapshotClock) StampSnapshot(snapshot SnapshotArrival) time.Duration {
	c.latestTime = max(c.latestTime, snapshot.ServerTime)
	return snapshot.ServerTime
}

// RenderTime is the time of the newest snapshot.
func (c *LatestSnapshotClock) RenderTime(_, _ time.Duration) time.Duration { return c.latestTime }
