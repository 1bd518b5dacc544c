package ui

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

func TestDeathBannerNeverCoversLocalPlayer(t *testing.T) {
	view := &match.View{Map: game.FindMap("crossfire"), Roster: new(match.Roster)}
	view.Local.Generation = 1
	for y := 1; y < view.Map.Height-1; y++ {
		view.Local.Pos = game.Tile{X: 20, Y: y}.Center()
		text := RenderPlayScreen(view, PlayOverrides{})
		if strings.Count(text, "@") != 1 || !strings.Contains(text, "got you") {
			t.Errorf("row %d:\n%s", y, text)
		}
	}
}

func TestHostPauseEndsLatchedMovement(t *testing.T) {
	screen := &playScreen{app: new(App), controls: input.New(false)}
	screen.Handle(terminal.Event{Kind: terminal.KeyDown, Key: 'd'})
	for _, step := range []struct {
		phase     game.Phase
		expectedX int
	}{{game.Playing, 1}, {game.Paused, 0}} {
		screen.view.RoundState.Phase = step.phase
		screen.applyOverrides(PlayOverrides{})
		if got := screen.controls.Intent(time.Now()).MoveX; got != step.expectedX {
			t.Errorf("in phase %d MoveX is %d, expected %d", step.phase, got, step.expectedX)
		}
	}
}

func TestFollowedSlotWrapsAroundAndFallsBackToLeader(t *testing.T) {
	ranks := []render.Rank{{Slot: 4}, {Slot: 1}, {Slot: 7}}
	for _, c := range []struct {
		current, expected game.Slot
		step              int
	}{{1, 1, 0}, {7, 4, 1}, {4, 7, -1}, {9, 4, 0}} {
		if got := selectFollowedSlot(ranks, c.current, c.step); got != c.expected {
			t.Errorf("%+v: got slot %d", c, got)
		}
	}
}
