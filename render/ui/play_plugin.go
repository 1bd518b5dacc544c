package ui

import (
	"time"

	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// A PlayPlugin adds a feature to the play screen, for the length of one session.
type PlayPlugin interface {
	// Attach and Step are the session's OnConnect and OnFrame, so they run with its mutex held. The other
	// methods run on the screen's goroutine, and must use Session.Do to reach the state that these two change.
	Attach(client *match.Client)
	Step(client *match.Client, now time.Duration)

	// Update is called after the frame's View is copied. The overrides are therefore no older than the View,
	// and never show settings that should already be hidden.
	Update(session *realtime.Session, now time.Time) PlayOverrides
	// Handle receives query replies, and the events that no dialog or text field takes. It reports whether it
	// consumed event.
	Handle(session *realtime.Session, event terminal.Event) bool
}

// PlayOverrides change the play screen for one frame. The zero value changes nothing.
type PlayOverrides struct {
	HideNetcode   bool   // disables the x-ray, the settings panel, the kill cam and the scoreboard's pings
	LinkStatus    string // replaces the link's statistics while HideNetcode is set
	HideStandings bool
	SettingsLock  *SettingsLock
	PauseBanner   string // shown over the arena while play is paused

	DrawHeader   func(c canvas.Canvas, view *match.View, ranks []render.Rank)
	DrawEntities func(viewport render.Viewport, view *match.View)
	DrawModal    func(c canvas.Canvas) // covers the arena while play is paused
}

// A SettingsLock makes the settings panel read-only, and says why.
type SettingsLock struct{ Title, Help string }
