package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"lagarena/assets"
	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

const joinEntryIndex = 1 // in listEntries

// startMenu is the first screen.
type startMenu struct {
	app       *App
	finder    *gameFinder
	cursor    Cursor
	nameField *input.TextField // nil unless it is being edited
	dialog    Dialog           // nil unless a confirmation is open
}

// RunMenu runs the start menu until the user quits.
func (a *App) RunMenu() {
	if a.quit {
		return
	}
	m := &startMenu{app: a, finder: a.newGameFinder()}
	defer m.finder.stop()
	a.Open(m)
}

func (m *startMenu) listEntries() []MenuEntry {
	host := MenuEntry{"Host", "start a game; bots fill in until friends come", func(a *App) {
		a.showError(a.Host(true))
	}}
	setup := MenuEntry{"Setup", "host with your choice of map, mode, bots and lock", func(a *App) {
		applied := a.openMatchPanel(m)
		if applied && a.server == nil {
			m.finder.stop()
			host.Open(a)
		}
	}}
	if server := m.app.server; server != nil {
		setup.Description = "change the settings of your game"
		host.Description = "back to your game, still running at " + server.Address().String()
	}
	join := MenuEntry{"Join", "find a game on this network, or type an address", func(a *App) {
		// A new finder would list nothing for up to a second, and Enter would dial the address field meanwhile.
		a.Open(a.newServerBrowser(m.finder))
	}}
	return slices.Concat([]MenuEntry{host, join}, m.app.ExtraMenuEntries, []MenuEntry{setup})
}

func (m *startMenu) Handle(e terminal.Event) {
	if m.nameField != nil {
		m.editName(e)
		return
	}
	key, entries := e.Shortcut(), m.listEntries()
	if m.dialog != nil {
		DispatchKey(&m.dialog, key)
		return
	}
	index, activated := m.cursor.Pick(key, len(entries))
	if activated {
		m.app.Notice = ""
		if index != joinEntryIndex {
			m.finder.stop()
		}
		entries[index].Open(m.app)
	}
	switch key {
	case 'n', terminal.Tab:
		m.nameField = input.NewTextField(m.app.Name, protocol.MaxNameWidth)
	case 'k':
		m.finder.stop()
		m.app.openKeysScreen()
	case 'x':
		m.confirmIfHosting("End the game for everyone", m.app.stopServer)
	case 'q':
		m.confirmIfHosting("End the game for everyone, and quit", m.app.Quit)
	}
}

// confirmIfHosting runs action, which stops the server, but asks first if one is running.
func (m *startMenu) confirmIfHosting(label string, action func()) {
	if m.app.server == nil {
		action()
		return
	}
	m.dialog = &MenuDialog{
		Title: fmt.Sprintf("%d still in your game", len(remoteClientNames(m.app.server))),
		Items: []MenuItem{{"Keep hosting", func() {}}, {label, action}},
	}
}

func (m *startMenu) editName(e terminal.Event) {
	switch key := e.Shortcut(); {
	case m.nameField.Handle(e):
	case key == terminal.Esc:
		m.nameField = nil
	case key == terminal.Enter || key == terminal.Tab || key == terminal.Down:
		if name := protocol.SanitizeText(m.nameField.Text(), protocol.MaxNameWidth); name != "" {
			m.app.Name = name
			if m.app.SaveName != nil {
				m.app.showError(m.app.SaveName(name))
			}
		}
		m.nameField = nil
	}
}

func (m *startMenu) Update(time.Time) bool {
	m.finder.refresh()
	return false
}

func (m *startMenu) Wakeup() <-chan time.Time { return m.finder.changes() }

func (m *startMenu) Draw(c canvas.Canvas) {
	c = Centered(c, MinWidth, MinHeight)
	drawTitle(c.Sub(11, 1, 62, 7))
	body := c.Sub(8, 9, 68, 13)
	x := body.DrawText(2, 0, "Name ", render.Faint)
	field := cmp.Or(m.nameField, input.NewTextField(m.app.Name, protocol.MaxNameWidth))
	field.Draw(body.Sub(x, 0, protocol.MaxNameWidth+1, 1), FieldStyle, m.nameField != nil)
	entries := m.listEntries()
	for i, entry := range entries {
		selected := i == int(m.cursor) && m.nameField == nil && m.dialog == nil
		DrawMenuItem(body, 2+i, i, fmt.Sprintf("%-5s", entry.Label), selected)
		body.DrawText(13, 2+i, entry.Description, render.Faint)
	}
	notices := body.Sub(2, 3+len(entries), 66, 6)
	y := render.DrawParagraph(notices, 0, render.Capitalize(m.app.Notice), render.Bad)
	render.DrawParagraph(notices, y, describeDiscoveredGames(m.finder.games), render.Good)

	keyHelp := "n change name  k keys  Up/Down choose  Enter open  q quit"
	if m.nameField != nil {
		keyHelp = "Enter keep this name  Esc cancel"
	} else if m.app.server != nil {
		keyHelp += "  x stop hosting"
	}
	if m.dialog != nil {
		m.dialog.Draw(c.Sub(0, MinHeight-7, MinWidth, 7))
	} else if !m.app.keyGuard.isActive() {
		render.DrawKeyHelp(c, (MinWidth-len(keyHelp))/2, MinHeight-1, keyHelp)
	}
}

// titleGradient shades the title's rows from yellow to red.
var titleGradient = []canvas.Style{
	{Fg: 227, Bg: 220}, {Fg: 220, Bg: 214}, {Fg: 214, Bg: 208}, {Fg: 208, Bg: 202}, {Fg: 202, Bg: 160},
}

func drawTitle(c canvas.Canvas) {
	for y, line := range strings.Split(strings.TrimRight(assets.Title, "\n"), "\n") {
		for x := range len(line) {
			if line[x] != ' ' {
				c.Set(x, y, line[x], titleGradient[y%len(titleGradient)])
			}
		}
	}
	writer := render.TextWriter{Canvas: c, X: 1, Y: 6}
	writer.Write("o", render.Foreground(render.Green)).Write(" . . . ", render.Foreground(render.Gold))
	writer.Write("an arena shooter that shows you its netcode", render.Plain)
	writer.Write("  - - -", render.Foreground(render.Cyan))
}

func describeDiscoveredGames(games []realtime.Listing) string {
	switch len(games) {
	case 0:
		return ""
	case 1:
		name := protocol.SanitizeText(games[0].Name, protocol.MaxNameWidth)
		return name + " is hosting on this network: press 2 to join."
	}
	return fmt.Sprintf("%d games are running on this network: press 2 to join one.", len(games))
}
