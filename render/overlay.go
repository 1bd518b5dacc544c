package render

import (
	"lagarena/game"
	"lagarena/render/canvas"
)

// An Edge is the top or the bottom of a viewport.
type Edge bool

// The edges.
const (
	AtTop    Edge = false
	AtBottom Edge = true
)

// PlaceOverlay returns an area of width by height cells, centered along the preferred edge. If a player at focus would
// be in or next to it, the area is at the opposite edge.
func (vp Viewport) PlaceOverlay(focus game.Vec, width, height int, preferred Edge) canvas.Canvas {
	const clearance = 3 // cells, enough for a label
	viewportWidth, viewportHeight := vp.Size()
	left := (viewportWidth - width) / 2
	top, opposite := 1, viewportHeight-1-height
	if preferred == AtBottom {
		top, opposite = opposite, top
	}
	x, y := vp.Cell(focus)
	if x >= left-2*clearance && x < left+width+2*clearance && y >= top-clearance && y < top+height+clearance {
		top = opposite
	}
	return vp.Sub(left, top, width, height)
}
