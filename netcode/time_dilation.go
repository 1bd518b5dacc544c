package netcode

import "time"

const (
	// A surplus is removed over correctionTime. A shorter time would oscillate at a high latency.
	correctionTime = 4 * time.Second / 3
	// A surplus that persists for driftTime is attributed to clock drift, and compensated permanently.
	driftTime = 5 * time.Second
)

// TimeDilation times a client's inputs. It runs a few percent slow while the server's input buffer is too deep,
// and fast while it is too shallow. That also compensates for clocks that run at different rates.
type TimeDilation struct {
	Rate           TickRate
	surplus, drift time.Duration
}

// ApplyBufferStatus takes the status from a new snapshot.
func (d *TimeDilation) ApplyBufferStatus(status BufferStatus) {
	d.surplus += (status.Surplus - d.surplus) / 8
	driftStep := clampMagnitude(d.surplus, d.Rate.minBufferDepth()) / (d.ticksIn(correctionTime) * d.ticksIn(driftTime))
	d.drift = clampMagnitude(d.drift+driftStep, d.Rate.Interval()/50)
}

// InputInterval is the time from one input to the next.
func (d *TimeDilation) InputInterval() time.Duration {
	interval := d.Rate.Interval()
	return interval + clampMagnitude(d.surplus/d.ticksIn(correctionTime)+d.drift, interval/12)
}

func (d *TimeDilation) ticksIn(span time.Duration) time.Duration { return span / d.Rate.Interval() }
