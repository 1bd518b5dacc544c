package render

import (
	"lagarena/game"
	"lagarena/render/canvas"
)

// Indexes of the xterm 256-color palette. No information is conveyed by color alone.
const (
	Background canvas.Color = 233 // every screen fills with it, so the terminal's theme has no effect
	Surface    canvas.Color = 236
	Slate      canvas.Color = 60
	Gray       canvas.Color = 245
	Silver     canvas.Color = 252
	White      canvas.Color = 231
	Gold       canvas.Color = 226 // 220 would be red in a terminal of 16 colors
	Orange     canvas.Color = 208
	Red        canvas.Color = 203
	Pink       canvas.Color = 213
	Green      canvas.Color = 83
	Cyan       canvas.Color = 51
	Blue       canvas.Color = 75
)

// Text styles.
var (
	Plain    = Foreground(Silver)
	Faint    = Foreground(Gray)
	Strong   = Bold(White)
	Accent   = Bold(Gold)
	Good     = Bold(Green)
	Bad      = Bold(Red)
	Border   = Foreground(103)
	Selected = Block(Gold)
)

// Foreground is the style of text in color c.
func Foreground(c canvas.Color) canvas.Style { return canvas.Style{Fg: c, Bg: Background} }

// Bold is Foreground in bold.
func Bold(c canvas.Color) canvas.Style { return canvas.Style{Fg: c, Bg: Background, Bold: true} }

// Block is Bold in reverse video, which a monochrome terminal also shows.
func Block(c canvas.Color) canvas.Style {
	return canvas.Style{Fg: c, Bg: Background, Bold: true, Reverse: true}
}

var (
	// Yellow is reserved for the local player, so none of these is yellow, even when reduced to 8 colors.
	playerColors = [...]canvas.Color{87, 213, 77, 203, 141, 50, 197, 111, 218, 42, 171, 153}
	weaponColors = [game.WeaponCount]canvas.Color{
		game.Bolt: Silver, game.Rail: Cyan, game.Disc: Pink, game.Rocket: Orange,
	}
)

// PlayerColor is the color of team, or of slot if team is game.NoTeam.
func PlayerColor(slot game.Slot, team game.Team) canvas.Color {
	return [...]canvas.Color{playerColors[int(slot)%len(playerColors)], Red, Blue}[team]
}
