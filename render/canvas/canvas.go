package canvas

import (
	"bytes"
	"image"
	"slices"
)

// Canvas views a rectangle of a grid, with (0, 0) at its top left. Copies share the grid.
// Drawing is clipped to the rectangle.
type Canvas struct {
	cells  []Cell
	stride int
	area   image.Rectangle // where the view lies on the grid
	clip   image.Rectangle // the part of area that every enclosing view shows too
}

// New returns a blank grid.
func New(w, h int) Canvas {
	area := image.Rect(0, 0, max(w, 0), max(h, 0))
	c := Canvas{cells: make([]Cell, area.Dx()*area.Dy()), stride: area.Dx(), area: area, clip: area}
	c.Clear()
	return c
}

// Size is the view's width and height in cells.
func (c Canvas) Size() (w, h int) { return c.area.Dx(), c.area.Dy() }

// Sub returns a view of part of c. It keeps its size and origin even where it extends beyond c.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	c.area = image.Rect(0, 0, max(w, 0), max(h, 0)).Add(c.area.Min).Add(image.Pt(x, y))
	c.clip = c.clip.Intersect(c.area)
	return c
}

// Clear blanks the view.
func (c Canvas) Clear() { c.Fill(' ', Style{}) }

// Fill sets every cell of the view to an ASCII character.
func (c Canvas) Fill(ch byte, style Style) {
	cell := newASCIICell(ch, style)
	var first []Cell
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		row := c.prepareCells(y*c.stride+c.clip.Min.X, c.clip.Dx())
		if first == nil {
			first = row
			for x := range first {
				first[x] = cell
			}
		}
		copy(row, first)
	}
}

// Set draws an ASCII character. Any other byte shows as '?'.
func (c Canvas) Set(x, y int, ch byte, style Style) { c.setASCII(x, y, ch, style) }

func (c *Canvas) setASCII(x, y int, ch byte, style Style) {
	if i, ok := c.index(x, y); ok {
		c.prepareCells(i, 1)[0] = newASCIICell(ch, style)
	}
}

// At returns a cell, or a blank outside the view.
func (c Canvas) At(x, y int) Cell {
	if i, ok := c.index(x, y); ok {
		return c.cells[i]
	}
	return newASCIICell(' ', Style{})
}

// Row returns the visible cells of a row, for reading only.
func (c Canvas) Row(y int) []Cell {
	i, ok := c.index(c.clip.Min.X-c.area.Min.X, y)
	if !ok {
		return nil
	}
	return c.cells[i : i+c.clip.Dx()]
}

// CopyFrom makes c a separate grid with the size and content of another whole grid, reusing its
// memory, and reports whether that changed anything.
func (c *Canvas) CopyFrom(grid Canvas) bool {
	if c.area == grid.area && slices.Equal(c.cells, grid.cells) {
		return false
	}
	grid.cells = append(c.cells[:0], grid.cells...)
	*c = grid
	return true
}

// DrawBox draws an ASCII frame along the view's edge, with a title in its top side, blanks the
// inside and returns a view of it.
func (c Canvas) DrawBox(title string, style Style) Canvas {
	w, h := c.Size()
	c.Fill('+', style)
	c.Sub(1, 0, w-2, h).Fill('-', style)
	c.Sub(0, 1, w, h-2).Fill('|', style)
	if title != "" {
		top := c.Sub(2, 0, w-4, 1)
		top.Set(0, 0, ' ', style)
		top.Set(top.DrawText(1, 0, title, style), 0, ' ', style)
	}
	inside := c.Sub(1, 1, w-2, h-2)
	inside.Fill(' ', style)
	return inside
}

// String returns the view's text, a line for each row, without trailing spaces.
func (c Canvas) String() string {
	var text []byte
	for y := range c.area.Dy() {
		for _, cell := range c.Row(y) {
			text = cell.AppendTo(text)
		}
		text = append(bytes.TrimRight(text, " "), '\n')
	}
	return string(text)
}

func (c *Canvas) index(x, y int) (int, bool) {
	at := c.area.Min.Add(image.Pt(x, y))
	return at.Y*c.stride + at.X, at.In(c.clip)
}

// prepareCells returns n cells of one row to overwrite, and blanks the outer half of any wide grapheme
// that straddles either end.
func (c *Canvas) prepareCells(i, n int) []Cell {
	if c.cells[i].width == 0 && i > 0 && c.cells[i-1].width == 2 {
		c.cells[i-1] = newASCIICell(' ', c.cells[i-1].Style)
	}
	if c.cells[i+n-1].width == 2 {
		c.cells[i+n] = newASCIICell(' ', c.cells[i+n].Style)
	}
	return c.cells[i : i+n]
}
