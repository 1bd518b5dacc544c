package bot

import (
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/match"
)

func TestFlagGoalFollowsRoleAndFlagState(t *testing.T) {
	m := game.MustParseMap("test", "SR"+strings.Repeat(".", 37)+"BS")
	posAt := func(x int) game.Vec { return game.Tile{X: x}.Center() }
	const attacker, teammate, defender, enemy = 0, 1, 2, 3 // slots; the first three are Red
	const redBaseX, blueBaseX, teammateX, enemyX, dropX = 1, 39, 32, 12, 8
	carriedBy := func(slot game.Slot) game.Flag { return game.Flag{Event: game.FlagTaken, Player: slot} }
	dropped := game.Flag{Event: game.FlagDropped, DropPos: posAt(dropX)}

	for _, c := range []struct {
		name         string
		slot         game.Slot
		x            int
		own, enemies game.Flag
		expectedX    int // 0 for no goal
	}{
		{name: "attacker runs to the enemy flag", slot: attacker, x: 5, expectedX: blueBaseX},
		{name: "defender runs to its base", slot: defender, x: 20, expectedX: redBaseX},
		{name: "defender at its base fights", slot: defender, x: 3},
		{name: "defender chases the carrier", slot: defender, x: 3, own: carriedBy(enemy), expectedX: enemyX},
		{name: "near attacker returns the flag", slot: attacker, x: 20, own: dropped, expectedX: dropX},
		{name: "far attacker continues", slot: attacker, x: 30, own: dropped, expectedX: blueBaseX},
		{name: "carrier runs to its base", slot: attacker, x: 30, enemies: carriedBy(attacker), expectedX: redBaseX},
		{name: "carrier waits for its flag", slot: attacker, x: 3, own: carriedBy(enemy), enemies: carriedBy(attacker)},
		{name: "attacker escorts the carrier", slot: attacker, x: 20, enemies: carriedBy(teammate),
			expectedX: teammateX},
	} {
		view := match.View{Map: m, LocalSlot: c.slot, Flags: game.Flags{game.Red: c.own, game.Blue: c.enemies}}
		view.Rules.Mode = game.CaptureTheFlag
		view.Local.Team, view.Local.Pos = game.Red, posAt(c.x)
		view.Players = []game.PlayerSnapshot{
			attacker: {Generation: 1, Team: game.Red},
			teammate: {Generation: 1, Team: game.Red, Pos: posAt(teammateX)},
			defender: {Generation: 1, Team: game.Red},
			enemy:    {Generation: 1, Team: game.Blue, Pos: posAt(enemyX)},
		}
		goal, found := chooseFlagGoal(&view)
		if found != (c.expectedX != 0) || found && goal != posAt(c.expectedX) {
			t.Errorf("%s: goal %v, %v; expected x=%d", c.name, goal.Tile(), found, c.expectedX)
		}
	}
}
