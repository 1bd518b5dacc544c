package input

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// maxBytesPerColumn bounds a run of combining marks, which have no width.
const maxBytesPerColumn = 16

// TextField is one line of text being edited.
type TextField struct {
	maxColumns    int
	before, after string // on either side of the cursor
}

// NewTextField returns a field that holds at most maxColumns columns, with the cursor after text.
func NewTextField(text string, maxColumns int) *TextField {
	f := &TextField{maxColumns: maxColumns}
	f.insertText(text)
	return f
}

// Text is what the field holds.
func (f *TextField) Text() string { return f.before + f.after }

// Handle edits the text, and reports whether the event was for a field. Enter, Esc, Tab, Up and
// Down are not.
func (f *TextField) Handle(e terminal.Event) (used bool) {
	switch {
	case e.Kind == terminal.Paste:
		f.insertText(strings.Join(strings.Fields(e.Text), " "))
	case e.Kind != terminal.KeyDown && e.Kind != terminal.KeyRepeat:
		return false
	case e.Text != "":
		f.insertText(e.Text)
	case e.Ctrl || e.Alt:
		return f.handleModifiedKey(e.Key)
	default:
		return f.handleEditKey(e.Key)
	}
	return true
}

// Draw fills the first row of c. With the focus it shows the cursor, scrolling to keep it in view.
func (f *TextField) Draw(c canvas.Canvas, style canvas.Style, focused bool) {
	w, _ := c.Size()
	c.Sub(0, 0, w, 1).Fill(' ', style)
	if !focused {
		c.DrawText(c.DrawText(0, 0, f.before, style), 0, f.after, style)
		return
	}
	atCursor, rest := cutFirstGrapheme(f.after)
	if atCursor == "" {
		atCursor = " "
	}
	cursor := style
	cursor.Reverse = !style.Reverse
	x := min(0, w-canvas.Width(f.before)-canvas.Width(atCursor))
	x = c.DrawText(x, 0, f.before, style)
	x = c.DrawText(x, 0, atCursor, cursor)
	c.DrawText(x, 0, rest, style)
}

func (f *TextField) handleEditKey(key terminal.Key) bool {
	head, previous := cutLastGrapheme(f.before)
	next, tail := cutFirstGrapheme(f.after)
	switch key {
	case terminal.Left:
		f.before, f.after = head, previous+f.after
	case terminal.Right:
		f.before, f.after = f.before+next, tail
	case terminal.Home:
		f.before, f.after = "", f.Text()
	case terminal.End:
		f.before, f.after = f.Text(), ""
	case terminal.Backspace:
		f.before = head
	case terminal.Delete:
		f.after = tail
	default:
		return false
	}
	return true
}

// handleModifiedKey implements readline's Ctrl and Alt bindings.
func (f *TextField) handleModifiedKey(key terminal.Key) bool {
	switch key {
	case 'a':
		return f.handleEditKey(terminal.Home)
	case 'e':
		return f.handleEditKey(terminal.End)
	case 'h': // what some terminals send for Backspace
		return f.handleEditKey(terminal.Backspace)
	case 'u':
		f.before = ""
	case 'k':
		f.after = ""
	case 'w', terminal.Backspace:
		f.before = f.before[:strings.LastIndexByte(strings.TrimRight(f.before, " "), ' ')+1]
	default:
		return f.handleEditKey(key)
	}
	return true
}

// insertText adds as much of text as fits.
func (f *TextField) insertText(text string) {
	for text != "" {
		var grapheme string
		grapheme, text = cutFirstGrapheme(text)
		extended := f.before + strings.Map(keepGraphic, grapheme)
		whole := extended + f.after
		if canvas.Width(whole) > f.maxColumns || len(whole) > f.maxColumns*maxBytesPerColumn {
			return
		}
		f.before = extended
	}
}

func keepGraphic(r rune) rune {
	if !unicode.IsGraphic(r) {
		return -1
	}
	return r
}

func cutFirstGrapheme(s string) (grapheme, rest string) {
	grapheme, rest, _, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return grapheme, rest
}

func cutLastGrapheme(s string) (rest, grapheme string) {
	for tail := s; tail != ""; {
		grapheme, tail = cutFirstGrapheme(tail)
	}
	return s[:len(s)-len(grapheme)], grapheme
}
