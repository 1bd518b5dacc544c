package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// DrawText draws s from x onward and returns the x after it. Control characters have no width.
func (c Canvas) DrawText(x, y int, s string, style Style) int {
	for s != "" {
		grapheme, rest, width := cutGrapheme(s)
		if len(grapheme) == 1 && width == 1 { // fast path for ASCII
			c.setASCII(x, y, grapheme[0], style)
		} else if width > 0 {
			c.putCell(x, y, newGraphemeCell(grapheme, width, style))
		}
		x, s = x+width, rest
	}
	return x
}

// DrawTextRight draws s so that it ends just before x, and returns the x where it starts.
func (c Canvas) DrawTextRight(x, y int, s string, style Style) int {
	x -= Width(s)
	c.DrawText(x, y, s, style)
	return x
}

// DrawTextCentered draws s in the middle of row y and returns the x after it. Longer text is truncated.
func (c Canvas) DrawTextCentered(y int, s string, style Style) int {
	return c.DrawText(max(c.area.Dx()-Width(s), 0)/2, y, s, style)
}

// Width is the number of columns that DrawText uses for s.
func Width(s string) int {
	total := 0
	for s != "" {
		_, rest, width := cutGrapheme(s)
		total, s = total+width, rest
	}
	return total
}

// Cut splits s after the last whole grapheme that fits in width columns.
func Cut(s string, width int) (fits, rest string) {
	for rest = s; rest != ""; {
		_, next, graphemeWidth := cutGrapheme(rest)
		width -= graphemeWidth
		if width < 0 {
			break
		}
		rest = next
	}
	return s[:len(s)-len(rest)], rest
}

// Wrap breaks text into lines of at most width columns (two at the least, which any grapheme fits):
// at its newlines, then at spaces, and inside a word only where that is longer than a line.
func Wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		rest := strings.TrimRight(paragraph, " \r\n")
		for more := true; more; more = rest != "" {
			line, after := Cut(rest, max(width, 2))
			if space := strings.LastIndexByte(line, ' '); space > 0 && after != "" && after[0] != ' ' {
				line = line[:space]
			}
			rest = strings.TrimLeft(rest[len(line):], " ")
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	return lines
}

// putCell draws a cell. Of a wide grapheme that the edge cuts, the visible half is a blank.
func (c *Canvas) putCell(x, y int, cell Cell) {
	i, first := c.index(x, y)
	_, last := c.index(x+cell.Width()-1, y)
	if !first || !last {
		c.Sub(x, y, cell.Width(), 1).Fill(' ', cell.Style)
		return
	}
	cells := c.prepareCells(i, cell.Width())
	cells[len(cells)-1] = Cell{Style: cell.Style}
	cells[0] = cell
}

// cutGrapheme splits off the first grapheme cluster. Its width is 0 if it must not be drawn.
func cutGrapheme(s string) (grapheme, rest string, width int) {
	if isPrintable(s[0]) && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return s[:1], s[1:], 1
	}
	grapheme, rest, width, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	if !utf8.ValidString(grapheme) {
		return "?", rest, 1
	}
	if base, _ := utf8.DecodeRuneInString(grapheme); !unicode.IsGraphic(base) {
		return grapheme, rest, 0
	}
	return grapheme, rest, min(width, 2)
}
