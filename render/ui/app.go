package ui

import (
	"fmt"
	"sync"
	"time"

	"lagarena/game"
	"lagarena/game/hosting"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// The minimum window size. It leaves one row of an 80x24 terminal for the status line of tmux.
const (
	MinWidth  = 80
	MinHeight = 23
)

// A Screen is one full-window state of the user interface.
type Screen interface {
	Handle(terminal.Event)
	// Update runs after every event and every wakeup, and reports whether the screen is done.
	Update(now time.Time) (done bool)
	// Draw receives a canvas of at least MinWidth by MinHeight, filled with the background.
	Draw(canvas.Canvas)
	// Wakeup delivers when the screen must update without an event. It is nil if only events change the screen.
	Wakeup() <-chan time.Time
}

// Options configure an App.
type Options struct {
	Name             string
	Password         string
	Token            string // identifies a returning player; random if empty
	Address          string // for the Join screen's field
	Spectator        bool
	Zoom             render.Zoom
	Team             game.Team // the one to ask for
	Settings         match.Settings
	ServerConfig     realtime.ServerConfig
	MatchSettings    hosting.Settings // override those of ServerConfig; the match panel edits them
	ExtraMenuEntries []MenuEntry      // listed after Host and Join
	Keymap           input.Keymap
	KeyWarning       string // about an invalid binding; also shown in the first game
	Notice           string // shown on the start menu
	HideControlsCard bool   // set by the first game

	// SaveName and SaveAddress persist the player's name and the last address joined. If nil, nothing is saved.
	SaveName, SaveAddress func(string) error
	// SaveKeys persists Keymap.Table. If nil, changes last as long as the App.
	SaveKeys func(table map[string]string) error
	// SaveControlsKnown persists HideControlsCard, once the player has moved and fired. It may be nil.
	SaveControlsKnown func() error
	// SaveRecording writes a new file, and returns its path. If nil, the menu does not offer it.
	SaveRecording func([]byte) (string, error)

	Remote        Remote                // nil unless the terminal is an SSH guest's
	NewPlayPlugin func(*App) PlayPlugin // if set, called once for each game that is joined
}

// A MenuEntry is a row of the start menu.
type MenuEntry struct {
	Label, Description string
	Open               func(*App)
}

// An App runs screens on one terminal. It has no global state, so a process may run several.
type App struct {
	*terminal.Terminal
	Options

	server             *realtime.Server // outlives the play screen if its player keeps hosting
	hostedCount        int              // servers started
	quit               bool
	wakeupTime         time.Time
	keyGuard           keyGuard
	pendingDisconnects sync.WaitGroup
}

// NewApp returns an App that draws on t and reads its events. The caller must Close it.
func NewApp(t *terminal.Terminal, options Options) *App {
	return &App{Terminal: t, Options: options, wakeupTime: time.Now()}
}

// Close stops the server, if one is running, and waits for sessions to disconnect. It does not use the terminal.
func (a *App) Close() {
	a.stopServer()
	a.pendingDisconnects.Wait()
}

// Open runs screen until it is done or the user quits.
func (a *App) Open(screen Screen) {
	for !a.quit && !screen.Update(time.Now()) {
		frame := a.Frame()
		frame.Fill(' ', render.Plain)
		width, height := frame.Size()
		if width < MinWidth || height < MinHeight {
			message := fmt.Sprintf("Needs %dx%d; this window is %dx%d.", MinWidth, MinHeight, width, height)
			render.DrawParagraph(frame, 0, message, render.Accent)
		} else {
			screen.Draw(frame)
		}
		a.Show()
		switch event := a.waitForEvent(screen); {
		case event.Kind == terminal.Quit:
			a.Quit()
		case event.Kind != 0 && !a.keyGuard.discardEvent(event):
			screen.Handle(event)
		}
	}
}

// waitForEvent returns the next event, or the zero Event if screen must update without one.
func (a *App) waitForEvent(screen Screen) (event terminal.Event) {
	remoteDone := a.throttleRemote()
	select {
	case <-screen.Wakeup():
	case <-a.keyGuard.expiry():
	case <-remoteDone:
		event.Kind = terminal.Quit
	case event = <-a.Events():
	}
	a.wakeupTime = time.Now()
	return event
}

// Quit closes every screen.
func (a *App) Quit() { a.quit = true }

// showError displays err on the start menu, unless it is nil.
func (a *App) showError(err error) {
	if err != nil {
		a.Notice = err.Error()
	}
}
