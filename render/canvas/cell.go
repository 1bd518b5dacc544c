package canvas

import "unicode/utf8"

// Color is an index into the xterm palette of 256, so a plain constant will do. Zero stands for
// the terminal's own color; black is 16.
type Color uint8

// Style is how a cell looks. The zero value is the terminal's plain text.
type Style struct {
	Fg, Bg                        Color
	Bold, Dim, Reverse, Underline bool
}

// Cell is one column of one row. The grapheme is stored inline, so that a grid holds no pointers
// and is cleared, copied and compared as plain memory.
type Cell struct {
	Style    Style
	width    uint8
	size     uint8
	grapheme [16]byte
}

// Width is 1, or 2 for a wide grapheme, or 0 for the cell that a wide grapheme's right half covers.
func (c Cell) Width() int { return int(c.width) }

// Rune is the cell's grapheme without its combining marks.
func (c Cell) Rune() rune {
	r, _ := utf8.DecodeRune(c.grapheme[:c.size])
	return r
}

// AppendTo appends the cell's grapheme, in UTF-8, to b.
func (c Cell) AppendTo(b []byte) []byte { return append(b, c.grapheme[:c.size]...) }

func isPrintable(ch byte) bool { return ' ' <= ch && ch <= '~' }

func newASCIICell(ch byte, style Style) Cell {
	if !isPrintable(ch) {
		ch = '?'
	}
	return Cell{Style: style, width: 1, size: 1, grapheme: [16]byte{ch}}
}

func newGraphemeCell(grapheme string, width int, style Style) Cell {
	cell := Cell{Style: style, width: uint8(width)}
	if len(grapheme) > len(cell.grapheme) {
		_, size := utf8.DecodeRuneInString(grapheme)
		grapheme = grapheme[:size]
	}
	cell.size = uint8(copy(cell.grapheme[:], grapheme))
	return cell
}
