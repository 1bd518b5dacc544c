package sim_test

import (
	"flag"
	"math"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

var (
	tableDuration  = flag.Duration("table.for", time.Minute, "simulated time for each row of the netcode table")
	tableSeedCount = flag.Uint64("table.seeds", 1, "how many seeds to try each row on")
)

func TestMetricsMeetTargetsOnEveryLink(t *testing.T) {
	newSettings := func(roundTrip, jitter time.Duration, loss float64) match.Settings {
		return match.DefaultSettings(netsim.Profile{RoundTrip: roundTrip, Jitter: jitter, Loss: loss})
	}
	rows := []struct {
		name                           string
		settings                       match.Settings
		skew                           float64
		starved, stutter, maxInputWait float64
	}{
		// At 30 snapshots a second, a turn that lasts one tick falls between two snapshots, and counts as stutter.
		{"lan", match.DefaultSettings(netsim.LAN), 0, 0, 0.005, 17},
		{"wifi", match.DefaultSettings(netsim.WiFi), 0, 0.1, 1, 50},
		{"far", match.DefaultSettings(netsim.Far), 0, 0.05, 0.5, 50},
		{"far, fast clock", match.DefaultSettings(netsim.Far), 1, 0.05, 0.5, 50},
		{"far, slow clock", match.DefaultSettings(netsim.Far), -1, 0.05, 0.5, 50},
		{
			"far, server delay",
			modifySettings(netsim.Far, func(s *match.Settings) { s.Link.ServerDelay = 200 * ms }),
			0,
			0.05,
			0.5,
			50,
		},
		{"awful", match.DefaultSettings(netsim.Awful), 0, 0.1, 1, 85},
		{"loss alone", newSettings(100*ms, 0, 5), 0, 0.05, 0.5, 50},
		{"jitter alone", newSettings(80*ms, 20*ms, 0), 0, 0.05, 0.5, 50},
		{"between wifi and far", newSettings(80*ms, 15*ms, 3), 0, 0.05, 0.5, 50},
		{"between far and awful", newSettings(220*ms, 25*ms, 12), 0, 0.1, 1, 85},
	}
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) {
			t.Parallel()
			for seed := range *tableSeedCount {
				got := runScene(
					t,
					sim.Config{Scene: bot.Run, Players: 8, Seed: seed + 1, Settings: row.settings, ClockSkew: row.skew},
					*tableDuration,
				)
				t.Logf(
					"seed %d: starved %v, stutter %v, buffer %v, wait %v",
					seed+1,
					got.Starved,
					got.Stutter,
					got.InterpolationDelay,
					got.InputWait,
				)
				roundTrip := float64((row.settings.Link.RoundTrip + row.settings.Link.ServerDelay) / ms)
				checkRange(t, "players", got.Players, 8, 8)
				checkRange(t, "round trip", got.RoundTrip, roundTrip-3, roundTrip+3)
				checkRange(t, "response", got.Response, 1, 17)
				checkRange(t, "corrections and replays", got.Corrections+got.Replays, 0, 0)
				checkRange(t, "starved", got.Starved, 0, row.starved)
				checkRange(t, "stutter", got.Stutter, 0, row.stutter)
				checkRange(t, "interpolation delay", got.InterpolationDelay, 95, 105)
				checkRange(t, "input wait", got.InputWait, 1, row.maxInputWait)
			}
		})
	}
}

func TestEachSettingChangesItsMetric(t *testing.T) {
	unbounded := math.Inf(1)
	for _, c := range []struct {
		name      string
		modify    func(*match.Settings)
		metric    func(metrics.Metrics) float64
		low, high float64
	}{
		{"no prediction", func(s *match.Settings) { s.NoPrediction = true },
			func(m metrics.Metrics) float64 { return m.Response }, 150, 300},
		{"no reconciliation", func(s *match.Settings) { s.NoReconciliation = true },
			func(m metrics.Metrics) float64 { return m.Corrections }, 500, unbounded},
		{"no interpolation", func(s *match.Settings) { s.NoInterpolation = true },
			func(m metrics.Metrics) float64 { return m.Stutter }, 30, 100},
		{"no redundancy", func(s *match.Settings) { s.NoRedundancy = true },
			func(m metrics.Metrics) float64 { return m.Corrections }, 60, unbounded},
		{"a short buffer", func(s *match.Settings) { s.InterpolationDelay = 20 * ms },
			func(m metrics.Metrics) float64 { return m.Starved }, 2, 100},
		{"a long buffer", func(s *match.Settings) { s.InterpolationDelay = time.Second },
			func(m metrics.Metrics) float64 { return m.InterpolationDelay }, 995, 1005},
		{"low rates", func(s *match.Settings) { s.InputRate, s.SnapshotRate = 20, 20 },
			func(m metrics.Metrics) float64 { return m.Corrections }, 0, 0},
		{"few snapshots", func(s *match.Settings) { s.SnapshotRate = 20 },
			func(m metrics.Metrics) float64 { return m.DownBytes }, 200, 500},
	} {
		got := runScene(
			t,
			sim.Config{Scene: bot.Run, Players: 4, Seed: 1, Settings: modifySettings(netsim.Far, c.modify)},
			30*time.Second,
		)
		checkRange(t, "the metric for "+c.name, c.metric(got), c.low, c.high)
	}
}

