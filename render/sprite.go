package render

import (
	"image"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	localPlayerTag  = "@"
	localPlayerName = " YOU "
	dashTrailLength = 3 // in ticks of movement
	lowHealth       = game.MaxHealth * 4 / 10
)

// aimGlyphs is indexed by game.Direction. No shot uses these characters. The cell of the mark shows a diagonal.
const aimGlyphs = " >>v<<<^>"

// A Sprite is a player's state and appearance.
type Sprite struct {
	game.PlayerSnapshot
	Tag, Name     string
	Color         canvas.Color
	Damaged, Ally bool
}

func newSprite(slot game.Slot, player game.PlayerSnapshot, roster *match.Roster) Sprite {
	entry := roster.Lookup(slot, player.Status)
	return Sprite{PlayerSnapshot: player, Tag: entry.Tag, Name: entry.Name, Color: PlayerColor(slot, player.Team)}
}

func newLocalSprite(view *match.View) Sprite {
	return Sprite{
		Pose:    view.Local.Pose,
		Status:  view.Local.Status,
		Tag:     localPlayerTag,
		Name:    localPlayerName,
		Color:   Gold,
		Damaged: isRecent(view, view.DamageTime, damageFlashDuration),
	}
}

func (s Sprite) isLocal() bool { return s.Tag == localPlayerTag }

// DrawPlayer draws player with the tag and color of slot.
func (vp Viewport) DrawPlayer(slot game.Slot, player game.PlayerSnapshot, roster *match.Roster) {
	vp.DrawSprite(newSprite(slot, player, roster))
}

// DrawSprite draws players in two layers, so that no corpse, label or mark hides a living player. In each layer the
// last sprite is on top.
func (vp Viewport) DrawSprite(sprites ...Sprite) {
	vp.drawBackLayer(sprites)
	vp.drawBodies(sprites)
}

func (vp Viewport) drawBackLayer(sprites []Sprite) {
	for _, sprite := range sprites {
		if sprite.Present() && !sprite.Alive() && !sprite.isLocal() {
			vp.drawCorpse(sprite)
		}
	}
	for _, sprite := range sprites {
		if sprite.Alive() {
			vp.drawDecorations(sprite)
		}
	}
}

func (vp Viewport) drawBodies(sprites []Sprite) {
	for _, sprite := range sprites {
		if sprite.Alive() {
			vp.drawBody(sprite)
		} else if sprite.Present() && sprite.isLocal() {
			vp.drawCorpse(sprite)
		}
	}
}

// SpriteBounds is the rectangle of cells that the body of a player at pos covers, if its tag is one character.
func (vp Viewport) SpriteBounds(pos game.Vec) image.Rectangle {
	x, y := vp.Cell(pos)
	if vp.Zoom != Zoom2 {
		return image.Rect(x, y, x+1, y+1)
	}
	// A player collides as a point, so the body is shifted off an obstacle beside or below it.
	for _, side := range [...]int{-1, 1} {
		if vp.Map.At(pos.Add(game.Vec{X: int32(side) * vp.Zoom.CellSize().X}).Tile()) != game.Floor {
			x -= side
		}
	}
	if vp.Map.At(pos.Add(game.Vec{Y: vp.Zoom.rowOffset()}).Tile()) != game.Floor {
		y--
	}
	return image.Rect(x-1, y-1, x+2, y+1)
}

func (vp Viewport) drawBody(sprite Sprite) {
	style := Block(sprite.Color)
	if sprite.Damaged {
		style = Block(White)
	} else if sprite.Ally && vp.Zoom != Zoom2 {
		style = Bold(sprite.Color)
	}
	body := vp.SpriteBounds(sprite.Pos)
	if vp.Zoom == Zoom2 {
		vp.drawLargeBody(sprite, body, style)
	} else {
		vp.DrawText(body.Min.X, body.Min.Y, sprite.Tag, style)
	}
}

// drawDecorations draws all of a living player but the body. Brackets show its status, so that no information
// depends on color.
func (vp Viewport) drawDecorations(sprite Sprite) {
	if !sprite.Vel.Within(2 * game.RunSpeed) {
		tail := sprite.Pos.Sub(sprite.Vel.Scale(dashTrailLength, 1))
		vp.drawTrail(sprite.Pos, tail, ':', Foreground(sprite.Color))
	}
	body := vp.SpriteBounds(sprite.Pos)
	body.Max.X = max(body.Max.X, body.Min.X+canvas.Width(sprite.Tag))
	if vp.Zoom == Zoom2 {
		vp.drawLabel(sprite, body)
	}

	isWide := sprite.isLocal() && vp.Zoom != Zoom2 // three cells of color stand out among players of one
	brackets, style := "", Bold(sprite.Color)
	if isWide {
		brackets, style = "  ", Block(sprite.Color)
	}
	switch {
	case sprite.Damaged:
		brackets, style = "**", Bad
	case sprite.Ally:
		brackets = "{}"
	case sprite.SpawnProtected:
		brackets = "()"
	}
	for y := body.Min.Y; y < body.Max.Y && brackets != ""; y++ {
		vp.Set(body.Min.X-1, y, brackets[0], style)
		vp.Set(body.Max.X, y, brackets[1], style)
	}
	vp.drawAim(sprite, body, isWide)
}

// drawAim marks the aim direction in a cell that touches body. isWide continues the local player's block of color.
func (vp Viewport) drawAim(sprite Sprite, body image.Rectangle, isWide bool) {
	if sprite.Facing == game.NoDirection {
		return
	}
	signs := sprite.Facing.Signs()
	x := [...]int{body.Min.X - 1, (body.Min.X + body.Max.X - 1) / 2, body.Max.X}[signs.X+1]
	y := [...]int{body.Min.Y - 1, body.Max.Y - 1, body.Max.Y}[signs.Y+1]
	style := Bold(sprite.Color)
	if isWide && signs.Y == 0 {
		style = Block(sprite.Color)
	} else if sprite.Weapon != game.Bolt {
		style = Bold(weaponColors[sprite.Weapon])
	}
	vp.Set(x, y, aimGlyphs[sprite.Facing], style)
}

func (vp Viewport) drawCorpse(sprite Sprite) {
	x, y := vp.Cell(sprite.Pos)
	if sprite.Damaged {
		columns, rows := vp.Zoom.TileSize()
		for direction := game.East; direction <= game.NorthEast; direction++ {
			offset := direction.Signs()
			vp.Set(x+columns*offset.X, y+rows*offset.Y, lineGlyph(direction), Bold(sprite.Color))
		}
	}
	switch {
	case sprite.isLocal():
		vp.drawGlyphs(x-1, y, "x"+localPlayerTag+"x", Foreground(Red))
	case vp.Zoom == Zoom2:
		vp.drawGlyphs(x-1, y, "x_x", Foreground(sprite.Color))
	default:
		vp.Set(x, y, 'x', Foreground(sprite.Color))
	}
}

// DrawLocator points at the local player while they have spawn protection, which is when they must find themselves.
// At Zoom2 their label does that. Call it before DrawEntities.
func (vp Viewport) DrawLocator(view *match.View) {
	if vp.Zoom == Zoom2 || view.Spectating || !view.Local.Alive() || !view.Local.SpawnProtected {
		return
	}
	x, y := vp.Cell(view.Local.Pos)
	labelY := y - 2
	if labelY < 0 {
		labelY = y + 2
	}
	vp.DrawText(x-2, labelY, localPlayerName, Selected)
}
