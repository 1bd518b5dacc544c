package match

import (
	"time"

	"lagarena/game"
)

// A flagTracker delays each flag event until the render time, when the player who caused it is rendered at the flag.
// The local player is rendered ahead of the server, so their own events are not delayed.
type flagTracker struct {
	rendered game.Flags
	pending  [game.Blue + 1][]game.Flag // by team, oldest first
}

// maxPendingFlagEvents bounds flagTracker.pending, whatever a server sends.
const maxPendingFlagEvents = 16

// applySnapshot queues those of flags that differ from the previous snapshot's.
func (t *flagTracker) applySnapshot(flags, previous *game.Flags) {
	for _, team := range game.BothTeams {
		if flags[team] != previous[team] {
			keptCount := min(len(t.pending[team]), maxPendingFlagEvents-1)
			t.pending[team] = append(t.pending[team][:keptCount], flags[team])
		}
	}
}

// advance applies the events that are due, and publishes a notice for each.
func (t *flagTracker) advance(match *matchState, feed *noticeFeed, renderTime, now time.Duration) {
	for _, team := range game.BothTeams {
		for len(t.pending[team]) > 0 {
			flag := t.pending[team][0]
			age := renderTime - game.TimeOf(flag.Tick)
			isLocalEvent := flag.Event != game.FlagTimedOut && match.isLocal(flag.Player)
			if age < 0 && !isLocalEvent {
				break
			}
			t.rendered[team] = flag
			t.pending[team] = t.pending[team][1:]
			// The first snapshot after a join holds events from before it.
			if flag.Event != game.NoFlagEvent && age < time.Second {
				actor := match.roster[flag.Player]
				feed.publish(Notice{Kind: FlagNotice, Actor: actor, FlagTeam: team, FlagEvent: flag.Event}, now)
			}
		}
	}
}

// FlagPos returns where team's flag is rendered.
func (v *View) FlagPos(team game.Team) game.Vec {
	flag := v.Flags[team]
	switch {
	case flag.IsCarried() && v.IsLocal(flag.Player):
		return v.Local.Pos
	case flag.IsCarried() && int(flag.Player) < len(v.Players):
		return v.Players[flag.Player].Pos
	}
	return v.Flags.RestingPos(team, v.Map)
}
