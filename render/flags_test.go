package render_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/internal/golden"
	"lagarena/render"
	"lagarena/render/canvas"
)

func TestFlagRunMatchesGoldenFile(t *testing.T) {
	m := newBrawl(t, 4, game.CaptureTheFlag)
	view := m.Clients[0].View()
	for view.Flags.CarriedBy(view.LocalSlot) == game.NoTeam {
		if m.Now > 2*time.Minute {
			t.Fatal("the client never took a flag")
		}
		m.Run(game.TickInterval)
	}
	m.Run(300 * time.Millisecond)
	golden.Check(t, "flag-run", drawScreen(view, false).String())

	row := canvas.New(80, 1)
	render.Viewport{Canvas: row}.DrawObjective(view)
	if !strings.Contains(row.String(), "You have the flag") {
		t.Errorf("the carrier's objective is %q", row.String())
	}
}

func TestCaptureTheFlagScreenHasOneAtSignAndLocatesFlags(t *testing.T) {
	m := newBrawl(t, 18, game.CaptureTheFlag) // on a map that is larger than the screen
	m.Run(2 * time.Second)
	const frameCount = 300
	redFlag, blueFlag := regexp.MustCompile(`\|RE|ED>`), regexp.MustCompile(`\|BL|UE>`)
	locatedCount := 0
	for range frameCount {
		m.Run(100 * time.Millisecond)
		text := drawScreen(m.Clients[0].View(), false).String()
		requireASCIIWithOneAtSign(t, text)
		if redFlag.MatchString(text) && blueFlag.MatchString(text) {
			locatedCount++
		}
	}
	if locatedCount < frameCount*9/10 { // a player's body may be drawn over a flag
		t.Errorf("%d of %d frames show both flags", locatedCount, frameCount)
	}
}

func TestRadarShowsBothFlags(t *testing.T) {
	view := &match.View{Map: game.FindMap("foundry"), Rules: game.Rules{Mode: game.CaptureTheFlag}}
	radar := canvas.New(24, 10)
	render.Viewport{Canvas: canvas.New(80, 19), Map: view.Map}.DrawRadar(radar, view, game.Vec{})
	if text := radar.String(); !strings.Contains(text, "R") || !strings.Contains(text, "B") {
		t.Errorf("expected R and B in\n%s", text)
	}
}