func TestExtrapolationReducesStutterOfStarvedBuffer(t *testing.T) {
	stutter := func(extrapolate bool) float64 {
		settings := modifySettings(
			netsim.Far,
			func(s *match.Settings) { s.InterpolationDelay, s.Extrapolate = 10*ms, extrapolate },
		)
		return runScene(t, sim.Config{Scene: bot.Run, Players: 4, Seed: 1, Settings: settings}, 30*time.Second).Stutter
	}
	checkRange(t, "stutter with extrapolation", stutter(true), 0, stutter(false)/4)
}

func TestSmoothingSpreadsACorrectionOverFrames(t *testing.T) {
	measureLargestStep := func(noSmoothing bool) (largest int32) {
		f := newFixture(t, corridor, game.Rules{})
		client := f.joinWithConfig(
			sim.ClientConfig{Settings: modifySettings(netsim.Far, func(s *match.Settings) {
				s.NoSmoothing = noSmoothing
			})},
		)
		f.Run(3 * time.Second)
		last := client.View().Local.Pos
		f.OnFrame = func(*sim.Client) {
			largest = max(largest, client.View().Local.Pos.Sub(last).Length())
			last = client.View().Local.Pos
		}
		f.getServerPlayer(client).ApplyKnockback(0, 3*game.Unit)
		f.Run(time.Second)
		checkRange(t, "corrections", client.View().Counters.Corrections, 1, 1)
		checkRange(t, "the final position",
			client.View().Local.Pos.X, f.getServerPlayer(client).Pos.X, f.getServerPlayer(client).Pos.X)
		return largest
	}
	checkRange(t, "the jump without smoothing", measureLargestStep(true), 3*game.Unit, 3*game.Unit)
	checkRange(t, "the largest step with it", measureLargestStep(false), 1, game.Unit*6/10)
}

func TestLagCompensationConfirmsPredictedHits(t *testing.T) {
	measureConfirmedPercent := func(settings match.Settings) int64 {
		got := runScene(t, sim.Config{Scene: bot.Duel, Players: 2, Seed: 1, Settings: settings}, 4*time.Minute)
		checkRange(t, "hits seen", got.HitsSeen, 50, 300)
		return 100 * got.HitsConfirmed / max(1, got.HitsSeen)
	}
	checkRange(t, "percent confirmed on far", measureConfirmedPercent(match.DefaultSettings(netsim.Far)), 99, 100)
	checkRange(t, "percent confirmed on awful", measureConfirmedPercent(match.DefaultSettings(netsim.Awful)), 95, 100)
	checkRange(t, "percent confirmed without rewind",
		measureConfirmedPercent(modifySettings(netsim.Far, func(s *match.Settings) { s.NoRewind = true })), 0, 59)
}

func TestBrawlFitsBandwidthBudget(t *testing.T) {
	simulateBrawl := func(link netsim.Profile) metrics.Metrics {
		return runScene(
			t,
			sim.Config{Scene: bot.Brawl, Players: 16, Seed: 1, Settings: match.DefaultSettings(link)},
			30*time.Second,
		)
	}
	lan := simulateBrawl(netsim.LAN)
	checkRange(t, "bytes down on lan", lan.DownBytes, 700, 3000)
	checkRange(t, "bytes up on lan", lan.UpBytes, 400, 600)
	checkRange(t, "bytes down on far", simulateBrawl(netsim.Far).DownBytes, 700, 6000)
}

// The expected metrics are literals, so the test fails if a platform or a change alters one bit of a match.
// After an intended change to the rules or the netcode, update them and protocol.Version.
func TestSameSeedGivesSameMetrics(t *testing.T) {
	config := sim.Config{
		Scene:     bot.Brawl,
		Players:   6,
		Seed:      7,
		Settings:  match.DefaultSettings(netsim.WiFi),
		ClockSkew: 0.3,
	}
	expected := metrics.Metrics{
		Players: 6, RoundTrip: 18.879, Response: 8.398, Corrections: 16.445, Replays: 22.879,
		InterpolationDelay: 99.663, Starved: 0.08, Stutter: 0.514, InputWait: 42.787, HitsSeen: 15,
		HitsConfirmed: 14, DownBytes: 1237.048, UpBytes: 746.091, Speed: 10.101, DownPackets: 59.321,
		UpPackets: 59.774,
	}
	if got := runScene(t, config, 30*time.Second); got != expected {
		t.Errorf("got %#v", got)
	}
	config.Seed++
	if runScene(t, config, 30*time.Second) == expected {
		t.Error("another seed gave the same report")
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	m := newFixture(t, game.FindMap("foundry"), game.Rules{})
	for n := range 16 {
		m.joinClient(netsim.Far, bot.Brawl.NewController(n, bot.Mixed, 1))
	}
	m.Run(2 * time.Minute)
	// AllocsPerRun rounds its mean down, so only a single run gives an exact count. It first makes one warm-up run.
	allocationCount := testing.AllocsPerRun(1, func() { m.Run(time.Minute) })
	// A reused buffer allocates when it reaches a new maximum length. One allocation per respawn would be over 100.
	const maxBufferGrowths = 10
	checkRange(t, "allocations in 3600 ticks", allocationCount, 0, maxBufferGrowths)
}
