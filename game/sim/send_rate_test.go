package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

const wifiAirtime = 400 * time.Microsecond

func TestSharedChannelMeetsTargets(t *testing.T) {
	for _, c := range []struct {
		playerCount        int
		airtime            time.Duration
		link               netsim.Profile
		roundTrip, starved float64
	}{
		{32, wifiAirtime, netsim.LAN, 30, 0.1},
		{48, wifiAirtime, netsim.LAN, 40, 0.5},
		{64, wifiAirtime, netsim.LAN, 60, 1},
		{32, wifiAirtime, netsim.Far, 190, 1},
		{12, 4 * wifiAirtime, netsim.LAN, 40, 0.5},
	} {
		t.Run(fmt.Sprint(c.playerCount, " on ", c.link.Name), func(t *testing.T) {
			t.Parallel()
			f := newChannelFixture(t, c.playerCount, c.airtime, c.link)
			f.Run(5 * time.Second)
			for _, client := range f.Clients {
				client.Collector.Reset(client.View())
			}
			f.Run(20 * time.Second)
			got := f.Metrics()
			checkRange(t, "round trip", got.RoundTrip, 1, c.roundTrip)
			checkRange(t, "starved", got.Starved, 0, c.starved)
			checkRange(t, "corrections", got.Corrections, 0, 0)
			checkRange(t, "response", got.Response, 1, 17)
		})
	}
}

func newChannelFixture(t *testing.T, playerCount int, airtime time.Duration, link netsim.Profile) fixture {
	t.Helper()
	config := sim.Config{Scene: bot.Run, Players: playerCount, Seed: 1, Airtime: airtime}
	config.Settings = match.DefaultSettings(link)
	m, err := sim.NewScene(config)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{m, t}
}

func TestPinnedRatesSaturateTheChannel(t *testing.T) {
	settings := modifySettings(netsim.LAN, func(s *match.Settings) { s.InputRate, s.SnapshotRate = 60, 60 })
	config := sim.Config{Scene: bot.Run, Players: 24, Seed: 1, Airtime: wifiAirtime, Settings: settings}
	checkRange(t, "round trip", runScene(t, config, 10*time.Second).RoundTrip, 450, 520)
}

func TestChannelIsSharedFairlyAndSteadilyAndRatesRecover(t *testing.T) {
	f := newChannelFixture(t, 16, wifiAirtime, netsim.LAN)
	for index := range 32 { // latecomers, who must get their share
		f.Run(250 * ms)
		f.joinClient(netsim.LAN, bot.Run.NewController(16+index, "", 1))
	}
	f.Run(30 * time.Second)
	const secondCount = 20
	shares := make([]int, len(f.Clients))
	for range secondCount {
		f.Run(time.Second)
		totalRate := 0
		for index, client := range f.Clients {
			rates := client.View().Rates
			shares[index] += rates.Input + rates.Snapshot
			totalRate += rates.Input + rates.Snapshot
		}
		checkRange(t, "packets a second, of the channel's 2500", totalRate, 1750, 2500)
	}
	checkRange(t, "the largest share", slices.Max(shares), 1, 2*slices.Min(shares))

	for _, client := range slices.Clone(f.Clients[8:]) {
		client.Disconnect(client.LocalTime(f.Now))
		f.Remove(client)
	}
	f.Run(20 * time.Second)
	for _, client := range f.Clients {
		checkRange(t, "input rate after the crowd has left", client.View().Rates.Input, 60, 60)
	}
}

func TestSnapshotRateFollowsTheLink(t *testing.T) {
	f, client, _ := newRunnersFixture(t, netsim.LAN)
	for _, c := range []struct {
		link     netsim.Profile
		expected int
	}{{netsim.LAN, 30}, {netsim.Far, 60}, {netsim.Profile{Loss: 3}, 60}, {netsim.Profile{RoundTrip: 200 * ms}, 30}} {
		client.Configure(match.DefaultSettings(c.link), client.LocalTime(f.Now))
		f.Run(90 * time.Second)
		if got, expected := client.View().Rates, (netcode.SendRates{Input: 60, Snapshot: c.expected}); got != expected {
			t.Errorf("on %+v: got %+v, expected %+v", c.link, got, expected)
		}
	}
}

func TestLongerRouteBecomesTheBaselineDelay(t *testing.T) {
	f, client, _ := newRunnersFixture(t, netsim.LAN)
	client.Link().RoundTrip = 100 * ms // unlike Configure, this does not tell the client
	f.Run(90 * time.Second)
	checkRange(t, "input rate", client.View().Rates.Input, 60, 60)
}

func TestStallOfUpToOneSecondCausesNoCorrection(t *testing.T) {
	for _, link := range netsim.Presets {
		for name, interrupt := range map[string]func(*netsim.Link, time.Duration, time.Duration){
			"held": (*netsim.Link).StallBetween, "dropped": (*netsim.Link).DropBetween,
		} {
			f, client, _ := newRunnersFixture(t, link)
			for _, duration := range []time.Duration{280 * ms, 600 * ms, time.Second, time.Second} {
				interrupt(client.Link(), client.LocalTime(f.Now), client.LocalTime(f.Now+duration))
				f.Run(duration + 3*time.Second)
			}
			checkRange(t, "corrections on "+link.Name+", packets "+name, client.View().Counters.Corrections, 0, 0)
		}
	}
}

func TestAutoDelayIsShortAndRarelyStarves(t *testing.T) {
	for link, maxDelay := range map[netsim.Profile]float64{netsim.LAN: 25, netsim.Far: 70} {
		settings := modifySettings(link, func(s *match.Settings) { s.InterpolationDelay = netcode.AutoDelay })
		got := runScene(t, sim.Config{Scene: bot.Run, Players: 8, Seed: 1, Settings: settings}, time.Minute)
		checkRange(t, "delay on "+link.Name, got.InterpolationDelay, float64(game.TickInterval/ms), maxDelay)
		checkRange(t, "starved on "+link.Name, got.Starved, 0, 0.1)
		duel := runScene(t, sim.Config{Scene: bot.Duel, Players: 2, Seed: 1, Settings: settings}, 2*time.Minute)
		checkRange(t, "hits confirmed on "+link.Name, duel.HitsConfirmed, max(20, duel.HitsSeen), duel.HitsSeen)
	}
}
