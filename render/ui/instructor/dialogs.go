package instructor

import (
	"fmt"

	"lagarena/game/classroom"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// A settingsDialog shows both groups' settings panels, and edits those of everyone or of one group.
type settingsDialog struct {
	display *classroom.Display
	group   classroom.Group
	panel   render.SettingsPanel
	apply   func(classroom.Group, match.Settings)
}

func newSettingsDialog(display *classroom.Display, apply func(classroom.Group, match.Settings)) *settingsDialog {
	d := &settingsDialog{display: display, apply: apply}
	if groups := display.GroupSettings; groups != nil && groups[classroom.A] != groups[classroom.B] {
		d.group = classroom.A
	}
	return d
}

// settings are those being changed. A change for everyone starts from A's.
func (d *settingsDialog) settings() match.Settings {
	return d.display.GroupSettings[max(d.group, classroom.A)]
}

// arrowAliases maps the arrow keys to the settings panel's own keys.
var arrowAliases = map[terminal.Key]terminal.Key{
	terminal.Up: '[', terminal.Down: ']', terminal.Left: '-', terminal.Right: '+',
}

func (d *settingsDialog) HandleKey(key terminal.Key) bool {
	if alias, isArrow := arrowAliases[key]; isArrow {
		key = alias
	}
	switch before, after := d.settings(), d.settings(); {
	case key == terminal.Tab:
		d.group = (d.group + 1) % (classroom.B + 1)
	case d.panel.HandleKey(rune(key), &after) && after != before:
		d.apply(d.group, after)
	}
	return key == terminal.Esc || key == terminal.Enter || key == 'p'
}

func (d *settingsDialog) Draw(c canvas.Canvas) {
	width, height := c.Size()
	c.Sub(0, 1, width, height-3).Fill(' ', render.Plain)
	area := ui.Centered(c.Sub(0, 1, width, height-3), ui.MinWidth, render.PanelHeight+1)
	body := ui.Centered(area, 2*render.PanelWidth+2, render.PanelHeight+1)
	writer := render.TextWriter{Canvas: body}
	writer.Write("Change for ", render.Plain)
	for group, label := range []string{classroom.Everyone: "everyone", classroom.A: "group A", classroom.B: "group B"} {
		if classroom.Group(group) == d.group {
			writer.Write(" >"+label+"< ", render.Selected)
		} else {
			writer.Write("  "+label+"  ", render.Faint)
		}
	}
	if latency := d.display.AckLatency; latency > 0 {
		area.DrawTextRight(ui.MinWidth, 0, fmt.Sprintf("all confirmed in %d ms", latency.Milliseconds()), render.Faint)
	}
	for i, group := range []classroom.Group{classroom.A, classroom.B} {
		panel := render.SettingsPanel{Cursor: -1}
		if d.group == group || d.group == classroom.Everyone {
			panel = d.panel
		}
		panelArea := body.Sub(i*(render.PanelWidth+2), 1, render.PanelWidth, render.PanelHeight)
		panel.Draw(panelArea, "Group "+group.String(), &d.display.GroupSettings[group])
	}
	c.Sub(0, height-1, width, 1).Fill(' ', render.Plain)
	render.DrawKeyHelp(c, 0, height-1, "Tab whose  1-9 switch  Up/Down pick  Left/Right change  Esc close")
}

// A questionForm edits a custom question: its text, and then its choices.
type questionForm struct {
	fields    [1 + classroom.MaxChoices]*input.TextField
	focus     ui.Cursor
	errorText string
}

func newQuestionForm() *questionForm {
	f := new(questionForm)
	for i := range f.fields {
		f.fields[i] = input.NewTextField("", classroom.MaxChoiceWidth)
	}
	f.fields[0] = input.NewTextField("", classroom.MaxQuestionWidth)
	return f
}

// handleEvent returns the question once it is submitted, by Enter on an empty or the last choice.
func (f *questionForm) handleEvent(event terminal.Event) (question *classroom.Question, done bool) {
	field, last := f.fields[f.focus], int(f.focus) == len(f.fields)-1
	switch key := event.Shortcut(); {
	case field.Handle(event):
		f.errorText = ""
	case key == terminal.Esc:
		return nil, true
	case key == terminal.Enter && (last || f.focus > 0 && field.Text() == ""):
		if q := f.question(); q.Text != "" && len(q.Choices) >= 2 {
			return &q, true
		}
		f.errorText = "A question needs its text and at least two choices."
	case key == terminal.Enter || key == terminal.Tab:
		f.focus.Move(terminal.Down, len(f.fields))
	default:
		f.focus.Move(key, len(f.fields))
	}
	return nil, false
}

func (f *questionForm) question() classroom.Question {
	q := classroom.Question{Text: protocol.SanitizeText(f.fields[0].Text(), classroom.MaxQuestionWidth)}
	for _, field := range f.fields[1:] {
		if choice := protocol.SanitizeText(field.Text(), classroom.MaxChoiceWidth); choice != "" {
			q.Choices = append(q.Choices, choice)
		}
	}
	return q
}

func (f *questionForm) draw(c canvas.Canvas) {
	const width = 72
	box := render.DrawDialog(c, "Your question", width, len(f.fields)+5)
	f.fields[0].Draw(box.Sub(0, 1, width, 1), ui.FieldStyle, f.focus == 0)
	for i, field := range f.fields[1:] {
		box.DrawText(0, 3+i, fmt.Sprint(i+1), render.Accent)
		field.Draw(box.Sub(2, 3+i, classroom.MaxChoiceWidth+1, 1), ui.FieldStyle, int(f.focus) == i+1)
	}
	box.DrawText(0, len(f.fields)+3, f.errorText, render.Bad)
	render.DrawKeyHelp(box, 0, len(f.fields)+4, "Enter next line; on an empty choice, ask  Up/Down move  Esc cancel")
}

func drawKeyList(c canvas.Canvas) {
	ui.DrawKeyList(c, []input.HelpRow{
		{Keys: "e", Description: "run an experiment"},
		{Keys: "q", Description: "ask a question"},
		{Keys: "p", Description: "set the link and switches, for everyone or for a group"},
		{Keys: "b", Description: "deal new groups and hide your settings; again to reveal"},
		{Keys: "Space", Description: "pause play and the clock for everyone; again to resume"},
		{Keys: "Enter", Description: "go on to the next step without waiting"},
		{Keys: "Tab", Description: "show the address, the map, the names or the guesses"},
		{Keys: "Esc", Description: "stop an experiment, kick someone, or end the class"},
		{Keys: "Ctrl-C", Description: "end the class at once; finished halves are saved"},
	}, 0)
}
