package render

import (
	"cmp"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const damageFlashDuration = 150 * time.Millisecond

// A Viewport is a canvas that shows part of a map.
type Viewport struct {
	canvas.Canvas
	Camera
	Map *game.Map
}

// NewViewport returns a viewport on c that is centered on focus, as far as the bounds of m allow.
func NewViewport(c canvas.Canvas, m *game.Map, zoom Zoom, focus game.Vec) Viewport {
	width, height := c.Size()
	x, y := Camera{Zoom: zoom}.Cell(focus)
	camera := Camera{x - width/2, y - height/2, zoom}
	camera.Follow(m, focus, width, height)
	return Viewport{c, camera, m}
}

// DrawView draws a client's view.
func (vp Viewport) DrawView(view *match.View) {
	vp.DrawMap(view.RoundState.TakenPickups)
	vp.DrawEntities(view)
}

// DrawEntities draws the flags, shots and players of view, over a map that is already drawn.
func (vp Viewport) DrawEntities(view *match.View) {
	for _, shot := range view.Shots {
		color := Gold
		if !view.IsLocal(shot.Owner) && int(shot.Owner) < len(view.Players) {
			color = PlayerColor(shot.Owner, view.Players[shot.Owner].Team)
		}
		vp.drawProjectile(&shot.Projectile, view.Now-shot.FinishTime, color)
	}
	vp.drawFlagBases(view)
	sprites := make([]Sprite, 0, game.MaxPlayers) // a constant capacity stays on the stack
	for slot := range game.Slot(len(view.Players)) {
		if view.IsLocal(slot) {
			continue
		}
		sprite := newSprite(slot, view.Players[slot], view.Roster)
		sprite.Damaged = isRecent(view, view.Details[slot].DamageTime, damageFlashDuration)
		sprite.Ally = isAlly(view, sprite.Team)
		sprites = append(sprites, sprite)
	}
	if !view.Spectating {
		sprites = append(sprites, newLocalSprite(view))
	}
	vp.drawBackLayer(sprites)
	vp.drawFlags(view)
	vp.drawBodies(sprites)
}

// DrawServerWorld draws the authoritative state.
func (vp Viewport) DrawServerWorld(world *game.World, roster *match.Roster) {
	vp.DrawMap(world.TakenPickups)
	for slot := range game.Slot(len(world.Players)) {
		player := &world.Players[slot]
		for _, shot := range player.Shots {
			vp.DrawShot(shot, world.Tick, PlayerColor(slot, player.Team))
		}
	}
	for slot := range game.Slot(len(world.Players)) {
		vp.DrawPlayer(slot, world.Players[slot].Snapshot(), roster)
	}
}

// Set draws glyph in a cell. Unless style has a background of its own, the terrain's shows through.
func (vp Viewport) Set(x, y int, glyph byte, style canvas.Style) {
	if style.Bg == Background && !style.Reverse {
		style.Bg = cmp.Or(vp.At(x, y).Style.Bg, Background)
	}
	vp.Canvas.Set(x, y, glyph, style)
}

// drawGlyphs is Set for each character of glyphs, from column x.
func (vp Viewport) drawGlyphs(x, y int, glyphs string, style canvas.Style) {
	for index := range len(glyphs) {
		vp.Set(x+index, y, glyphs[index], style)
	}
}

// DrawMarker draws glyph at a world position.
func (vp Viewport) DrawMarker(pos game.Vec, glyph byte, style canvas.Style) {
	x, y := vp.Cell(pos)
	vp.Set(x, y, glyph, style)
}

// drawParticle is DrawMarker, except that it does not draw over a wall.
func (vp Viewport) drawParticle(pos game.Vec, glyph byte, style canvas.Style) {
	if vp.Map.At(pos.Tile()) != game.Wall {
		vp.DrawMarker(pos, glyph, style)
	}
}

// drawTrail draws a particle in each cell of the segment from start to end, except the cell of start.
func (vp Viewport) drawTrail(start, end game.Vec, glyph byte, style canvas.Style) {
	startX, startY := vp.Cell(start)
	endX, endY := vp.Cell(end)
	cellCount := int64(max(endX-startX, startX-endX, endY-startY, startY-endY))
	// Interpolating between the centers of the end cells leaves no gap.
	origin := vp.Pos(startX, startY)
	line := vp.Pos(endX, endY).Sub(origin)
	for cell := int64(1); cell <= cellCount; cell++ {
		vp.drawParticle(origin.Add(line.Scale(cell, cellCount)), glyph, style)
	}
}

func isAlly(view *match.View, team game.Team) bool {
	return team != game.NoTeam && team == view.Local.Team
}

// isRecent reports whether eventTime is less than maxAge before view.Now. An eventTime of 0 means no event.
func isRecent(view *match.View, eventTime, maxAge time.Duration) bool {
	return eventTime != 0 && view.Now-eventTime < maxAge
}
