package instructor

import (
	"strings"

	"lagarena/render"
	"lagarena/render/canvas"
)

const glyphHeight = 5

// font has every character of an address, IPv6 included, with a space after each.
var font = [1 + glyphHeight]string{
	"0   1   2   3   4   5   6   7   8   9   a   b   c   d   e   f   [  ]  . : ",
	"### ##. ### ### #.# ### ### ### ### ### .#. #.. ... ..# ### ### ## ## . . ",
	"#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.. ... ..# #.. #.. #. .# . # ",
	"#.# .#. ### ### ### ### ### ..# ### ### ### ### ### ### ##. ##. #. .# . . ",
	"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. #. .# . # ",
	"### ### ### ### ..# ### ### ..# ### ### #.# ### ### ### ### #.. ## ## # . ",
}

// glyphRow is one row of a character's dots.
func glyphRow(char rune, y int) string {
	row, _, _ := strings.Cut(font[1+y][max(0, strings.IndexRune(font[0], char)):], " ")
	return row
}

// drawLargeText centers text at the top of c, in the largest glyphs that fit, and returns their height.
func drawLargeText(c canvas.Canvas, text string, color canvas.Color) int {
	w, h := c.Size()
	dotCount := 0
	for _, char := range text {
		dotCount += len(glyphRow(char, 0))
	}
	// A dot is square at two columns to a row. Where that is too wide, the gaps narrow first.
	for dotWidth := 2 * (h / glyphHeight); dotWidth > 0; dotWidth-- {
		for gap := dotWidth; gap >= (dotWidth+1)/2; gap-- {
			if width := dotCount*dotWidth + (len(text)-1)*gap; width <= w {
				return drawGlyphs(c.Sub((w-width)/2, 0, width, h), text, dotWidth, gap, color)
			}
		}
	}
	c.DrawTextCentered(0, text, render.Bold(color))
	return 1
}

func drawGlyphs(c canvas.Canvas, text string, dotWidth, gap int, color canvas.Color) (height int) {
	dotHeight := (dotWidth + 1) / 2
	for y := range glyphHeight {
		x := 0
		for _, char := range text {
			for _, dot := range glyphRow(char, y) {
				if dot == '#' {
					c.Sub(x, y*dotHeight, dotWidth, dotHeight).Fill('#', solidStyle(color))
				}
				x += dotWidth
			}
			x += gap
		}
	}
	return glyphHeight * dotHeight
}
