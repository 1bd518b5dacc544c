package instructor

import (
	"cmp"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

// drawOverview shows the whole map: at zoom if that fits, else at Zoom1, and else scaled down.
func drawOverview(c canvas.Canvas, view *match.View, zoom render.Zoom) {
	arenaMap := view.Map
	if arenaMap == nil {
		return
	}
	w, h := c.Size()
	zoom = min(cmp.Or(zoom, render.Zoom2), render.AutoZoom.Resolve(arenaMap, w, h))
	mapWidth, mapHeight := zoom.MapSize(arenaMap)
	if mapWidth <= w && mapHeight <= h {
		render.NewViewport(c, arenaMap, zoom, game.Vec{}).DrawView(view)
		return
	}
	scaledWidth, scaledHeight := render.MinimapSize(arenaMap, w, h)
	scaled := render.Minimap{Canvas: ui.Centered(c, scaledWidth, scaledHeight), Map: arenaMap}
	scaled.DrawTerrain()
	for _, shot := range view.Shots {
		if !shot.Finished {
			scaled.DrawMarker(shot.Pos(), '.', render.Foreground(render.Gold))
		}
	}
	for slot, player := range view.Players {
		if slot := game.Slot(slot); player.Alive() {
			style := render.Block(render.PlayerColor(slot, player.Team))
			scaled.DrawMarker(player.Pos, view.Roster.Lookup(slot, player.Status).Tag[0], style)
		}
	}
}
