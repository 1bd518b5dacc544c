package render

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"lagarena/render/canvas"
)

// A TextWriter draws consecutive pieces of text on row Y, from column X.
type TextWriter struct {
	canvas.Canvas
	X, Y int
}

// Write draws text and advances w.X. It returns w for chaining.
func (w *TextWriter) Write(text string, style canvas.Style) *TextWriter {
	w.X = w.DrawText(w.X, w.Y, text, style)
	return w
}

// DrawKeyHelp draws line, and returns the column after it. Two spaces separate the entries of line,
// and the first word of each is a key.
func DrawKeyHelp(c canvas.Canvas, x, y int, line string) int {
	writer := TextWriter{c, x, y}
	for entry := range strings.SplitSeq(line, "  ") {
		key, description, _ := strings.Cut(entry, " ")
		writer.Write(key, Foreground(Gold)).Write(" "+description+"  ", Faint)
	}
	return writer.X
}

// DrawDialog draws an empty box in the center of c, and returns its interior of width by height cells.
func DrawDialog(c canvas.Canvas, title string, width, height int) canvas.Canvas {
	outerWidth, outerHeight := c.Size()
	frame := c.Sub((outerWidth-width)/2-2, (outerHeight-height)/2-1, width+4, height+2)
	return frame.DrawBox(title, Border).Sub(1, 0, width, height)
}

// DrawParagraph wraps text to the width of c, draws it from row y, and returns the row after it.
func DrawParagraph(c canvas.Canvas, y int, text string, style canvas.Style) int {
	width, _ := c.Size()
	for _, line := range canvas.Wrap(text, width) {
		c.DrawText(0, y, line, style)
		y++
	}
	return y
}

// Capitalize converts the first letter of s to upper case.
func Capitalize(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}

// DrawPanes splits c into three titled boxes, and returns their interiors.
func DrawPanes(c canvas.Canvas, titles [3]string) (panes [3]canvas.Canvas) {
	width, height := c.Size()
	paneWidth := (width - 2) / 3
	for index, title := range titles {
		panes[index] = c.Sub(index*(width-paneWidth)/2, 0, paneWidth, height).DrawBox(title, Border)
	}
	return panes
}

// FormatCountdown formats timeLeft, rounded up, as minutes and seconds.
func FormatCountdown(timeLeft time.Duration) string {
	seconds := (timeLeft + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
