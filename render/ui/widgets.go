package ui

import (
	"iter"

	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// FieldStyle is the style of a text field.
var FieldStyle = canvas.Style{Fg: render.White, Bg: render.Surface, Underline: true}

// Centered returns the center of c, at most maxWidth by maxHeight cells.
func Centered(c canvas.Canvas, maxWidth, maxHeight int) canvas.Canvas {
	outerWidth, outerHeight := c.Size()
	width, height := min(maxWidth, outerWidth), min(maxHeight, outerHeight)
	return c.Sub((outerWidth-width)/2, (outerHeight-height)/2, width, height)
}

// A Cursor is the index of the selected item of a list.
type Cursor int

// Move handles Up and Down, wrapping around a list of itemCount items. It reports whether key is one of them.
func (c *Cursor) Move(key terminal.Key, itemCount int) bool {
	step := map[terminal.Key]int{terminal.Up: -1, terminal.Down: 1}[key]
	if step != 0 && itemCount > 0 {
		*c = Cursor((int(*c) + step + itemCount) % itemCount)
	}
	return step != 0
}

// Pick is Move, and also returns the item that key activates: Enter the selected one, a digit the one with that number.
func (c *Cursor) Pick(key terminal.Key, itemCount int) (index int, activated bool) {
	c.Move(key, itemCount)
	if key >= '1' && key <= '9' && int(key-'1') < itemCount {
		*c = Cursor(key - '1')
		return int(*c), true
	}
	return int(*c), key == terminal.Enter && int(*c) < itemCount
}

// visibleRows yields the index and the row of each item that area shows, scrolled to include the selected one.
func (c *Cursor) visibleRows(area canvas.Canvas, itemCount int) iter.Seq2[int, canvas.Canvas] {
	width, rowCount := area.Size()
	first := max(0, int(*c)-rowCount+1)
	return func(yield func(int, canvas.Canvas) bool) {
		for index := first; index < min(itemCount, first+rowCount); index++ {
			if !yield(index, area.Sub(0, index-first, width, 1)) {
				return
			}
		}
	}
}

// drawPointer marks the row of a list if it is selected, and returns the style for its text.
func drawPointer(row canvas.Canvas, selected bool) canvas.Style {
	if !selected {
		return render.Plain
	}
	row.DrawText(0, 0, ">", render.Accent)
	return render.Accent
}

// DrawMenuItem draws item index of a menu on row y.
func DrawMenuItem(c canvas.Canvas, y, index int, label string, selected bool) {
	style := render.Strong
	if selected {
		style = render.Selected
		c.DrawText(0, y, ">", render.Accent)
	}
	if index < 9 {
		c.Set(2, y, byte('1'+index), render.Accent)
	}
	c.DrawText(4, y, " "+label+" ", style)
}
