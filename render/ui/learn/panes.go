package learn

import (
	"fmt"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

// overlays selects the markers in the clients' panes.
type overlays struct{ pending, newest bool }

func (p *playback) draw(c canvas.Canvas, show overlays) {
	f := p.Frame()
	w, _ := c.Size()
	paneRows := countPaneRows(w)
	newViewport := func(pane canvas.Canvas) render.Viewport {
		return render.Viewport{Canvas: pane, Zoom: selectPaneZoom(w), Map: lab.Map}
	}
	titles := [3]string{formatPaneTitle(f, lab.A), "SERVER authoritative", formatPaneTitle(f, lab.B)}
	panes := render.DrawPanes(c.Sub(0, 0, w, paneRows), titles)
	drawServerPane(newViewport(panes[1]), f)
	for side, pane := range [...]canvas.Canvas{panes[0], panes[2]} {
		view := f.Clients[side].View
		switch {
		case view.Closed:
			render.DrawParagraph(pane, 2, "The server timed out this client.", render.Bad)
		case view.Map == nil:
			render.DrawParagraph(pane, 2, "No snapshot has arrived yet.", render.Bad)
		case p.stepper != nil && p.stepper.Side == lab.Side(side):
			p.stepper.drawClientPane(newViewport(pane), view)
		default:
			drawClientPane(newViewport(pane), view, show)
		}
		if show.newest && view.Map != nil && !view.Settings.NoInterpolation {
			width, _ := pane.Size()
			drawSnapshotBuffer(c.Sub(2+side*(w-width-2), paneRows-1, width-2, 1), view.BufferedTime)
		}
	}
	drawLanes(c.Sub(0, paneRows, w, 2), f)
	p.drawLegend(c.Sub(0, paneRows+2, w, 1), show)
}

// drawSnapshotBuffer draws one mark for each tick that the snapshot buffer holds beyond the render time.
func drawSnapshotBuffer(c canvas.Canvas, bufferedTime time.Duration) {
	writer := render.TextWriter{Canvas: c}
	writer.Write(" buffer ", render.Faint)
	if bufferedTime <= 0 {
		writer.Write("STARVED ", render.Bad)
	} else {
		tickCount := min(ui.MinWidth, 1+int((bufferedTime-1)/game.TickInterval))
		writer.Write(strings.Repeat("=", tickCount)+" ", render.Foreground(render.Green))
	}
}

func formatPaneTitle(f *lab.Frame, side lab.Side) string {
	if f.Manual[side] {
		return side.String() + " sees (you drive)"
	}
	return side.String() + " sees (script)"
}

func drawClientPane(viewport render.Viewport, view match.View, show overlays) {
	marked := view
	if !show.pending || view.Settings.NoPrediction {
		marked.Local = match.LocalView{}
	}
	if !show.newest {
		marked.Details = nil
	}
	viewport.DrawMap(0)
	viewport.DrawXray(&marked)
	viewport.DrawEntities(&view)
}

// drawServerPane draws the authoritative state and, while a shot is visible, its rewound target.
func drawServerPane(viewport render.Viewport, f *lab.Frame) {
	roster := f.Clients[lab.A].View.Roster
	viewport.DrawServerWorld(&f.World, roster)
	if e := f.LastEvent; e.Kind == lab.ShotFired && e.Lag.Rewind > 0 && f.Tick-e.Tick < game.ShotLingerTicks {
		target := game.Slot(e.Side.Other())
		viewport.DrawMarker(e.TargetPos, formatMarkerLetter(e.Side.Other())[0], render.Block(render.Green))
		viewport.DrawPlayer(target, f.World.PlayerSnapshot(target), roster)
	}
}

func formatMarkerLetter(side lab.Side) string { return strings.ToLower(side.String()) }

func (p *playback) drawLegend(c canvas.Canvas, show overlays) {
	writer := render.TextWriter{Canvas: c}
	writeEntry := func(mark string, style canvas.Style, description string) {
		writer.Write(mark, style).Write(" "+description+"  ", render.Faint)
	}
	writeEntry("@", render.Block(render.Gold), "self")
	if show.pending {
		writeEntry("o", render.Block(render.Green), "authoritative state")
		writeEntry("...", render.Accent, "pending")
	}
	if p.stepper != nil {
		writeEntry("?", render.Block(render.Orange), "predicted for the ack")
		return
	}
	if show.newest {
		style := render.Foreground(render.PlayerColor(game.Slot(p.side.Other()), game.NoTeam))
		style.Underline = true
		writeEntry(formatMarkerLetter(p.side.Other()), style, "newest snapshot")
	}
	writeEntry("x", render.Bad, "lost packet")
}

// statusText describes a pause or slow motion. It is empty at normal speed.
func (p *playback) statusText() string {
	switch {
	case p.stepper != nil:
		return fmt.Sprintf("PAUSED, step %d of %d", p.stepper.step+1, p.stepper.stepCount())
	case p.paused && p.TicksBehind() > 0:
		return fmt.Sprintf("PAUSED, %d back", p.TicksBehind())
	case p.paused:
		return "PAUSED"
	case p.slowdown > 1:
		return "SLOW " + p.speedText()
	}
	return ""
}

func (p *playback) speedText() string {
	if p.slowdown == 1 {
		return "1x"
	}
	return fmt.Sprintf("1/%dx", p.slowdown)
}

// drawDivider draws a horizontal line with a title on row y.
func drawDivider(c canvas.Canvas, y int, title string) {
	w, _ := c.Size()
	c.Sub(0, y, w, 1).Fill('-', render.Border)
	c.DrawText(2, y, " "+title+" ", render.Strong)
}
