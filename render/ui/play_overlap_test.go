package ui

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

func newOfflinePlayScreen() *playScreen {
	screen := &playScreen{app: new(App), controls: input.New(false)}
	screen.controls.Keymap = &screen.app.Keymap
	screen.view = match.View{Map: game.FindMap("crossfire"), Roster: new(match.Roster)}
	return screen
}

func (s *playScreen) pressKey(key terminal.Key) {
	s.Handle(terminal.Event{Kind: terminal.KeyDown, Key: key})
}

func (s *playScreen) contains(text string) bool {
	c := canvas.New(MinWidth, MinHeight)
	s.Draw(c)
	return strings.Contains(c.String(), text)
}

func TestReboundKeyOpensAndClosesTheResults(t *testing.T) {
	screen := newOfflinePlayScreen()
	if err := screen.app.Keymap.Set("results", "g"); err != nil {
		t.Fatal(err)
	}
	screen.pressKey(terminal.Tab)
	if !screen.contains("g results") {
		t.Error("the help under the scoreboard does not name the rebound key")
	}
	for index, key := range []terminal.Key{'g', 'b', 'g'} {
		screen.pressKey(key)
		if got, expected := screen.dialog != nil, index < 2; got != expected {
			t.Errorf("after key %d, open = %v, expected %v", index, got, expected)
		}
	}
}

func TestNewModalClosesAFullWindowDialog(t *testing.T) {
	screen := newOfflinePlayScreen()
	screen.pressKey('h')
	screen.applyOverrides(PlayOverrides{DrawModal: func(c canvas.Canvas) { c.DrawText(0, 0, "A question", FieldStyle) }})
	if !screen.contains("A question") {
		t.Error("the chat history hides the modal")
	}
}

func TestControlsCardIsHiddenWhilePlayIsStopped(t *testing.T) {
	screen := newOfflinePlayScreen()
	screen.card = &controlsCard{endTime: time.Second}
	for _, phase := range []game.Phase{game.Playing, game.Paused, game.RoundOver} {
		screen.view.RoundState.Phase = phase
		if got, expected := screen.contains("left fires"), phase == game.Playing; got != expected {
			t.Errorf("in phase %d, visible = %v, expected %v", phase, got, expected)
		}
	}
}

func TestOnlyTheHostIsToldHowToResume(t *testing.T) {
	for _, server := range []*realtime.Server{nil, new(realtime.Server)} {
		screen := newOfflinePlayScreen()
		screen.server, screen.view.RoundState.Phase = server, game.Paused
		screen.applyOverrides(PlayOverrides{})
		if banner := screen.overrides.PauseBanner; strings.Contains(banner, "To resume") != (server != nil) {
			t.Errorf("hosting = %v, banner = %q", server != nil, banner)
		}
	}
}
