package ui

import (
	"strings"
	"time"

	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// A keysScreen edits App.Keymap, and saves each change at once.
type keysScreen struct {
	app         *App
	cursor      Cursor // an index into input.Actions
	awaitingKey bool
	errorText   string
	done        bool
}

// keysPerColumn lays the actions out in two columns.
var keysPerColumn = (len(input.Actions) + 1) / 2

func (a *App) openKeysScreen() { a.Open(&keysScreen{app: a}) }

func (s *keysScreen) Wakeup() <-chan time.Time { return nil }
func (s *keysScreen) Update(time.Time) bool    { return s.done }

func (s *keysScreen) Handle(event terminal.Event) {
	key := event.Shortcut()
	if s.awaitingKey {
		s.captureKey(event)
		return
	}
	s.cursor.Move(key, len(input.Actions))
	switch key {
	case terminal.Left, terminal.Right:
		s.cursor = Cursor((int(s.cursor) + keysPerColumn) % len(input.Actions))
	case terminal.Enter:
		s.awaitingKey, s.errorText = true, ""
	case terminal.Esc:
		s.done = true
	}
	if index := int(key - '1'); index >= 0 && index < len(input.PresetNames) {
		s.app.Keymap = input.Keymap{}
		_ = s.app.Keymap.Set("preset", input.PresetNames[index]) // the name is valid
		s.saveKeymap()
	}
}

func (s *keysScreen) captureKey(event terminal.Event) {
	typed := input.TypedKey(event)
	if event.Kind != terminal.KeyDown || event.Ctrl || event.Alt || typed == 0 {
		return
	}
	s.awaitingKey = false
	if typed == terminal.Esc {
		return
	}
	key, err := input.ParseKey(input.FormatKey(typed))
	if err != nil {
		s.errorText = err.Error()
		return
	}
	s.app.Keymap.Rebind(int(s.cursor), key)
	s.saveKeymap()
}

func (s *keysScreen) saveKeymap() {
	s.errorText, s.app.KeyWarning = "", ""
	if s.app.SaveKeys == nil {
		return
	}
	if err := s.app.SaveKeys(s.app.Keymap.Table()); err != nil {
		s.errorText = err.Error()
	}
}

func (s *keysScreen) Draw(c canvas.Canvas) {
	const columnWidth, keyColumn = 36, 20
	keymap := &s.app.Keymap
	c = Centered(c, MinWidth, MinHeight)
	box := c.Sub(2, 0, MinWidth-4, keysPerColumn+5).DrawBox("Your keys", render.Border)
	writer := render.TextWriter{Canvas: box, X: 3}
	writer.Write("Layout ", render.Plain)
	for index, name := range input.PresetNames {
		style := render.Strong
		if name == keymap.Preset() {
			style = render.Selected
		}
		writer.Write("  "+string(rune('1'+index))+" ", render.Accent).Write(" "+strings.ToUpper(name)+" ", style)
	}
	for index, action := range input.Actions {
		row := box.Sub(1+index/keysPerColumn*columnWidth, 2+index%keysPerColumn, columnWidth, 1)
		label, style := input.FormatKey(keymap.KeyOf(index)), render.Accent
		if keymap.KeyOf(index) == 0 {
			style = render.Bad
		}
		if index == int(s.cursor) {
			row.DrawText(0, 0, ">", render.Accent)
			style = render.Selected
			if s.awaitingKey {
				label = "press a key"
			}
		}
		row.DrawText(2, 0, action.Name, render.Plain)
		row.DrawText(keyColumn, 0, " "+label+" ", style)
	}
	notes := c.Sub(4, keysPerColumn+5, MinWidth-8, 3)
	if s.errorText != "" {
		render.DrawParagraph(notes, 0, render.Capitalize(s.errorText), render.Bad)
	} else {
		notes.DrawText(0, 0, "A key that is in use is swapped. Choosing a layout resets every key.", render.Faint)
	}
	help := "Arrows choose  Enter change  1-3 layout  Esc back"
	if s.awaitingKey {
		help = "Esc cancel"
	}
	render.DrawKeyHelp(c, 4, MinHeight-1, help)
}
