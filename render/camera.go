package render

import (
	"image"

	"lagarena/game"
)

// A Camera converts between world positions and the cells of a viewport.
type Camera struct {
	X, Y int // the map cell that is drawn at the top left
	Zoom Zoom
}

// Cell converts a world position to a cell of the viewport.
func (c Camera) Cell(pos game.Vec) (x, y int) {
	size := c.Zoom.CellSize()
	return game.FloorDiv(pos.X, size.X) - c.X, game.FloorDiv(pos.Y+c.Zoom.rowOffset(), size.Y) - c.Y
}

// Pos converts a cell of the viewport to the world position of its center.
func (c Camera) Pos(x, y int) game.Vec {
	size := c.Zoom.CellSize()
	return game.Vec{X: int32(x+c.X)*size.X + size.X/2, Y: int32(y+c.Y)*size.Y + size.Y/2 - c.Zoom.rowOffset()}
}

// Follow centers m if it fits in width by height cells. Otherwise it scrolls when focus leaves the dead zone,
// which is the middle third: a terminal that scrolls constantly is hard to read.
func (c *Camera) Follow(m *game.Map, focus game.Vec, width, height int) {
	x, y := Camera{Zoom: c.Zoom}.Cell(focus)
	bounds := c.Zoom.mapBounds(m)
	c.X = bounds.Min.X + followAxis(c.X-bounds.Min.X, x-bounds.Min.X, width, bounds.Dx())
	c.Y = bounds.Min.Y + followAxis(c.Y-bounds.Min.Y, y-bounds.Min.Y, height, bounds.Dy())
}

// followAxis returns the new scroll offset along one axis.
func followAxis(offset, focus, viewportSize, mapSize int) int {
	if mapSize <= viewportSize {
		return -(viewportSize - mapSize) / 2
	}
	if focus < offset || focus >= offset+viewportSize { // after a respawn
		offset = focus - viewportSize/2
	}
	margin := viewportSize / 3
	offset = clamp(offset, focus-viewportSize+1+margin, focus-margin)
	return clamp(offset, 0, mapSize-viewportSize)
}

// mapBounds is the rectangle of cells that DrawMap covers. A side of m that is not solid wall takes one more
// tile, where DrawMap shows the wall that the rules put outside the map.
func (z Zoom) mapBounds(m *game.Map) image.Rectangle {
	left, top, right, bottom := 0, 0, m.Width, m.Height
	for y := range m.Height {
		if m.At(game.Tile{X: 0, Y: y}) != game.Wall {
			left = -1
		}
		if m.At(game.Tile{X: m.Width - 1, Y: y}) != game.Wall {
			right = m.Width + 1
		}
	}
	for x := range m.Width {
		if m.At(game.Tile{X: x, Y: 0}) != game.Wall {
			top = -1
		}
		if m.At(game.Tile{X: x, Y: m.Height - 1}) != game.Wall {
			bottom = m.Height + 1
		}
	}
	columns, rows := z.TileSize()
	return image.Rect(left*columns, top*rows, right*columns, bottom*rows)
}

func clamp[T int | int32](value, low, high T) T { return max(low, min(value, high)) }
