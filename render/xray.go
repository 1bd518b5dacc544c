package render

import (
	"fmt"
	"strings"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/netcode"
	"lagarena/render/canvas"
)

// DrawXray draws the netcode's debug overlay: each remote player's newest snapshot, the predicted position
// after each pending input, and the local player's authoritative position. Call it between DrawMap and DrawEntities.
func (vp Viewport) DrawXray(view *match.View) {
	for slot := range game.Slot(len(view.Details)) {
		newest := view.Details[slot].Latest
		if newest.Alive() && !view.IsLocal(slot) {
			tag := strings.ToLower(view.Roster.Lookup(slot, newest.Status).Tag)
			vp.DrawMarker(newest.Pos, tag[0], snapshotMarkerStyle(PlayerColor(slot, newest.Team)))
		}
	}
	if view.Local.Alive() {
		for _, pos := range view.Local.Pending {
			vp.DrawMarker(pos, '.', Accent)
		}
		vp.DrawMarker(view.Local.ServerPos, 'o', Block(Green))
	}
}

// DrawXrayLegend explains the markers of DrawXray on one row.
func DrawXrayLegend(c canvas.Canvas) {
	c.Fill(' ', Plain)
	writer := TextWriter{Canvas: c}
	writer.Write("o", Block(Green)).Write(" authoritative state  ", Plain)
	writer.Write("...", Accent).Write(" pending inputs  ", Plain)
	writer.Write("m", snapshotMarkerStyle(Cyan)).Write(" newest snapshot  ", Plain)
	writer.Write("M", Block(Cyan)).Write(" interpolated", Plain)
}

// DrawSendRates shows the packet rates in force, at the bottom right of c.
func DrawSendRates(c canvas.Canvas, rates netcode.SendRates) {
	width, height := c.Size()
	text := fmt.Sprintf(" inputs %d/s  snapshots %d/s ", rates.Input, rates.Snapshot)
	c.DrawTextRight(width, height-1, text, Bold(Cyan))
}

func snapshotMarkerStyle(color canvas.Color) canvas.Style {
	return canvas.Style{Fg: color, Bg: Background, Underline: true}
}
