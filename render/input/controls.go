package input

import (
	"time"

	"lagarena/render/terminal"
)

// Intent is the player's current input. X increases to the right and Y downward.
type Intent struct {
	MoveX, MoveY   int // each -1, 0 or 1
	Fire           bool
	AimX, AimY     int  // each -1, 0 or 1; both 0 means ahead
	Mouse          bool // aim at the cell MouseX, MouseY instead
	MouseX, MouseY int
	Dash           bool // true in one Intent for each press
}

// A scheme interprets key events: holdScheme, or tapScheme if the terminal reports no releases.
type scheme interface {
	handleKey(e terminal.Event, now time.Time)
	pollIntent(now time.Time) Intent
	helpLine() string
	helpRows() []HelpRow
	cardRows() []HelpRow
}

// Controls tracks the keys and the mouse during play.
type Controls struct {
	// Keymap gives the help its keys. The caller passes events through Keymap.Translate before Handle.
	Keymap *Keymap

	scheme          scheme
	releases        bool
	schemeConfirmed bool // a key has shown which scheme is right

	mouseHeld      bool
	mouseX, mouseY int
	mouseDash      bool
}

// New returns Controls for a terminal that does or does not report releases. Later events override releases.
func New(releases bool) *Controls {
	c := &Controls{Keymap: new(Keymap), releases: releases}
	c.Stop()
	return c
}

// Stop ends all movement and fire. Call it when keys start going elsewhere, such as to the chat.
func (c *Controls) Stop() {
	*c = Controls{Keymap: c.Keymap, scheme: &tapScheme{}, releases: c.releases, schemeConfirmed: c.schemeConfirmed}
	if c.releases {
		c.scheme = &holdScheme{}
	}
}

// Handle takes any event, and reports whether it was one of the game's keys or the mouse.
func (c *Controls) Handle(e terminal.Event, now time.Time) (used bool) {
	switch e.Kind {
	case terminal.KeyDown, terminal.KeyRepeat, terminal.KeyUp:
		_, bound := bindings[e.Key]
		if !bound || e.Kind != terminal.KeyUp && (e.Ctrl || e.Alt || e.Text == "?") {
			return false // on AZERTY, '?' is typed on a key of the aim cluster
		}
		c.schemeConfirmed = true
		c.selectScheme(e.Releases)
		c.scheme.handleKey(e, now)
		return true
	case terminal.MouseDown, terminal.MouseMove, terminal.MouseUp:
		c.handleMouse(e)
		return true
	case terminal.FocusLost:
		c.Stop()
	case terminal.QueryReply:
		if !c.schemeConfirmed {
			c.selectScheme(e.Releases)
		}
	}
	return false
}

// Intent returns the current input. Call it after each event and on every frame: without releases, only a
// timeout distinguishes a second tap from the first auto-repeat.
func (c *Controls) Intent(now time.Time) Intent {
	intent := c.scheme.pollIntent(now)
	if c.mouseHeld {
		intent.Fire, intent.Mouse, intent.MouseX, intent.MouseY = true, true, c.mouseX, c.mouseY
	}
	intent.Dash, c.mouseDash = intent.Dash || c.mouseDash, false
	return intent
}

// Help is the active scheme and its main keys, in at most 50 columns with the default keys.
func (c *Controls) Help() string { return c.Keymap.Expand(c.scheme.helpLine()) }

// HelpRow is a line of the page that lists every key.
type HelpRow struct{ Keys, Description string }

// HelpRows lists the keys of the active scheme.
func (c *Controls) HelpRows() []HelpRow {
	return c.Keymap.ExpandRows(append(c.scheme.helpRows(),
		HelpRow{"left button", "fire at the pointer while held"},
		HelpRow{"{f}, right button", "dash"}))
}

// CardRows lists the few controls that a new player needs.
func (c *Controls) CardRows() []HelpRow {
	return c.Keymap.ExpandRows(append(c.scheme.cardRows(), HelpRow{"mouse", "left fires at the pointer, right dashes"}))
}

// IsFireLatched reports whether fire continues with no key or button held.
func (c *Controls) IsFireLatched() bool {
	tap, isTap := c.scheme.(*tapScheme)
	return isTap && tap.fire && !c.mouseHeld
}

// UnlatchFire ends latched fire. A held key or button still fires.
func (c *Controls) UnlatchFire() {
	if tap, isTap := c.scheme.(*tapScheme); isTap {
		tap.fire, tap.aim = false, latchedDirection{}
	}
}

func (c *Controls) selectScheme(releases bool) {
	if c.releases != releases {
		c.releases = releases
		c.Stop()
	}
}

func (c *Controls) handleMouse(e terminal.Event) {
	c.mouseX, c.mouseY = e.X, e.Y
	switch {
	case e.Button == terminal.RightButton:
		c.mouseDash = c.mouseDash || e.Kind == terminal.MouseDown
	case e.Kind == terminal.MouseUp: // old terminals do not say which button it was
		c.mouseHeld = false
	case e.Button == terminal.LeftButton:
		c.mouseHeld = true
	}
}
