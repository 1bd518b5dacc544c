package render

import (
	"image"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const maxRadarRows = 8

// A Minimap is a canvas that shows a whole map, scaled down.
type Minimap struct {
	canvas.Canvas
	Map *game.Map
}

// MinimapSize is the largest size within width by height cells that has the proportions of m.
func MinimapSize(m *game.Map, width, height int) (scaledWidth, scaledHeight int) {
	return max(1, min(width, 2*m.Width*height/m.Height)), max(1, min(height, (m.Height*width+m.Width)/(2*m.Width)))
}

// Cell converts a world position to a cell of the minimap.
func (m Minimap) Cell(pos game.Vec) (x, y int) {
	width, height := m.Size()
	return int(pos.X) * width / (m.Map.Width * game.Unit), int(pos.Y) * height / (m.Map.Height * game.Unit)
}

// DrawMarker draws glyph at a world position.
func (m Minimap) DrawMarker(pos game.Vec, glyph byte, style canvas.Style) {
	x, y := m.Cell(pos)
	m.Set(x, y, glyph, style)
}

// DrawTerrain gives a cell the wall or water of any tile in it, so that no thin wall is lost. Walls are drawn last.
func (m Minimap) DrawTerrain() {
	for _, terrain := range []game.Terrain{game.Water, game.Wall} {
		for y := range m.Map.Height {
			for column := range 2 * m.Map.Width {
				if pos := (Camera{}).Pos(column, y); m.Map.At(pos.Tile()) == terrain {
					m.DrawMarker(pos, byte(terrain), TerrainStyles[terrain])
				}
			}
		}
	}
}

// DrawRadar draws at the top of c a minimap of the players, the flags, focus and the part of the map that vp shows.
// It returns the number of rows that it covers.
func (vp Viewport) DrawRadar(c canvas.Canvas, view *match.View, focus game.Vec) int {
	width, height := vp.Size()
	radarWidth, _ := c.Size()
	columns, rows := MinimapSize(vp.Map, radarWidth-2, maxRadarRows)
	radar := Minimap{c.Sub((radarWidth-columns-2)/2, 0, columns+2, rows+2).DrawBox("", Border), vp.Map}

	visible := image.Rectangle{
		Min: image.Pt(radar.Cell(vp.Pos(0, 0))),
		Max: image.Pt(radar.Cell(vp.Pos(width-1, height-1))).Add(image.Pt(1, 1)),
	}
	radar.Sub(visible.Min.X, visible.Min.Y, visible.Dx(), visible.Dy()).Fill('.', canvas.Style{Fg: Slate, Bg: Surface})
	for slot, player := range view.Players {
		if player.Alive() && !view.IsLocal(game.Slot(slot)) {
			radar.DrawMarker(player.Pos, 'o', Bold(PlayerColor(game.Slot(slot), player.Team)))
		}
	}
	for _, team := range listFlagTeams(view) {
		radar.DrawMarker(view.FlagPos(team), team.FlagSymbol(), Block(PlayerColor(0, team)))
	}
	radar.DrawMarker(focus, '+', Selected)
	return rows + 2
}
