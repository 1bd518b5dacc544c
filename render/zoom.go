package render

import (
	"fmt"
	"slices"

	"lagarena/game"
)

// A Zoom is the number of rows that a tile covers. It covers twice as many columns, because a terminal cell is
// about twice as tall as it is wide.
type Zoom int

// The zoom levels. AutoZoom is drawn as Zoom1 until it is resolved.
const (
	AutoZoom Zoom = iota
	Zoom1
	Zoom2
)

// UnmarshalText parses the value of --zoom.
func (z *Zoom) UnmarshalText(text []byte) error {
	index := slices.Index([]string{AutoZoom: "auto", Zoom1: "1", Zoom2: "2"}, string(text))
	if index < 0 {
		return fmt.Errorf("got %q, expected auto, 1 or 2", text)
	}
	*z = Zoom(index)
	return nil
}

// Resolve replaces AutoZoom by Zoom2 if all of m then fits in width by height cells, and otherwise by Zoom1.
func (z Zoom) Resolve(m *game.Map, width, height int) Zoom {
	if z != AutoZoom {
		return z
	}
	mapWidth, mapHeight := Zoom2.MapSize(m)
	if mapWidth <= width && mapHeight <= height {
		return Zoom2
	}
	return Zoom1
}

// MapSize is the size in cells of a viewport that shows all of m, including its boundary.
func (z Zoom) MapSize(m *game.Map) (width, height int) {
	bounds := z.mapBounds(m)
	return bounds.Dx(), bounds.Dy()
}

// TileSize is the size of a tile in cells.
func (z Zoom) TileSize() (columns, rows int) {
	rows = int(max(z, Zoom1))
	return 2 * rows, rows
}

// CellSize is the size of a cell in world coordinates.
func (z Zoom) CellSize() game.Vec {
	columns, rows := z.TileSize()
	return game.Vec{X: game.Unit / int32(columns), Y: game.Unit / int32(rows)}
}

// rowOffset is added to a Y coordinate to put the center of a tile, where players spawn and stop against walls, in
// the middle of a row. On the boundary between two rows, a step down would show two ticks later than a step up.
func (z Zoom) rowOffset() int32 { return (game.Unit - z.CellSize().Y) / 2 }
