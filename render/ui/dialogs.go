package ui

import (
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// A Dialog is a modal box: it receives all keys, while the screen behind it keeps updating.
type Dialog interface {
	// HandleKey reports whether the dialog closes.
	HandleKey(key terminal.Key) (done bool)
	Draw(canvas.Canvas)
}

// DispatchKey gives key, unless it is 0, to the dialog in *active, which becomes nil if that closes. *active is
// already nil during the call, so a menu's action may store another dialog in it.
func DispatchKey(active *Dialog, key terminal.Key) {
	dialog := *active
	*active = nil
	if key == 0 || !dialog.HandleKey(key) {
		*active = dialog
	}
}

// An InfoDialog is a Dialog that only draws. Any key closes it.
type InfoDialog func(canvas.Canvas)

// HandleKey closes the dialog.
func (InfoDialog) HandleKey(terminal.Key) bool { return true }

// Draw calls d.
func (d InfoDialog) Draw(c canvas.Canvas) { d(c) }

// A MenuDialog is a Dialog with a list of actions.
type MenuDialog struct {
	Title  string
	Items  []MenuItem
	cursor Cursor
}

// A MenuItem is a row of a MenuDialog.
type MenuItem struct {
	Label  string
	Action func()
}

// HandleKey moves the cursor, activates an item or closes the menu.
func (d *MenuDialog) HandleKey(key terminal.Key) bool {
	index, activated := d.cursor.Pick(key, len(d.Items))
	if activated {
		d.Items[index].Action()
	}
	return activated || key == terminal.Esc
}

// Draw draws the menu in the center of c.
func (d *MenuDialog) Draw(c canvas.Canvas) {
	rowCount, width := min(len(d.Items), 12), 40
	for _, item := range d.Items {
		width = max(width, canvas.Width(item.Label)+6)
	}
	box := render.DrawDialog(c, d.Title, width, rowCount+2)
	for index, row := range d.cursor.visibleRows(box.Sub(0, 1, width, rowCount), len(d.Items)) {
		DrawMenuItem(row, 0, index, d.Items[index].Label, index == int(d.cursor))
	}
}

// drawMessage draws text, wrapped to width columns, in a dialog in the center of c.
func drawMessage(c canvas.Canvas, title, text string, width int, style canvas.Style) {
	box := render.DrawDialog(c, title, width, len(canvas.Wrap(text, width)))
	render.DrawParagraph(box, 0, text, style)
}

// DrawKeyList draws rows in a dialog in the center of c, and returns a canvas of footerHeight rows below them.
func DrawKeyList(c canvas.Canvas, rows []input.HelpRow, footerHeight int) canvas.Canvas {
	const width = MinWidth - 4
	box := render.DrawDialog(c, "Keys", width, len(rows)+footerHeight)
	column := 0
	for y, row := range rows {
		column = max(column, box.DrawText(0, y, row.Keys, render.Foreground(render.Gold))+3)
	}
	for y, row := range rows {
		box.DrawText(column, y, row.Description, render.Plain)
	}
	return box.Sub(0, len(rows), width, footerHeight)
}
