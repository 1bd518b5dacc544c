package ui

import (
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

type scrollPage struct {
	name string
	draw func(canvas.Canvas, *render.Scroll)
}

// A scrollDialog shows one of several tables that may be longer than the window.
type scrollDialog struct {
	pages      []scrollPage
	downStep   render.Scroll // -1 if the table scrolls from its last row
	shortcut   terminal.Key  // the default key of the action that opens and closes it
	showsPings bool

	pageIndex int
	scroll    render.Scroll
}

func (d *scrollDialog) HandleKey(key terminal.Key) bool {
	const pageRows = 10
	switch key {
	case terminal.Down:
		d.scroll += d.downStep
	case terminal.Up:
		d.scroll -= d.downStep
	case terminal.PageDown:
		d.scroll += pageRows * d.downStep
	case terminal.PageUp:
		d.scroll -= pageRows * d.downStep
	case terminal.Right, terminal.Tab:
		d.pageIndex, d.scroll = (d.pageIndex+1)%len(d.pages), 0
	case terminal.Left:
		d.pageIndex, d.scroll = (d.pageIndex+len(d.pages)-1)%len(d.pages), 0
	}
	return key == terminal.Esc || key == terminal.Enter
}

func (d *scrollDialog) Draw(c canvas.Canvas) {
	width, height := c.Size()
	c.Fill(' ', render.Plain)
	d.pages[d.pageIndex].draw(c.Sub(0, 0, width, height-1), &d.scroll)
	help := "Up/Down scroll  Esc back to the game"
	if len(d.pages) > 1 {
		help = "Right " + d.pages[(d.pageIndex+1)%len(d.pages)].name + "  " + help
	}
	render.DrawKeyHelp(c, (width-len(help))/2, height-1, help)
}
