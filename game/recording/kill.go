package recording

import (
	"lagarena/game"
	"lagarena/game/match"
)

// killWindowTicks is how far before and after a kill ReadKill reads: the replay's second, plus the longest delay.
const killWindowTicks = 3 * ticksPerSecond

// A Kill is one death, with what is needed to show it from three sides.
type Kill struct {
	game.DeathInfo
	Victim game.Slot

	snapshotAge, interpolationDelay game.Tick // of the victim's client
}

// FindKills returns the kills in tick.
func (r *Reader) FindKills(tick game.Tick) ([]Kill, error) {
	loaded, err := r.loadChunk(r.findChunkIndex(tick))
	if err != nil {
		return nil, err
	}
	toTicks := func(milliseconds uint16) game.Tick {
		return min(game.TickAt(game.Millis(milliseconds).Duration()+game.TickInterval/2), ticksPerSecond)
	}
	var kills []Kill
	for _, e := range loaded.Events {
		if e.Kind != eventKill || game.Tick(e.Tick) != tick-loaded.firstTick {
			continue
		}
		death := game.DeathInfo{
			Tick: tick, Killer: game.Slot(e.Killer), Weapon: weapons.decode(int64(e.Weapon)),
			ViewDelay: game.Millis(e.ViewDelay), Rewind: game.Millis(e.Rewind),
		}
		kills = append(kills, Kill{death, game.Slot(e.Victim), toTicks(e.SnapshotAge), toTicks(e.InterpolationDelay)})
	}
	return kills, nil
}

// ReadKill returns the server's views around kill, one for each tick, and reconstructs the victim's from them:
//
//	      others drawn here     newest snapshot     own input applied here
//	------------|--------------------|--------------------|----------> server ticks
//	             interpolation delay      snapshot age
func (r *Reader) ReadKill(kill Kill) (serverViews, victimViews []match.View, err error) {
	var predictionErrors []game.Vec
	for tick := kill.Tick - killWindowTicks; tick <= kill.Tick+killWindowTicks; tick++ {
		view, players, err := r.readState(tick)
		if err != nil {
			return nil, nil, err
		}
		// Beyond an end of the recording, its first or last state is repeated.
		view.Tick, view.RenderTime = tick, game.TimeOf(tick)
		serverViews = append(serverViews, *view)
		predictionErrors = append(predictionErrors, players[kill.Victim].predictionError)
	}
	atKill := &serverViews[killWindowTicks]
	for i := kill.interpolationDelay; i+kill.snapshotAge < game.Tick(len(serverViews)); i++ {
		rendered, predicted := &serverViews[i-kill.interpolationDelay], i+kill.snapshotAge
		view := serverViews[i]
		view.Map, view.Roster = atKill.Map, atKill.Roster
		view.Players, view.RenderTime = rendered.Players, rendered.RenderTime
		view.Spectating, view.LocalSlot, view.LastDeath = false, kill.Victim, kill.DeathInfo
		view.Local.Status = serverViews[i].Players[kill.Victim].Status
		view.Local.Pose = serverViews[predicted].Players[kill.Victim].Pose
		view.Local.Pos = view.Local.Pos.Add(predictionErrors[predicted])
		victimViews = append(victimViews, view)
	}
	return serverViews, victimViews, nil
}
