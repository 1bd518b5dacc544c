package render

import (
	"image"

	"lagarena/game"
	"lagarena/render/canvas"
)

// At Zoom2 a player is three columns by two rows, with the tag in the cell of its position:
//
//	 Moth      name
//	 ===--     health
//	   oo      the eyes look in the aim direction
//	   M >     tag and aim mark

const healthBarWidth = 5

// eyeGlyphs is indexed by game.Direction.
var eyeGlyphs = [...]string{"o o", " oo", " oo", "o o", "oo ", "oo ", "'' ", "' '", " ''"}

// drawLabel draws the name and the health bar above body.
func (vp Viewport) drawLabel(sprite Sprite, body image.Rectangle) {
	x, y := body.Min.X+1, body.Min.Y
	nameStyle := Bold(sprite.Color)
	if sprite.isLocal() {
		nameStyle = Selected
	}
	vp.DrawText(x-canvas.Width(sprite.Name)/2, y-2, sprite.Name, nameStyle)

	filled := (int(sprite.Health)*healthBarWidth + game.MaxHealth - 1) / game.MaxHealth
	for column := range healthBarWidth {
		glyph, style := byte('='), selectHealthStyle(sprite.Status)
		if column >= filled {
			glyph, style = '.', Faint
		}
		vp.Set(x-healthBarWidth/2+column, y-1, glyph, style)
	}
}

func (vp Viewport) drawLargeBody(sprite Sprite, body image.Rectangle, style canvas.Style) {
	x, y := body.Min.X, body.Min.Y
	vp.DrawText(x, y, eyeGlyphs[sprite.Facing], style)
	vp.DrawText(x, y+1, "   ", style)
	vp.DrawText(x+(3-canvas.Width(sprite.Tag)+1)/2, y+1, sprite.Tag, style)
}
