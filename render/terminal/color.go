package terminal

import (
	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"

	"lagarena/render/canvas"
)

// convertStyle returns the nearest style for a terminal with colorCount colors. Visible text stays visible.
func convertStyle(style canvas.Style, colorCount int) tcell.Style {
	foreground, background := convertColor(style.Fg, colorCount), convertColor(style.Bg, colorCount)
	if colorCount == 8 && isDark(style.Bg) {
		background = tcell.ColorBlack // the other 7 would outshine the players
	}
	if foreground.Valid() && foreground == background && style.Fg != style.Bg {
		foreground = tcell.ColorSilver
		if background == tcell.ColorSilver || background == tcell.ColorWhite {
			foreground = tcell.ColorBlack
		}
	}
	return tcell.StyleDefault.Foreground(foreground).Background(background).
		Bold(style.Bold).Dim(style.Dim).Reverse(style.Reverse).Underline(style.Underline)
}

func isDark(color canvas.Color) bool {
	const maxDarkLevel = 135
	red, green, blue := tcell.PaletteColor(int(color)).RGB()
	return color != 0 && max(red, green, blue) <= maxDarkLevel
}

func convertColor(color canvas.Color, colorCount int) tcell.Color {
	switch {
	case color == 0 || colorCount == 0:
		return tcell.ColorDefault
	case colorCount == 16:
		return tcell.PaletteColor(int(ansi.Convert16(ansi.IndexedColor(color))))
	case colorCount == 8:
		return quantizeByHue(tcell.PaletteColor(int(color)))
	}
	return tcell.PaletteColor(int(color))
}

// quantizeByHue maps color to one of the 8 basic colors. Hue identifies players and terrain, and the nearest
// color by distance loses it, since all 8 are dark.
func quantizeByHue(color tcell.Color) tcell.Color {
	const maxGrayChroma, maxBlackLevel = 40, 80
	red, green, blue := color.RGB()
	low, high := min(red, green, blue), max(red, green, blue)
	if high <= maxBlackLevel {
		return tcell.ColorBlack
	}
	if high-low <= maxGrayChroma {
		return tcell.ColorSilver
	}
	index := 0 // has one bit for each channel
	for bit, level := range [...]int32{red, green, blue} {
		if level > low+(high-low)*3/5 {
			index |= 1 << bit
		}
	}
	if tcell.PaletteColor(index) == tcell.ColorNavy {
		return tcell.ColorTeal // xterm's blue is unreadable on black
	}
	return tcell.PaletteColor(index)
}
