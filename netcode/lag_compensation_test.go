package netcode_test

import (
	"testing"
	"time"

	"lagarena/netcode"
)

func TestSampleHistoryBlendsRecordedTicksOnly(t *testing.T) {
	const rate netcode.TickRate = 20
	history := netcode.NewHistory[position](rate, 16)
	for tick := netcode.Tick(1); tick <= 100; tick++ {
		*history.Record(tick) = position(100 * tick)
	}
	for renderTime, expected := range map[time.Duration]position{4525 * ms: 9050, 4250 * ms: 8500, 4200 * ms: 0, 5000 * ms: 0} {
		got, found := netcode.SampleHistory(history, renderTime, func(p *position) position { return *p })
		if got != expected || found != (expected != 0) {
			t.Errorf("at %v: got %d and %v, expected %d", renderTime, got, found, expected)
		}
	}
}

func TestRewindIsClamped(t *testing.T) {
	for age, expected := range map[time.Duration]time.Duration{-ms: 0, 200 * ms: 200 * ms, time.Hour: netcode.MaxRewind} {
		if got := netcode.RewindDuration(2*time.Hour, 2*time.Hour-age); got != expected {
			t.Errorf("render time %v old: got %v, expected %v", age, got, expected)
		}
	}
}
