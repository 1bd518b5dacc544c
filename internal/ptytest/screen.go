package ptytest

import (
	"cmp"
	"image/color"
	"strings"

	"charm.land/cvt"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"lagarena/render/canvas"
)

// Screen is an image of the terminal at one moment: At gives a cell with its style, and String
// the text. It never changes, so it can be kept.
type Screen struct{ canvas.Canvas }

// Contains reports whether the screen shows text.
func (s Screen) Contains(text string) bool { return strings.Contains(s.String(), text) }

// Line is the text of row y, without trailing spaces.
func (s Screen) Line(y int) string {
	w, _ := s.Size()
	return strings.TrimSuffix(s.Sub(0, y, w, 1).String(), "\n")
}

// Find returns the cell where text first starts, in reading order.
func (s Screen) Find(text string) (x, y int, found bool) {
	before, _, found := strings.Cut(s.String(), text)
	if !found {
		return 0, 0, false
	}
	return canvas.Width(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n"), true
}

func captureScreen(terminal *cvt.Emulator) canvas.Canvas {
	w, h := terminal.Width(), terminal.Height()
	screen := canvas.New(w, h)
	for y := range h {
		for x := range w {
			if cell := terminal.CellAt(x, y); cell != nil {
				screen.DrawText(x, y, cell.Content, convertStyle(&cell.Style))
			}
		}
	}
	return screen
}

func convertStyle(s *uv.Style) canvas.Style {
	return canvas.Style{
		Fg: convertColor(s.Fg), Bg: convertColor(s.Bg),
		Bold: s.Attrs&uv.AttrBold != 0, Dim: s.Attrs&uv.AttrFaint != 0,
		Reverse: s.Attrs&uv.AttrReverse != 0, Underline: s.Underline != uv.UnderlineNone,
	}
}

func convertColor(c color.Color) canvas.Color {
	const black = 16 // as 0 is the default
	switch c := c.(type) {
	case nil:
		return 0
	case ansi.BasicColor:
		return cmp.Or(canvas.Color(c), black)
	default:
		return cmp.Or(canvas.Color(ansi.Convert256(c)), black)
	}
}
