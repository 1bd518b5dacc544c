package render

import (
	"lagarena/game"
	"lagarena/render/canvas"
)

// At Zoom2 the light comes from the top left. A wall is brickwork with a darker front, and casts a shadow:
//
//	_|___|__      top
//	___|___|.     front, where the tile below is not a wall
//	 ........     shadow, a background color only

var (
	wallTopStyle   = canvas.Style{Fg: 103, Bg: Slate}
	wallFrontStyle = canvas.Style{Fg: Slate, Bg: 237}
	waterStyle     = canvas.Style{Fg: 32, Bg: 17}
	floorColors    = [...]canvas.Color{234, 235} // a checkerboard, which makes speed and scrolling visible
)

// TerrainStyles are the styles of wall and water at Zoom1.
var TerrainStyles = [...]canvas.Style{game.Wall: {Fg: 59, Bg: Slate}, game.Water: waterStyle}

const shadowColor canvas.Color = 232

// DrawMap draws the terrain, and the pickups whose bits are clear in takenPickups.
func (vp Viewport) DrawMap(takenPickups uint64) {
	width, height := vp.Size()
	columns, rows := vp.Zoom.TileSize()
	firstX, lastX := max(vp.X/columns-1, -1), min((vp.X+width)/columns, vp.Map.Width)
	firstY, lastY := max(vp.Y/rows-1, -1), min((vp.Y+height)/rows, vp.Map.Height)
	for y := firstY; y <= lastY; y++ {
		for x := firstX; x <= lastX; x++ {
			tile := game.Tile{X: x, Y: y}
			if vp.Zoom == Zoom2 || vp.Map.At(tile) != game.Floor { // at zoom 1, most tiles are blank
				vp.drawTile(vp.Sub(x*columns-vp.X, y*rows-vp.Y, columns, rows), tile)
			}
		}
	}
	for index, pickup := range vp.Map.Pickups {
		if takenPickups>>index&1 == 0 {
			vp.drawPickup(pickup)
		}
	}
}

// drawTile draws the terrain of tile on c. Outside the map that is wall, drawn only where the map has none of its own.
func (vp Viewport) drawTile(c canvas.Canvas, tile game.Tile) {
	terrain := vp.Map.At(tile)
	nearestInside := game.Tile{X: clamp(tile.X, 0, vp.Map.Width-1), Y: clamp(tile.Y, 0, vp.Map.Height-1)}
	isWall := func(side game.Direction) bool { return vp.Map.At(tile.Add(side.Signs())) == game.Wall }
	switch {
	case tile != nearestInside && vp.Map.At(nearestInside) == game.Wall:
	case vp.Zoom != Zoom2:
		c.Fill(byte(terrain), TerrainStyles[terrain])
	case terrain == game.Wall:
		bottomStyle := wallFrontStyle
		if isWall(game.South) && tile.Y < vp.Map.Height-1 {
			bottomStyle = wallTopStyle
		}
		c.DrawText(0, 0, "_|__", wallTopStyle)
		c.DrawText(0, 1, "___|", bottomStyle)
	case terrain == game.Water:
		c.DrawText(0, 0, "~~  ", waterStyle)
		c.DrawText(0, 1, "  ~~", waterStyle)
	default:
		c.Fill(' ', canvas.Style{Fg: Silver, Bg: floorColors[(tile.X/2+tile.Y/2)%2]})
		if isWall(game.West) {
			c.Sub(0, 0, 1, 2).Fill(' ', canvas.Style{Fg: Silver, Bg: shadowColor})
		}
	}
}

func (vp Viewport) drawPickup(pickup game.Pickup) {
	x, y := vp.Cell(pickup.Center())
	if vp.Zoom != Zoom2 {
		DrawItem(vp.Canvas, x-1, y, pickup.Item)
		return
	}
	name, color := describeItem(pickup.Item)
	symbol := byte(pickup.Item)
	vp.drawGlyphs(x-2, y-1, string([]byte{'[', symbol, symbol, ']'}), Bold(color))
	vp.drawGlyphs(x-len(name)/2, y, name, Foreground(color))
}

// DrawItem draws a pickup's three characters.
func DrawItem(c canvas.Canvas, x, y int, item game.Item) {
	_, color := describeItem(item)
	c.Set(x, y, '[', Foreground(color))
	c.Set(x+1, y, byte(item), Bold(color))
	c.Set(x+2, y, ']', Foreground(color))
}

func describeItem(item game.Item) (name string, color canvas.Color) {
	weapon, isWeapon := item.Weapon()
	if isWeapon {
		return weapon.String(), weaponColors[weapon]
	}
	return "health", Green
}
