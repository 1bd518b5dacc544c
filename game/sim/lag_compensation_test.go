package sim_test

import (
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// offsetInputBuffer adds offset to the render time of every command, as a modified client could.
type offsetInputBuffer struct {
	*netcode.JitterBuffer[protocol.Command]
	offset time.Duration
}

func (b *offsetInputBuffer) PushInputs(batch netcode.InputBatch[protocol.Command], arrival time.Duration) {
	for i := range batch.Inputs {
		batch.Inputs[i].RenderTime += b.offset
	}
	b.JitterBuffer.PushInputs(batch, arrival)
}

func TestOutlyingRenderTimeIsReplacedByUsualLag(t *testing.T) {
	for _, c := range []struct {
		profile           netsim.Profile
		offset, low, high time.Duration
	}{
		{netsim.LAN, 0, 100 * ms, 150 * ms},
		{netsim.LAN, -100 * ms, 200 * ms, 250 * ms},
		{netsim.LAN, -480 * ms, 100 * ms, 150 * ms},
		{netsim.Far, 250 * ms, 280 * ms, 350 * ms},
	} {
		config := match.ServerConfig{Maps: []*game.Map{hall}, Rules: &game.Rules{SpawnWeapon: game.Rail}}
		config.NewInputBuffer = func() match.InputBuffer {
			return &offsetInputBuffer{netcode.NewJitterBuffer[protocol.Command](game.TickRate), c.offset}
		}
		f := fixture{sim.New(config, 1, time.Second), t}
		shooter, target := f.joinClient(c.profile, nil), f.joinClient(netsim.LAN, nil)
		f.Run(5 * time.Second)
		f.getServerPlayer(target).Health = 1
		f.fireAtRenderedTarget(shooter, target)
		f.Run(time.Second)
		checkRange(t, "rewind with offset "+c.offset.String(),
			f.getServerPlayer(target).LastDeath.Rewind.Duration(), c.low, c.high)
	}
}

func TestRenderTimeIsAcceptedAfterSettingsChange(t *testing.T) {
	for name, settings := range map[string]match.Settings{
		"awful link": match.DefaultSettings(netsim.Awful),
		"long delay": modifySettings(netsim.LAN, func(s *match.Settings) { s.InterpolationDelay = 450 * ms }),
		"no interpolation": modifySettings(netsim.Far,
			func(s *match.Settings) { s.InterpolationDelay, s.NoInterpolation = 450*ms, true }),
		"minimum rate": modifySettings(netsim.Far, func(s *match.Settings) { s.SnapshotRate = match.MinRate }),
	} {
		f := newFixture(t, hall, game.Rules{})
		shooter := f.joinClient(netsim.LAN, newConstantController(game.Input{Fire: true}))
		f.Run(3 * time.Second)
		shooter.Configure(settings, shooter.LocalTime(f.Now))
		f.Run(1500 * ms)
		inputCount, replacedCount := 0, 0
		f.Server.OnInput = func(_ *match.ClientConn, command protocol.Command, lag game.ShotLag) {
			inputCount++
			// Only a burst of lost snapshots freezes a client beyond MaxRewind, where no render time is honoured.
			claimed := game.TimeOf(f.Server.Arena().Tick) - command.RenderTime
			if claimed <= netcode.MaxRewind && lag.ViewDelay != claimed {
				replacedCount++
			}
		}
		f.Run(30 * time.Second)
		checkRange(t, name+": inputs", inputCount, 1700, 1900)
		checkRange(t, name+": replaced render times", replacedCount, 0, 0)
	}
}

func TestShotFiredBeforeKnockbackArrivesHits(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Rail, netsim.Profile{RoundTrip: 300 * ms}, netsim.LAN)
	// The bystander fires from the south, so that the knockback is across the shooter's line of fire.
	bystander := f.joinClient(netsim.LAN, nil)
	origin := f.getServerPlayer(shooter).Pos
	f.getServerPlayer(bystander).Pos = origin.Add(game.Vec{Y: 5 * game.Unit})
	f.Run(3 * time.Second)
	f.fireAtRenderedTarget(bystander, shooter)
	f.runUntil("the shooter is hit", time.Second,
		func() bool { return f.getServerPlayer(shooter).Health < game.MaxHealth })
	f.fireAtRenderedTarget(shooter, target)
	f.Run(time.Second)
	checkRange(t, "knockback distance",
		f.getServerPlayer(shooter).Pos.Sub(origin).Length(), game.HitRadius+1, game.Unit)
	checkRange(t, "hits seen", shooter.View().Counters.HitsSeen, 1, 1)
	checkRange(t, "hits confirmed", shooter.View().Counters.HitsConfirmed, 1, 1)
}
