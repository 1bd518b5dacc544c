package render

import (
	"math"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	debrisDuration = 750 * time.Millisecond
	debrisCount    = 24
	debrisRadius   = 3.5 * game.Unit // of the fastest piece, at the end
	// debrisGlyphs go from new to old. No shot uses them, so debris never looks dangerous.
	debrisGlyphs = "&&;;,"
)

// Effects adds the feedback that has no effect on play: debris, banners and the warning of low health.
type Effects struct {
	announcer announcer
	bursts    []burst
	lastFrame time.Duration // view.Now at the last Observe
	lastScore int           // the sum of all kills then
}

// A burst is the debris of one death.
type burst struct {
	origin game.Vec
	color  canvas.Color
	time   time.Duration
}

// Observe takes each frame. With no ranks, lead changes are not announced.
func (e *Effects) Observe(view *match.View, ranks []Rank) {
	isFirstFrame := e.lastFrame == 0
	score := 0
	for _, detail := range view.Details {
		score += int(detail.Kills)
	}
	if view.RoundState.Phase == game.RoundOver || score == 0 && e.lastScore > 0 {
		e.announcer = announcer{}
	}
	for index := range view.Feed {
		if notice := &view.Feed[index]; notice.Kind == match.KillNotice && notice.Time > e.lastFrame {
			e.announcer.observeKill(view, notice)
			e.addBurst(view, notice.Target.Slot)
		}
	}
	if view.RoundState.Phase == game.Playing {
		e.announcer.observeLead(view, ranks, !isFirstFrame)
	}
	e.bursts = slices.DeleteFunc(e.bursts, func(b burst) bool { return !isRecent(view, b.time, debrisDuration) })
	e.lastFrame, e.lastScore = view.Now, score
}

func (e *Effects) addBurst(view *match.View, slot game.Slot) {
	switch {
	case view.IsLocal(slot):
		e.bursts = append(e.bursts, burst{view.Local.Pos, Gold, view.Now})
	case int(slot) < len(view.Players):
		player := view.Players[slot]
		e.bursts = append(e.bursts, burst{player.Pos, PlayerColor(slot, player.Team), view.Now})
	}
}

// Draw goes between the map and the entities, so that no effect hides a player or a shot.
func (e *Effects) Draw(vp Viewport, view *match.View, focus game.Vec) {
	for _, b := range e.bursts {
		vp.drawBurst(b, view.Now)
	}
	if !view.Spectating && view.Local.Alive() && view.Local.Health <= lowHealth {
		vp.drawLowHealthFrame()
	}
	e.announcer.draw(vp, view, focus)
}

func (vp Viewport) drawBurst(b burst, now time.Duration) {
	progress := float64(now-b.time) / float64(debrisDuration)
	if progress >= 1 {
		return
	}
	glyph := debrisGlyphs[int(progress*float64(len(debrisGlyphs)))]
	style := Bold(b.color)
	if progress < 0.15 {
		style = Bold(White)
	}
	travel := 1 - (1-progress)*(1-progress) // it slows down
	for piece := range debrisCount {
		// Steps of the golden angle spread any number of pieces evenly. The time varies the pattern.
		angle := float64(piece)*2.39996 + b.time.Seconds()
		distance := debrisRadius * travel * float64(piece+debrisCount/2) / (debrisCount * 1.5)
		pos := b.origin.Add(game.Vec{X: int32(distance * math.Cos(angle)), Y: int32(distance * math.Sin(angle))})
		if vp.Map.HasLineOfSight(b.origin, pos) {
			vp.drawParticle(pos, glyph, style)
		}
	}
}

// drawLowHealthFrame turns the viewport's edge red, and keeps its glyphs. It does not flash.
func (vp Viewport) drawLowHealthFrame() {
	width, height := vp.Size()
	for y := range height {
		for x := range width {
			if y == 0 || y == height-1 || x < 2 || x >= width-2 {
				vp.Canvas.Set(x, y, byte(vp.At(x, y).Rune()), Block(Red)) // terrain is ASCII
			}
		}
	}
	for _, y := range [...]int{0, height - 1} {
		vp.DrawTextCentered(y, "  LOW HEALTH  ", Bad)
	}
}
