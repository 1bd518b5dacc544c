package render_test

import (
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
)

func TestKillCamShowsACarriedFlagInEveryPane(t *testing.T) {
	arenaMap := game.MustParseMap("flags", strings.Repeat("............\n", 5)+"R....S.....B\n")
	views := make([]match.View, 2*render.KillCamTicks)
	for tick := range views {
		view := &views[tick]
		view.Tick, view.RenderTime = game.Tick(tick), game.TimeOf(game.Tick(tick))
		view.Map, view.Roster, view.Rules.Mode = arenaMap, new(match.Roster), game.CaptureTheFlag
		view.Flags[game.Red] = game.Flag{Event: game.FlagTaken, Player: 1}
		view.LastDeath = game.DeathInfo{Tick: render.KillCamTicks + 1, Killer: 1}
		for x := range 2 {
			player := game.PlayerSnapshot{Pos: game.Tile{X: 2 + 4*x, Y: 3}.Center(), Generation: 1, Health: 100}
			view.Players = append(view.Players, player)
		}
		view.Details = make([]match.PlayerDetail, 2)
	}
	c := canvas.New(120, 23)
	render.NewRecordedKillCam(views, views).Draw(c, 0)
	if got := strings.Count(c.String(), "|RED>"); got != 3 {
		t.Errorf("got the flag %d times, expected 3:\n%s", got, c)
	}
}
