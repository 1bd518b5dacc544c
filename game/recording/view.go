package recording

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
)

const (
	feedTicks   = 12 * ticksPerSecond // how far back ReadView looks for notices
	maxFeedSize = 32
	damageTicks = ticksPerSecond / 2 // how far back it looks for a player's last damage

	// generation is that of every recorded player. A track, not a generation, distinguishes the users of a slot.
	generation = 1
)

// ReadView returns a spectator's view of tick, which is clamped to the recording.
func (r *Reader) ReadView(tick game.Tick) (*match.View, error) {
	view, _, err := r.readState(tick)
	if err != nil {
		return nil, err
	}
	for index := r.findChunkIndex(view.Tick - feedTicks); index <= r.findChunkIndex(view.Tick); index++ {
		loaded, err := r.loadChunk(index)
		if err != nil {
			return nil, err
		}
		loaded.addNotices(view)
		loaded.addDamageTimes(view)
	}
	view.Feed = view.Feed[max(0, len(view.Feed)-maxFeedSize):]
	return view, nil
}

// readState returns the part of a view that depends on one tick alone, and the players that it was made from.
func (r *Reader) readState(tick game.Tick) (*match.View, *[game.MaxPlayers]playerState, error) {
	tick = max(1, min(tick, r.LastTick))
	loaded, err := r.loadChunk(r.findChunkIndex(tick))
	if err != nil {
		return nil, nil, err
	}
	view := &match.View{Tick: tick, Now: game.TimeOf(tick), RenderTime: game.TimeOf(tick), Spectating: true}
	view.Map, err = r.loadMap(loaded.mapExtent)
	if err != nil {
		return nil, nil, err
	}
	offset := int(tick - loaded.firstTick)
	loaded.addWorld(view, offset)
	loaded.addShots(view, offset)
	return view, loaded.addPlayers(view, offset), nil
}

func (c *chunk) addWorld(view *match.View, offset int) {
	world := worldFields.decode(&c.World, offset)
	if world.ticksLeft > 0 {
		world.PhaseEndTick = view.Tick + world.ticksLeft
	}
	for _, t := range c.Flags {
		if t.contains(offset) {
			flag := flagFields.decode(t, offset)
			flag.Tick = view.Tick - flag.age
			world.Flags[flag.team] = flag.Flag
		}
	}
	view.RoundState, view.Rules, view.Flags = world.RoundState, world.Rules, world.Flags
}

func (c *chunk) addPlayers(view *match.View, offset int) *[game.MaxPlayers]playerState {
	var states [game.MaxPlayers]playerState
	view.Roster = new(match.Roster)
	for _, t := range c.Players {
		if !t.contains(offset) {
			continue
		}
		state := playerFields.decode(t, offset)
		state.Generation = generation
		// The velocity is the change of position. The first tick of a track has no earlier one, and takes the next.
		from := playerFields.decode(t, max(t.Start, offset-1))
		to := playerFields.decode(t, max(t.Start+1, offset))
		if from.SpawnCount == to.SpawnCount {
			state.Vel = to.Pos.Sub(from.Pos)
		}
		states[state.slot] = state
		view.Roster[state.slot] = newRosterEntry(t, &state)
	}
	view.Roster.AssignTags()
	for _, state := range states {
		view.Players = append(view.Players, state.PlayerSnapshot)
		view.Details = append(view.Details, match.PlayerDetail{Latest: state.PlayerSnapshot, Score: state.Score})
	}
	return &states
}

func newRosterEntry(t *track, state *playerState) match.RosterEntry {
	entry := protocol.RosterEntry{Slot: state.slot, Generation: generation, Name: t.Name, Bot: state.isBot}
	return match.RosterEntry{RosterEntry: entry}
}

func (c *chunk) addShots(view *match.View, offset int) {
	for _, t := range c.Shots {
		if !t.contains(offset) {
			continue
		}
		state := shotFields.decode(t, offset)
		shot := match.VisibleShot{Owner: state.owner}
		shot.SetFineState(state.pos, state.vel)
		shot.Weapon, shot.Origin, shot.Angle = state.weapon, state.beamOrigin, state.vel.Angle()
		shot.SpawnTick, shot.Steps = view.Tick+1-game.Tick(state.age), state.age
		if state.finishedTicks > 0 {
			shot.Finished = true
			shot.FinishTime = view.Now - game.TimeOf(game.Tick(state.finishedTicks-1))
		}
		if state.hit {
			shot.HitStep = max(1, state.age)
		}
		if !shot.Finished || view.Now-shot.FinishTime < match.ShotLingerTime {
			view.Shots = append(view.Shots, shot)
		}
	}
}

// findPlayer returns the roster entry of whoever had slot at offset.
func (c *chunk) findPlayer(slot game.Slot, offset int) match.RosterEntry {
	for _, t := range c.Players {
		if t.contains(offset) && t.Fields[slotFieldName].valueAt(0) == int64(slot) {
			return newRosterEntry(t, new(playerFields.decode(t, offset)))
		}
	}
	return match.RosterEntry{}
}

// addNotices appends the events up to view.Tick to view.Feed.
func (c *loadedChunk) addNotices(view *match.View) {
	events := slices.DeleteFunc(slices.Clone(c.Events), func(e event) bool {
		return e.Tick < 0 || game.Tick(e.Tick) > view.Tick-c.firstTick
	})
	for _, e := range events[max(0, len(events)-maxFeedSize):] {
		notice := match.Notice{Time: game.TimeOf(c.firstTick + game.Tick(e.Tick)), Text: e.Text}
		switch e.Kind {
		case eventKill:
			notice.Kind, notice.Weapon = match.KillNotice, weapons.decode(int64(e.Weapon))
			notice.Actor = c.findPlayer(game.Slot(e.Killer), e.Tick)
			notice.Target = c.findPlayer(game.Slot(e.Victim), e.Tick)
		case eventFlag:
			notice.Kind, notice.Actor = match.FlagNotice, c.findPlayer(game.Slot(e.Player), e.Tick)
			notice.FlagTeam, notice.FlagEvent = teams.decode(int64(e.Team)), flagEvents.decode(int64(e.Event))
			if notice.FlagTeam == game.NoTeam || notice.FlagEvent == game.NoFlagEvent {
				continue
			}
		case eventChat:
			notice.Kind, notice.Actor.Name = match.ChatNotice, e.From
		case eventNotice:
			notice.Kind = match.ServerNotice
		default:
			continue
		}
		view.Feed = append(view.Feed, notice)
	}
}

// addDamageTimes finds the recent ticks in which a player's health fell, other than the first of a track.
func (c *loadedChunk) addDamageTimes(view *match.View) {
	last := int(view.Tick - c.firstTick)
	for _, t := range c.Players {
		for offset := max(1, last-damageTicks); offset <= last; offset++ {
			if !t.contains(offset-1) || !t.contains(offset) {
				continue
			}
			health := t.Fields[healthFieldName]
			if health.valueAt(offset-t.Start) < health.valueAt(offset-t.Start-1) {
				slot := playerFields.decode(t, offset).slot
				view.Details[slot].DamageTime = game.TimeOf(c.firstTick + game.Tick(offset))
			}
		}
	}
}

// Duration is the length of the recording.
func (r *Reader) Duration() time.Duration { return game.TimeOf(r.LastTick) }
