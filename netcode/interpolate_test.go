package netcode_test

import (
	"testing"
	"time"

	"lagarena/netcode"
)

func TestInterpolationIgnoresOrderAndDuplicates(t *testing.T) {
	var buffer netcode.Buffer[position]
	for _, at := range []time.Duration{300, 100, 300, 200, 100} {
		buffer.Insert(at*ms, position(at))
	}
	for _, c := range []struct {
		renderTime            time.Duration
		clamped, extrapolated position
	}{{0, 100, 100}, {150, 150, 150}, {299, 299, 299}, {400, 300, 400}, {5000, 300, 550}} {
		buffer.DiscardBefore(c.renderTime * ms)
		clamped := netcode.LinearInterpolator[position]{}.Interpolate(buffer, c.renderTime*ms)
		extrapolated := netcode.LinearInterpolator[position]{Extrapolate: true}.Interpolate(buffer, c.renderTime*ms)
		if clamped != c.clamped || extrapolated != c.extrapolated {
			t.Errorf("at %d ms: got %d and %d, expected %d and %d",
				c.renderTime, clamped, extrapolated, c.clamped, c.extrapolated)
		}
	}
}

// runClock gives clock one snapshot and one frame for each tick from first to last, and returns the last frame's delay.
func runClock(t *testing.T, clock *netcode.InterpolationClock, first, last netcode.Tick, transit time.Duration) time.Duration {
	t.Helper()
	var renderTime time.Duration
	for tick := first; tick <= last; tick++ {
		now := rate.TimeOf(tick) + transit
		clock.StampSnapshot(netcode.SnapshotArrival{ServerTime: rate.TimeOf(tick), ArrivalTime: now})
		previous := renderTime
		renderTime = clock.RenderTime(now, 100*ms)
		if renderTime < previous {
			t.Fatalf("render time ran backward from %v to %v", previous, renderTime)
		}
	}
	return rate.TimeOf(last) - renderTime
}

func TestInterpolationDelayIsIndependentOfLatencyAndClockOffset(t *testing.T) {
	var clock netcode.InterpolationClock
	for i, transit := range []time.Duration{time.Hour, time.Hour + 150*ms, time.Hour + 2*time.Second} {
		first := netcode.Tick(100 + 600*i)
		if delay := runClock(t, &clock, first, first+599, transit); (delay - 100*ms).Abs() > ms {
			t.Errorf("transit %v: delay %v, expected 100ms", transit, delay)
		}
	}
}

func TestRenderTimeStopsDuringAnOutage(t *testing.T) {
	var clock netcode.InterpolationClock
	runClock(t, &clock, 100, 200, 0)
	if got, expected := clock.RenderTime(time.Minute, 100*ms), rate.TimeOf(200)+netcode.MaxExtrapolation; got != expected {
		t.Errorf("got %v, expected %v", got, expected)
	}
}
