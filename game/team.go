package game

// BothTeams lists the teams of a mode that has them.
var BothTeams = [...]Team{Red, Blue}

// Opponent returns Blue for Red, and Red for Blue.
func (t Team) Opponent() Team { return [...]Team{NoTeam, Blue, Red}[t] }

// SwitchTeam moves the player in slot to team, with their score. It removes their shots and respawns them, so that
// neither a shot in flight nor lag compensation acts on their previous team.
func (a *Arena) SwitchTeam(slot Slot, team Team) {
	p := &a.Players[slot]
	if p.Team == team {
		return
	}
	a.dropFlag(slot)
	p.Team, p.Shots = team, [MaxShots]Shot{}
	a.removeProjectiles(slot)
	if p.Alive() {
		a.spawnPlayer(slot)
	}
}
