package render

import (
	"cmp"
	"image"
	"slices"
	"sort"

	"lagarena/game"
	"lagarena/game/match"
)

// maxEdgeMarkers keeps the edges of a small window visible.
const maxEdgeMarkers = 4

// DrawEdgeMarkers marks the direction of the enemies outside the viewport that are nearest to focus. Call it before
// DrawEntities, so that it hides no player or shot.
func (vp Viewport) DrawEdgeMarkers(view *match.View, focus game.Vec) {
	width, height := vp.Size()
	offscreen := make([]Sprite, 0, game.MaxPlayers) // a constant capacity stays on the stack
	for slot, player := range view.Players {
		isVisible := image.Pt(vp.Cell(player.Pos)).In(image.Rect(0, 0, width, height))
		if player.Alive() && !isAlly(view, player.Team) && !isVisible && !view.IsLocal(game.Slot(slot)) {
			offscreen = append(offscreen, newSprite(game.Slot(slot), player, view.Roster))
		}
	}
	slices.SortStableFunc(offscreen, func(a, b Sprite) int {
		return cmp.Compare(a.Pos.Sub(focus).LengthSquared(), b.Pos.Sub(focus).LengthSquared())
	})
	var markers []image.Rectangle
	for _, sprite := range offscreen {
		bounds := vp.findIndicatorBounds(sprite, focus)
		if len(markers) < maxEdgeMarkers && !slices.ContainsFunc(markers, bounds.Overlaps) {
			markers = append(markers, bounds)
			vp.drawOffscreenIndicator(sprite, focus)
		}
	}
}

// drawOffscreenIndicator does nothing if sprite is visible. Otherwise it draws the tag between arrows at
// the edge of the viewport, on the line from sprite to anchor.
func (vp Viewport) drawOffscreenIndicator(sprite Sprite, anchor game.Vec) {
	width, height := vp.Size()
	cell := image.Pt(vp.Cell(sprite.Pos))
	if !sprite.Present() || cell.In(image.Rect(0, 0, width-len(sprite.Tag)+1, height)) {
		return
	}
	arrow := "v"
	switch {
	case cell.X < 0:
		arrow = "<"
	case cell.X > width-len(sprite.Tag):
		arrow = ">"
	case cell.Y < 0:
		arrow = "^"
	}
	start := vp.findIndicatorBounds(sprite, anchor).Min
	writer := TextWriter{vp.Canvas, start.X, start.Y}
	writer.Write(arrow, Bold(sprite.Color)).Write(sprite.Tag, Block(sprite.Color)).Write(arrow, Bold(sprite.Color))
}

// findIndicatorBounds returns the cells that drawOffscreenIndicator covers.
func (vp Viewport) findIndicatorBounds(sprite Sprite, anchor game.Vec) image.Rectangle {
	const stepCount = 256
	width, height := vp.Size()
	allowed := image.Rect(1, 0, width-len(sprite.Tag), height) // leaves room for the arrows
	findCell := func(step int) image.Point {
		return image.Pt(vp.Cell(sprite.Pos.Add(anchor.Sub(sprite.Pos).Scale(int64(step), stepCount))))
	}
	// With the anchor inside it, the line enters the rectangle once and stays, so a binary search finds where.
	target := allowed.Union(image.Rect(0, 0, 1, 1).Add(findCell(stepCount)))
	cell := findCell(sort.Search(stepCount, func(step int) bool { return findCell(step).In(target) }))
	x, y := clamp(cell.X, 1, allowed.Max.X-1), clamp(cell.Y, 0, height-1)
	return image.Rect(x-1, y, x+len(sprite.Tag)+1, y+1)
}
