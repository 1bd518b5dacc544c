package sim_test

import (
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

// Regression tests for clock and link bugs known from other games.

// checkRecovered checks that client's metrics over the next half second are normal for its link.
func (f fixture) checkRecovered(client *sim.Client, maxInputWait float64) {
	f.t.Helper()
	got := f.measureClient(client, time.Second/2)
	checkRange(f.t, "corrections", got.Corrections, 0, 0)
	checkRange(f.t, "starved", got.Starved, 0, 0)
	checkRange(f.t, "interpolation delay", got.InterpolationDelay, 88, 112)
	checkRange(f.t, "input wait", got.InputWait, 0, maxInputWait)
	checkRange(f.t, "speed", got.Speed, 9, 14)
}

// monitorRenderTime fails the test if client's render time ever decreases.
func (f fixture) monitorRenderTime(client *sim.Client) {
	previous := client.View().RenderTime
	f.OnFrame = func(*sim.Client) {
		if client.View().RenderTime < previous {
			f.t.Errorf("render time decreased from %v to %v", previous, client.View().RenderTime)
		}
		previous = client.View().RenderTime
	}
}

func TestClockSkewDoesNotAccumulate(t *testing.T) {
	for _, skew := range []float64{-1, 1} {
		f := newFixture(t, game.FindMap("crossfire").WithoutPickups(), game.Rules{})
		client := f.joinWithConfig(
			sim.ClientConfig{
				Settings:   match.DefaultSettings(netsim.LAN),
				Controller: bot.Run.NewController(0, "", 1),
				ClockSkew:  skew,
			},
		)
		f.Run(10 * time.Minute)
		got := f.measureClient(client, 10*time.Second)
		checkRange(t, "interpolation delay", got.InterpolationDelay, 95, 105)
		checkRange(t, "input wait", got.InputWait, 1, 17)
		checkRange(t, "corrections", client.View().Counters.Corrections, 0, 0)
	}
}

func TestClientRecoversFromRoundTripChange(t *testing.T) {
	short, long := netsim.Profile{RoundTrip: 20 * ms, Jitter: 5 * ms},
		netsim.Profile{RoundTrip: 300 * ms, Jitter: 5 * ms}
	for _, profiles := range [][2]netsim.Profile{{short, long}, {long, short}} {
		f, a, _ := newRunnersFixture(t, profiles[0])
		f.monitorRenderTime(a)
		a.Link().Profile = profiles[1]
		f.Run(2 * time.Second)
		f.checkRecovered(a, 60)
		checkRange(t, "corrections", a.View().Counters.Corrections, 0, 0)
	}
}

func TestClientRecoversFromFiveSecondOutage(t *testing.T) {
	const outage = 5 * time.Second
	for name, startOutage := range map[string]func(fixture, *sim.Client){
		"client suspended": func(f fixture, client *sim.Client) { f.Suspend(client, outage) },
		"server suspended": func(f fixture, _ *sim.Client) { f.SuspendServer(outage) },
		"link down": func(f fixture, client *sim.Client) {
			client.Link().DropBetween(client.LocalTime(f.Now), client.LocalTime(f.Now+outage))
		},
		"link stalled": func(f fixture, client *sim.Client) {
			client.Link().StallBetween(client.LocalTime(f.Now), client.LocalTime(f.Now+outage))
		},
	} {
		for maxInputWait, link := range map[float64]netsim.Profile{17: netsim.LAN, 65: netsim.Far} {
			t.Run(name+" on "+link.Name, func(t *testing.T) {
				f := newFixture(t, corridor, game.Rules{})
				client := f.joinClient(link, newConstantController(game.Input{Move: game.East}))
				f.Run(5 * time.Second)
				f.monitorRenderTime(client)
				before := f.getServerPlayer(client).Pos.X
				startOutage(f, client)
				f.Run(outage + time.Second)
				checkRange(
					t,
					"ticks of movement in the outage and the next second",
					(f.getServerPlayer(client).Pos.X-before)/game.RunSpeed,
					40,
					60+2*int32(game.TickRate.MaxCatchUpTicks())+12,
				)
				f.checkRecovered(client, maxInputWait)
			})
		}
	}
}

func TestClientRecoversFromBurstOfThirtyInputs(t *testing.T) {
	for maxInputWait, link := range map[float64]netsim.Profile{17: netsim.LAN, 65: netsim.Far} {
		f, a, _ := newRunnersFixture(t, link)
		a.Link().StallBetween(a.LocalTime(f.Now), a.LocalTime(f.Now+500*ms))
		f.Run(500*ms + time.Second)
		f.checkRecovered(a, maxInputWait)
	}
}

func TestWiFiStallsLeaveNoLastingDelay(t *testing.T) {
	for _, stall := range []struct{ duration, period time.Duration }{{90 * ms, time.Second},
		{500 * ms, 10 * time.Second}} {
		for _, atServer := range []bool{false, true} {
			f, a, b := newRunnersFixture(t, netsim.LAN)
			for range 12 {
				a.Link().StallBetween(a.LocalTime(f.Now), a.LocalTime(f.Now+stall.duration))
				if atServer { // a stall at the server affects every link
					b.Link().StallBetween(b.LocalTime(f.Now), b.LocalTime(f.Now+stall.duration))
				}
				f.Run(stall.period + 3*ms)
			}
			f.checkRecovered(a, 17)
			if stall.duration < 100*ms {
				checkRange(t, "corrections from short stalls",
					a.View().Counters.Corrections+b.View().Counters.Corrections, 0, 0)
			}
		}
	}
}

func TestSpeedHackOnlyMakesUpForMissedTicks(t *testing.T) {
	for name, config := range map[string]sim.ClientConfig{"double speed": {ClockSkew: 100}, "bursts": {}} {
		f := newFixture(t, corridor, game.Rules{})
		config.Settings, config.Controller = match.DefaultSettings(
			netsim.LAN,
		), newConstantController(
			game.Input{Move: game.East, Fire: true},
		)
		client := f.joinWithConfig(config)
		var positions []int32
		shots := []int{0}
		f.OnTick = func() {
			fired := shots[len(shots)-1]
			for _, shot := range f.getServerPlayer(client).Shots {
				if shot.SpawnTick == f.Server.Arena().Tick {
					fired++
				}
			}
			positions, shots = append(positions, f.getServerPlayer(client).Pos.X), append(shots, fired)
		}
		for range 5 {
			if name == "bursts" {
				client.Link().StallBetween(client.LocalTime(f.Now+time.Second), client.LocalTime(f.Now+2*time.Second))
			}
			f.Run(3 * time.Second)
		}
		window, allowed := 2*game.TicksPerSecond, int(2*game.TicksPerSecond+game.TickRate.MaxCatchUpTicks())
		if name == "bursts" {
			allowed += game.TicksPerSecond // the stall
		}
		for i := window; i < len(positions); i++ {
			checkRange(t, name+": ticks run in all", int(positions[i]-positions[0])/game.RunSpeed, 30, i)
			checkRange(t, name+": ticks run in 2 s",
				(positions[i]-positions[i-window])/game.RunSpeed, 30, int32(allowed))
			checkRange(t, name+": shots in 2 s", shots[i]-shots[i-window], 1, allowed/int(game.Bolt.Spec().Cooldown)+1)
		}
	}
}

func TestAtZeroLatencyNoInputIsLate(t *testing.T) {
	f := newFixture(t, corridor, game.Rules{})
	client := f.joinClient(netsim.LAN, newConstantController(game.Input{Move: game.East}))
	f.Run(200 * ms)
	last := f.getServerPlayer(client).Pos.X
	f.OnTick = func() {
		checkRange(t, "the step in a tick", f.getServerPlayer(client).Pos.X-last, game.RunSpeed, game.RunSpeed)
		last = f.getServerPlayer(client).Pos.X
	}
	f.Run(15 * time.Second)
	checkRange(t, "corrections", client.View().Counters.Corrections, 0, 0)
}

func TestStraightRunHasNoRubberBanding(t *testing.T) {
	f := newFixture(t, corridor, game.Rules{})
	runner := f.joinClient(netsim.Awful, newConstantController(game.Input{Move: game.East}))
	observer := f.joinClient(netsim.Awful, nil)
	f.Run(3 * time.Second)
	var localX, remoteX int32
	f.OnFrame = func(*sim.Client) {
		newLocalX, newRemoteX := runner.View().Local.Pos.X, observer.View().Players[runner.ServerSide.Slot].Pos.X
		if newLocalX < localX || newRemoteX < remoteX {
			t.Errorf("local and remote x decreased from %d and %d to %d and %d", localX, remoteX, newLocalX, newRemoteX)
		}
		localX, remoteX = newLocalX, newRemoteX
	}
	f.Run(15 * time.Second)
	checkRange(t, "distance in units", remoteX/game.Unit, 170, 220)
}

func TestSequenceWraparoundAndDuplicatesCauseNoCorrections(t *testing.T) {
	f := newFixture(t, game.FindMap("crossfire").WithoutPickups(), game.Rules{})
	duplicating := netsim.Far
	duplicating.Duplication = 30
	a := f.joinClient(duplicating, bot.Run.NewController(0, "", 1))
	f.joinClient(duplicating, bot.Run.NewController(1, "", 1))
	f.Run(1<<16*tick - 10*time.Second)
	got := f.measureClient(a, 20*time.Second)
	checkRange(t, "the newest input", a.View().Local.Seq, 1<<16, 1<<17)
	checkRange(t, "corrections", a.View().Counters.Corrections, 0, 0)
	checkRange(t, "starved", got.Starved, 0, 0.1)
	checkRange(t, "stutter", got.Stutter, 0, 1)
	checkRange(t, "loss", a.View().Loss, 0, 12)
}

func TestAKeyPressedAndReleasedWithinATickCountsOnce(t *testing.T) {
	f := newFixture(t, corridor, game.Rules{})
	client := f.joinClient(netsim.Far, nil)
	f.Run(2 * time.Second)
	before := f.getServerPlayer(client).Pos
	f.setInput(client, game.Input{Move: game.East, Fire: true, Aimed: true, Aim: 3})
	f.setInput(client, game.Input{})
	f.Run(700 * ms)
	checkRange(t, "steps", f.getServerPlayer(client).Pos.Sub(before).X/game.RunSpeed, 1, 1)
	if shots := f.getServerPlayer(client).Shots; shots[0].Angle != 3 || shots[1].SpawnTick != 0 {
		t.Errorf("expected one aimed shot, got %+v", shots)
	}
}

func TestPlayersDoNotCollide(t *testing.T) {
	f := newFixture(t, game.MustParseMap("lane", "S........S"), game.Rules{})
	a := f.joinClient(netsim.Far, newConstantController(game.Input{Move: game.East}))
	b := f.joinClient(netsim.Far, newConstantController(game.Input{Move: game.West}))
	f.Run(4 * time.Second)
	checkRange(t, "distance after crossing",
		f.getServerPlayer(a).Pos.X-f.getServerPlayer(b).Pos.X, 9*game.Unit, 10*game.Unit)
	checkRange(t, "corrections", a.View().Counters.Corrections+b.View().Counters.Corrections, 0, 0)
}
