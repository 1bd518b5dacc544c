package game

// IntermissionTicks is the time between rounds, for the final kill, the result and the standings.
const IntermissionTicks Tick = 12 * TicksPerSecond

// Rules are the settings of a round. The zero Rules are an endless free-for-all.
type Rules struct {
	Mode            Mode
	ScoreLimit      uint16 // the kills or captures that win; zero for no limit
	TimeLimit       Tick   // zero for no limit
	SpawnWeapon     Weapon // has unlimited ammunition
	WeaponsDisabled bool   // no input fires a shot
}

// DefaultRules returns the default rules of mode for playerCount players.
func DefaultRules(mode Mode, playerCount int) Rules {
	rules := Rules{Mode: mode, ScoreLimit: 15, TimeLimit: 3 * 60 * TicksPerSecond}
	switch mode {
	case Teams:
		rules.ScoreLimit = uint16(max(20, 5*playerCount))
	case CaptureTheFlag:
		rules.ScoreLimit = 7
	}
	return rules
}

// StartRound starts a round, with the scores at zero. Between two rounds with teams, players keep theirs.
func (a *Arena) StartRound(m *Map, rules Rules) {
	a.Rules, a.RoundState = rules, RoundState{}
	if rules.TimeLimit > 0 {
		a.PhaseEndTick = a.Tick + rules.TimeLimit
	}
	for i := range a.Players {
		p := &a.Players[i]
		p.Score = Score{Ping: p.Ping}
		if p.Present() && (p.Team == NoTeam || !rules.Mode.HasTeams()) {
			p.Team = a.findSmallerTeam()
		}
	}
	a.ChangeMap(m)
}

// ChangeMap continues the round on m, and respawns every player.
func (a *Arena) ChangeMap(m *Map) {
	a.Map, a.TakenPickups, a.pickupRespawnAt = m, 0, [MaxPickups]Tick{}
	a.Flags = Flags{}
	a.projectiles = a.projectiles[:0]
	for i := range a.Players {
		a.Players[i].Health, a.Players[i].Shots = 0, [MaxShots]Shot{}
	}
	for slot := range a.Players {
		if a.Players[slot].Present() {
			a.spawnPlayer(Slot(slot))
		}
	}
}

// SetPaused pauses or resumes the simulation and the round timer.
func (a *Arena) SetPaused(paused bool) {
	switch {
	case paused && a.Phase != Paused:
		a.pausedAt, a.phaseBeforePause = a.Tick, a.Phase
		a.enterPhase(Paused)
	case !paused && a.Phase == Paused:
		if a.PhaseEndTick != 0 {
			a.PhaseEndTick += a.Tick - a.pausedAt
		}
		a.enterPhase(a.phaseBeforePause)
	}
}

// RoundFinished reports whether the round and its intermission are over.
func (a *Arena) RoundFinished() bool { return a.Phase == RoundOver && a.Tick >= a.PhaseEndTick }

func (a *Arena) checkRoundEnd() {
	topScore := max(a.TeamScores[Red], a.TeamScores[Blue])
	if a.Rules.Mode != CaptureTheFlag {
		for i := range a.Players {
			topScore = max(topScore, a.Players[i].Kills)
		}
	}
	if a.Rules.ScoreLimit > 0 && topScore >= a.Rules.ScoreLimit || a.PhaseEndTick != 0 && a.Tick >= a.PhaseEndTick {
		a.PhaseEndTick = a.Tick + IntermissionTicks
		a.enterPhase(RoundOver)
	}
}

func (a *Arena) enterPhase(phase Phase) {
	a.Phase, a.projectiles = phase, a.projectiles[:0]
	for i := range a.Players {
		p := &a.Players[i]
		if p.Alive() {
			p.freeze()
			p.Frozen = phase != Playing
		}
		for j, shot := range p.Shots {
			if shot.HitStep == 0 { // a shot that has hit is kept, so that the winning shot is rendered
				p.Shots[j] = Shot{}
			}
		}
	}
}

func (a *Arena) findSmallerTeam() Team {
	if !a.Rules.Mode.HasTeams() {
		return NoTeam
	}
	var sizes [Blue + 1]int
	for i := range a.Players {
		sizes[a.Players[i].Team]++
	}
	if sizes[Blue] < sizes[Red] {
		return Blue
	}
	return Red
}
