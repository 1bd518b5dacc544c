package game

// Capture the flag. A team scores by bringing the enemy's flag to its own base, while its own flag is there.
//
//	at base --enemy touches--> carried --reaches the enemy's base--> captured: at base
//	                            |   ^
//	               carrier dies |   | enemy touches
//	                            v   |
//	                           dropped --teammate touches, or timeout--> returned: at base
//
// A flag is not part of a Body, and Move does not read it. Carrying one therefore causes no misprediction.

const (
	// FlagTimeoutTicks is how long a dropped flag lies before it returns to its base.
	FlagTimeoutTicks = 10 * TicksPerSecond

	// flagCooldownTicks must pass after an event before a flag can be touched. It exceeds the longest interval between
	// two snapshots, so that clients see a capture even if another enemy is waiting at the base.
	flagCooldownTicks = TicksPerSecond / 3
	flagRadius        = Unit
)

// A FlagEvent is a change in the state of a Flag.
type FlagEvent uint8

// The flag events.
const (
	NoFlagEvent  FlagEvent = iota // the flag has been at its base since the round began
	FlagTaken                     // by Flag.Player, who now carries it
	FlagDropped                   // by Flag.Player, at Flag.DropPos
	FlagReturned                  // by Flag.Player
	FlagTimedOut                  // and returned by itself
	FlagCaptured                  // by Flag.Player
)

// A Flag is one team's flag. Its last event determines its state.
type Flag struct {
	Event   FlagEvent
	Player  Slot
	Tick    Tick // of Event
	DropPos Vec  // zero unless IsDropped
}

// IsCarried reports whether f.Player carries the flag.
func (f Flag) IsCarried() bool { return f.Event == FlagTaken }

// IsDropped reports whether the flag lies at f.DropPos.
func (f Flag) IsDropped() bool { return f.Event == FlagDropped }

// IsAtBase reports whether the flag is neither carried nor dropped.
func (f Flag) IsAtBase() bool { return !f.IsCarried() && !f.IsDropped() }

// Flags is indexed by the team that owns the flag.
type Flags [Blue + 1]Flag

// CarriedBy returns the team whose flag slot carries, or NoTeam.
func (f *Flags) CarriedBy(slot Slot) Team {
	for _, team := range BothTeams {
		if f[team].IsCarried() && f[team].Player == slot {
			return team
		}
	}
	return NoTeam
}

// RestingPos returns the position of team's flag on m while nobody carries it.
func (f *Flags) RestingPos(team Team, m *Map) Vec {
	if f[team].IsDropped() {
		return f[team].DropPos
	}
	return m.FlagBases[team].Center()
}

func (a *Arena) updateFlags() {
	if a.Rules.Mode != CaptureTheFlag || !a.Map.HasFlags {
		return
	}
	// Every touch comes before any capture, so that the order of the teams favors neither.
	for _, team := range BothTeams {
		if !a.Flags[team].IsCarried() {
			a.updateRestingFlag(team)
		}
	}
	for _, team := range BothTeams {
		if a.Flags[team].IsCarried() {
			a.checkCapture(team)
		}
	}
}

func (a *Arena) updateRestingFlag(team Team) {
	flag := &a.Flags[team]
	if flag.IsDropped() {
		a.flagDropAges[team]++ // not derived from flag.Tick, which would count a pause
		if a.flagDropAges[team] > FlagTimeoutTicks {
			*flag = Flag{Event: FlagTimedOut, Tick: a.Tick}
			return
		}
	}
	if flag.Event != NoFlagEvent && a.Tick < flag.Tick+flagCooldownTicks {
		return
	}
	pos := a.Flags.RestingPos(team, a.Map)
	slot, found := a.findNearestPlayer(pos, flagRadius, func(p *Player) bool {
		return (p.Team != team || flag.IsDropped()) && a.Map.HasLineOfSight(p.Pos, pos)
	})
	switch {
	case !found:
	case a.Players[slot].Team == team:
		*flag = Flag{Event: FlagReturned, Player: slot, Tick: a.Tick}
	default:
		*flag = Flag{Event: FlagTaken, Player: slot, Tick: a.Tick}
		a.Players[slot].SpawnProtected = false
	}
}

// checkCapture scores a point if the carrier of team's flag has reached their own base.
func (a *Arena) checkCapture(team Team) {
	slot := a.Flags[team].Player
	carrier := &a.Players[slot]
	base := a.Map.FlagBases[carrier.Team].Center()
	if a.Flags[carrier.Team].IsAtBase() && carrier.Pos.Sub(base).Within(flagRadius) {
		a.Flags[team] = Flag{Event: FlagCaptured, Player: slot, Tick: a.Tick}
		a.TeamScores[carrier.Team]++
		carrier.Captures++
	}
}

// dropFlag drops the flag that slot carries, if any.
func (a *Arena) dropFlag(slot Slot) {
	if team := a.Flags.CarriedBy(slot); team != NoTeam {
		a.Flags[team] = Flag{Event: FlagDropped, Player: slot, Tick: a.Tick, DropPos: a.Players[slot].Pos}
		a.flagDropAges[team] = 0
	}
}
