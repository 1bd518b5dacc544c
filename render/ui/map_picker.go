package ui

import (
	"fmt"
	"slices"

	"lagarena/game"
	"lagarena/game/hosting"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// A mapPicker is a Dialog that edits the map rotation of settings.
type mapPicker struct {
	settings *hosting.Settings
	maps     []*game.Map
	cursor   Cursor
}

func (p *mapPicker) HandleKey(key terminal.Key) bool {
	p.cursor.Move(key, len(p.maps))
	if key == ' ' {
		p.settings.ToggleMap(p.maps[p.cursor])
	}
	return key == terminal.Enter || key == terminal.Esc
}

func (p *mapPicker) Draw(c canvas.Canvas) {
	const rowCount = 11
	box := render.DrawDialog(c, "Map rotation", matchPanelWidth, rowCount+3)
	box.DrawText(2, 0, "turn  map                size     spawns", render.Faint)
	for index, row := range p.cursor.visibleRows(box.Sub(0, 1, matchPanelWidth, rowCount), len(p.maps)) {
		m := p.maps[index]
		style := drawPointer(row, index == int(p.cursor))
		if turnIndex := slices.Index(p.settings.Maps, m); turnIndex >= 0 {
			row.DrawText(2, 0, fmt.Sprintf("[%d]", turnIndex+1), render.Good)
		} else {
			row.DrawText(2, 0, "[ ]", render.Faint)
		}
		row.DrawText(8, 0, hosting.FormatMapName(m), style)
		row.DrawText(27, 0, fmt.Sprintf("%-9s%d", fmt.Sprintf("%dx%d", m.Width, m.Height), len(m.Spawns)), style)
	}
	render.DrawKeyHelp(box, 0, rowCount+2, "Space add or remove  Up/Down choose  Enter done")
}
