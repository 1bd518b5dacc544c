package match

import (
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// measureLag returns the lag compensation for a command that is applied in tick.
//
// Only a command that fires carries a render time. Every command gives an estimate of it, from the
// acknowledged snapshot and the interpolation delay, so even a client's first shot can be validated.
func (c *ClientConn) measureLag(tick game.Tick, command protocol.Command) game.ShotLag {
	serverTime, snapshotAge := game.TimeOf(tick), game.TimeOf(tick-command.Baseline)
	if command.Baseline != 0 {
		// The render time advances between snapshots, while the baseline waits for the next one.
		meanSnapshotWait := time.Second / time.Duration(2*max(c.snapshotRate, MinRate))
		c.lagFilter.AddSample(snapshotAge - meanSnapshotWait + c.InterpolationDelay())
	}
	lag := game.ShotLag{ViewDelay: c.lagFilter.ValidateLag(serverTime - command.RenderTime)}
	if !c.options.NoRewind {
		lag.Rewind = netcode.RewindDuration(serverTime, serverTime-lag.ViewDelay)
		lag.SnapshotAge = min(snapshotAge, lag.Rewind)
	}
	return lag
}

// InterpolationDelay is the delay that the client has reported, within its limits.
func (c *ClientConn) InterpolationDelay() time.Duration {
	return max(0, min(c.options.InterpolationDelay, maxInterpolationDelay))
}

// playerHistory is a Server as a game.PlayerHistory, from which the rules rewind targets.
type playerHistory Server

func (h *playerHistory) SnapshotAt(slot game.Slot, rewind time.Duration) (game.PlayerSnapshot, bool) {
	if compensator := h.config.LagCompensator; compensator != nil {
		return h.rewindWith(compensator, slot, rewind), true
	}
	selectPlayer := func(world *game.World) game.PlayerSnapshot { return world.PlayerSnapshot(slot) }
	return netcode.SampleHistory(h.history, game.TimeOf(h.arena.Tick)-rewind, selectPlayer)
}
