package render_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
)

// An effectsFixture is three players in an open room. Slot 0 is local.
type effectsFixture struct {
	render.Effects
	view match.View
}

func newEffectsFixture() *effectsFixture {
	room := strings.Repeat(strings.Repeat(".", 38)+"\n", 16) + "S" + strings.Repeat(".", 37)
	view := match.View{Now: time.Second, Map: game.MustParseMap("room", room), Roster: new(match.Roster)}
	f := &effectsFixture{view: view}
	for slot, name := range []string{"Me", "Moth", "Kite"} {
		pos := game.Vec{X: int32(5+12*slot) * game.Unit, Y: 10 * game.Unit}
		player := game.PlayerSnapshot{Pos: pos, Generation: 1, Health: game.MaxHealth}
		f.view.Roster[slot] = match.RosterEntry{Slot: game.Slot(slot), Generation: 1, Name: name}
		f.view.Players = append(f.view.Players, player)
		f.view.Details = append(f.view.Details, match.PlayerDetail{Latest: player})
	}
	f.view.Local.Pose, f.view.Local.Status = f.view.Players[0].Pose, f.view.Players[0].Status
	f.advance(0)
	return f
}

// advance returns the screen after duration.
func (f *effectsFixture) advance(duration time.Duration) string {
	f.view.Now += duration
	f.Observe(&f.view, render.RankPlayers(&f.view))
	viewport := render.Viewport{Canvas: canvas.New(80, 19), Map: f.view.Map}
	viewport.Fill(' ', render.Plain)
	f.Draw(viewport, &f.view, f.view.Local.Pos)
	return viewport.String()
}

func (f *effectsFixture) kill(killer, victim int, after time.Duration) string {
	roster := f.view.Roster
	notice := match.Notice{
		Kind: match.KillNotice, Time: f.view.Now + after, Actor: roster[killer], Target: roster[victim],
	}
	f.view.Feed = append(f.view.Feed, notice)
	f.view.Details[killer].Kills++
	return f.advance(after)
}

func TestBannersFollowKillsStreaksAndTheLead(t *testing.T) {
	f := newEffectsFixture()
	for index, c := range []struct {
		killer, victim       int
		after                time.Duration
		expected, unexpected string
	}{
		{0, 1, time.Second, "You take the lead", "row"},
		{0, 2, 2 * time.Second, "DOUBLE KILL: Kite", "lead"},
		{0, 1, time.Minute, "** KILL: Moth - 3 in a row", "lead"},
		{1, 0, time.Minute, "", "KILL"},
		{1, 2, time.Minute, "", "lead"},
		{1, 2, time.Minute, "", "lead"}, // a tie
		{1, 2, time.Minute, "Moth takes the lead", "KILL"},
		{1, 2, time.Minute, "Moth has 5 in a row", "KILL"},
		{0, 1, time.Minute, "You ended Moth's streak of 5", "in a row"},
	} {
		screen := f.kill(c.killer, c.victim, c.after)
		if !strings.Contains(screen, c.expected) || strings.Contains(screen, c.unexpected) {
			t.Errorf("kill %d: expected %q and no %q in\n%s", index, c.expected, c.unexpected, screen)
		}
	}
}

func TestTeamLeadIsAnnouncedOnlyWhenItChanges(t *testing.T) {
	f := newEffectsFixture()
	f.view.Rules.Mode = game.CaptureTheFlag
	for _, c := range []struct {
		red, blue uint16
		expected  string
	}{{1, 0, "Red takes the lead"}, {1, 1, ""}, {2, 1, ""}, {2, 3, "Blue takes the lead"}} {
		f.view.RoundState.TeamScores = [...]uint16{game.Red: c.red, game.Blue: c.blue}
		if got := strings.TrimSpace(f.advance(time.Minute)); got != c.expected {
			t.Errorf("at %d to %d: got %q, expected %q", c.red, c.blue, got, c.expected)
		}
	}
}

func TestDebrisSpreadsAndEveryEffectEnds(t *testing.T) {
	f := newEffectsFixture()
	f.kill(0, 1, time.Second)
	if screen := f.advance(400 * time.Millisecond); strings.Count(screen, ";") < 8 {
		t.Errorf("expected debris in\n%s", screen)
	}
	if screen := f.advance(2 * time.Second); strings.TrimSpace(screen) != "" {
		t.Errorf("expected nothing in\n%s", screen)
	}
}

func TestLowHealthWarnsOnlyALivingPlayer(t *testing.T) {
	for health, expected := range map[uint8]bool{100: false, 41: false, 40: true, 1: true, 0: false} {
		f := newEffectsFixture()
		f.view.Local.Health = health
		if got := strings.Contains(f.advance(time.Second), "LOW HEALTH"); got != expected {
			t.Errorf("health %d: got %v, expected %v", health, got, expected)
		}
	}
}

func TestOverlayAvoidsTheFocusEverywhere(t *testing.T) {
	for y := range 19 {
		viewport := render.Viewport{Canvas: canvas.New(80, 19)}
		viewport.PlaceOverlay(viewport.Pos(40, y), 50, 5, render.AtBottom).Fill('#', render.Plain)
		if viewport.At(40, y).Rune() == '#' {
			t.Errorf("the overlay covers row %d", y)
		}
	}
}
