package bot

import (
	"lagarena/game"
	"lagarena/game/match"
)

const (
	guardRadius  = 6 * game.Unit // within this of what it guards or chases, a bot fights as in any other mode
	detourRadius = 5 * game.Unit // the farthest that a bot leaves its path for a pickup or a dropped flag
)

// findTeamIndex returns the number of teammates in lower slots. The roles and the mixed levels follow from it, so
// bots agree on them without a message, and both teams have the same ones.
func findTeamIndex(view *match.View) (index int) {
	for slot, player := range view.Players {
		if game.Slot(slot) < view.LocalSlot && player.Present() && player.Team == view.Local.Team {
			index++
		}
	}
	return index
}

// chooseFlagGoal returns the position to run to in capture the flag, or false to fight where it is.
func chooseFlagGoal(view *match.View) (goal game.Vec, found bool) {
	team, enemyTeam := view.Local.Team, view.Local.Team.Opponent()
	if view.Rules.Mode != game.CaptureTheFlag || !view.Map.HasFlags || team == game.NoTeam {
		return game.Vec{}, false
	}
	ownFlag, enemyFlag := view.Flags[team], view.Flags[enemyTeam]
	ownPos, enemyPos := view.FlagPos(team), view.FlagPos(enemyTeam)
	distanceTo := func(pos game.Vec) int32 { return pos.Sub(view.Local.Pos).Length() }
	isCarrier := view.Flags.CarriedBy(view.LocalSlot) != game.NoTeam
	isDefender := findTeamIndex(view)%4 == 2
	recovers := !isCarrier && (isDefender || enemyFlag.IsCarried() || distanceTo(ownPos) < distanceTo(enemyPos))

	switch {
	case ownFlag.IsDropped() && (recovers || distanceTo(ownPos) < detourRadius): // return it
		return ownPos, true
	case isCarrier: // capture, or wait near the base until that is possible
		base := view.Map.FlagBases[team].Center()
		return base, ownFlag.IsAtBase() || distanceTo(base) > guardRadius
	case isDefender || recovers && ownFlag.IsCarried(): // guard it, or chase its carrier
		return ownPos, distanceTo(ownPos) > guardRadius || !view.Map.HasLineOfSight(view.Local.Pos, ownPos)
	case enemyFlag.IsCarried(): // escort the carrier
		return enemyPos, distanceTo(enemyPos) > guardRadius
	}
	return enemyPos, true
}

// followFlagGoal sets the goal for capture the flag, and reports whether there is one.
func (f *Fighter) followFlagGoal(view *match.View) bool {
	goal, found := chooseFlagGoal(view)
	if !found {
		return false
	}
	f.goal, f.followingPath = goal.Tile(), true
	isAttacking := view.Flags[game.Red].IsAtBase() && view.Flags[game.Blue].IsAtBase()
	if pickup, found := f.findUsefulPickup(view, detourRadius); found && isAttacking {
		f.goal = pickup
	}
	return true
}
