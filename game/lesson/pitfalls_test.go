package lesson_test

import (
	"testing"
	"time"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// These are the runs of "lagarena sim --pitfall NAME": eight players on a real map, not the lab's two.
func TestEachPitfallDegradesItsMetricInSimulator(t *testing.T) {
	for _, c := range []struct {
		name                     pitfall.Name
		profile                  netsim.Profile
		snapshotRate             int
		skew                     float64
		metric                   func(metrics.Metrics) float64
		maxReference, minPitfall float64
	}{
		{pitfall.ComparePresentName, netsim.Far, 60, 0,
			func(f metrics.Metrics) float64 { return f.Replays }, 0, 1000},
		{pitfall.NoAckName, netsim.Far, 60, 0,
			func(f metrics.Metrics) float64 { return f.Corrections }, 0, 1000},
		{pitfall.ArrivalStampsName, netsim.Far, 20, 0,
			func(f metrics.Metrics) float64 { return f.Stutter }, 2, 20},
		{pitfall.SenderClockName, netsim.Awful, 60, 0,
			func(f metrics.Metrics) float64 { return f.Starved }, 0.1, 90},
		{pitfall.ReliableName, netsim.Far, 60, 0,
			func(f metrics.Metrics) float64 { return f.Starved }, 0.1, 10},
		{pitfall.TrustClientName, netsim.Far, 60, 50,
			func(f metrics.Metrics) float64 { return f.Speed }, 12, 17},
	} {
		t.Run(string(c.name), func(t *testing.T) {
			t.Parallel()
			measure := func(name pitfall.Name) float64 {
				settings := match.DefaultSettings(c.profile)
				settings.SnapshotRate, settings.Pitfall = c.snapshotRate, name
				m, err := sim.NewScene(sim.Config{
					Scene: bot.Run, Players: 8, Seed: 1, Settings: settings, ClockSkew: c.skew,
				})
				if err != nil {
					t.Fatal(err)
				}
				m.Run(15 * time.Second)
				return c.metric(m.Metrics())
			}
			reference, degraded := measure(""), measure(c.name)
			if reference > c.maxReference || degraded <= c.minPitfall {
				t.Errorf("reference = %v, expected at most %v; pitfall = %v, expected over %v",
					reference, c.maxReference, degraded, c.minPitfall)
			}
		})
	}
}
