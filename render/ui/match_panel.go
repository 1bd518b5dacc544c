package ui

import (
	"cmp"
	"time"

	"lagarena/game/hosting"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

const (
	matchPanelWidth = 62
	valueColumn     = 17
	valueWidth      = matchPanelWidth - valueColumn - 2
)

// A matchPanel is the host's match settings, over a parent screen that keeps running. It edits a draft, so that
// stepping through the maps does not start a round on each.
type matchPanel struct {
	Screen // the parent

	app           *App
	draft         hosting.Settings
	cursor        Cursor
	passwordField *input.TextField // nil unless the password is being typed
	mapPicker     Dialog           // nil unless it is open
	errorText     string
	done, applied bool
}

// openMatchPanel runs the panel over parent, and reports whether the user applied the settings.
func (a *App) openMatchPanel(parent Screen) bool {
	panel := &matchPanel{Screen: parent, app: a, draft: a.MatchSettings}
	a.Open(panel)
	return panel.applied
}

func (p *matchPanel) Update(now time.Time) bool { return p.Screen.Update(now) || p.done }

func (p *matchPanel) Handle(event terminal.Event) {
	switch key := event.Shortcut(); {
	case event.Kind == terminal.QueryReply:
		p.Screen.Handle(event)
	case p.passwordField != nil:
		p.editPassword(event)
	case p.mapPicker != nil:
		DispatchKey(&p.mapPicker, key)
	case key != 0:
		p.errorText = ""
		p.handleKey(key)
	}
}

func (p *matchPanel) handleKey(key terminal.Key) {
	spec := hosting.Specs[p.cursor]
	switch {
	case p.cursor.Move(key, len(hosting.Specs)):
	case key == ' ' && spec == hosting.MapSpec:
		p.mapPicker = &mapPicker{settings: &p.draft, maps: p.draft.ListMaps()}
	case key == ' ' && spec == hosting.LockSpec:
		p.passwordField = input.NewTextField(p.draft.Password, maxPasswordWidth)
	case key == terminal.Right || key == ' ':
		spec.Adjust(&p.draft, 1)
	case key == terminal.Left:
		spec.Adjust(&p.draft, -1)
	case key == terminal.Enter:
		p.apply()
	case key == terminal.Esc:
		p.done = true
	case p.app.server != nil && (key == 'r' || key == 'n' || key == 'p'):
		p.handleRoundKey(key)
	}
	if selected := hosting.Specs[p.cursor]; selected == hosting.MapSpec || selected == hosting.ModeSpec {
		p.errorText = cmp.Or(p.errorText, p.draft.DescribeUnplayableMaps())
	}
}

// handleRoundKey restarts, skips or pauses. It applies the draft first, since the panel then closes.
func (p *matchPanel) handleRoundKey(key terminal.Key) {
	startsNewRound := p.startsNewRound()
	p.apply()
	p.app.server.Do(func(server *match.Server) {
		switch {
		case key == 'p':
			server.TogglePause()
		case startsNewRound:
		case key == 'r':
			server.RestartRound()
		case !server.SkipMap():
			p.done, p.errorText = false, "There is no other map in the rotation. Choose one in the first row."
		}
	})
}

func (p *matchPanel) apply() {
	if p.app.server != nil {
		p.app.server.Reconfigure(p.app.MatchSettings, p.draft)
	}
	p.app.MatchSettings = p.draft
	p.done, p.applied = true, true
}

func (p *matchPanel) startsNewRound() (starts bool) {
	p.app.server.Do(func(server *match.Server) {
		starts = p.draft.StartsNewRound(p.app.MatchSettings.RoundConfig, server.Arena().Map)
	})
	return starts
}

func (p *matchPanel) editPassword(event terminal.Event) {
	switch key := event.Shortcut(); {
	case p.passwordField.Handle(event):
	case key == terminal.Enter:
		p.draft.Password = p.passwordField.Text()
		p.passwordField = nil
	case key == terminal.Esc:
		p.passwordField = nil
	}
}

func (p *matchPanel) Draw(c canvas.Canvas) {
	if _, overArena := p.Screen.(*playScreen); overArena { // the start menu's title and key help would clash
		p.Screen.Draw(c)
	}
	if p.mapPicker != nil {
		p.mapPicker.Draw(c)
		return
	}
	rowCount := len(hosting.Specs)
	box := render.DrawDialog(c, "Match settings", matchPanelWidth, rowCount+7)
	for index, spec := range hosting.Specs {
		p.drawRow(box.Sub(0, 1+index, matchPanelWidth, 1), spec, index == int(p.cursor))
	}
	if p.errorText != "" {
		render.DrawParagraph(box.Sub(0, rowCount+2, matchPanelWidth, 3), 0, p.errorText, render.Bad)
	} else {
		render.DrawParagraph(box, rowCount+2, hosting.Specs[p.cursor].Help, render.Faint)
	}
	for index, line := range p.listKeyHelp() {
		render.DrawKeyHelp(box, 0, rowCount+5+index, line)
	}
}

func (p *matchPanel) drawRow(row canvas.Canvas, spec *hosting.Spec, selected bool) {
	value, valueStyle := spec.Format(&p.draft), render.Foreground(render.Green)
	if value != spec.Format(&p.app.MatchSettings) {
		valueStyle = render.Bold(render.Orange)
	}
	if !selected {
		row.DrawText(2, 0, render.Capitalize(spec.Label), render.Plain)
		row.DrawText(valueColumn, 0, protocol.SanitizeText(value, valueWidth), valueStyle)
		return
	}
	row.DrawText(0, 0, ">", render.Accent)
	row.DrawText(2, 0, render.Capitalize(spec.Label), render.Selected)
	if p.passwordField != nil {
		p.passwordField.Draw(row.Sub(valueColumn, 0, valueWidth, 1), FieldStyle, true)
		return
	}
	value = protocol.SanitizeText(value, valueWidth)
	if spec == hosting.LockSpec && p.draft.Password != "" { // only when selected: others may see this screen
		value = "password " + p.draft.Password
	}
	writer := render.TextWriter{Canvas: row, X: valueColumn - 2}
	writer.Write("< ", render.Accent).Write(value, valueStyle).Write(" >", render.Accent)
}

// listKeyHelp returns the two rows of key help.
func (p *matchPanel) listKeyHelp() []string {
	if p.passwordField != nil {
		return []string{"Enter keep this password  Esc cancel"}
	}
	first := "Left/Right change"
	switch hosting.Specs[p.cursor] {
	case hosting.MapSpec:
		first += "  Space choose a rotation"
	case hosting.LockSpec:
		first += "  Space type a password"
	}
	first += "  Esc cancel"
	if p.app.server == nil {
		return []string{first, "Enter host with these settings"}
	}
	if p.startsNewRound() {
		return []string{first, "Enter apply, and start a new round"}
	}
	pauseHelp := "p pause"
	p.app.server.Do(func(server *match.Server) {
		if server.IsPaused() {
			pauseHelp = "p resume"
		}
	})
	return []string{first, "Enter apply  r restart  n next map  " + pauseHelp}
}
