package ui

import (
	"time"

	"lagarena/render/terminal"
)

// keyGuardTimeout exceeds the delay before a held key repeats, which is 660 ms by default under X11.
const keyGuardTimeout = 750 * time.Millisecond

// A keyGuard discards key presses after a game has ended without the player's input, until none has
// come for keyGuardTimeout. They were meant for the arena: q moves there, and quits on the menu.
type keyGuard struct{ deadline time.Time }

func (g *keyGuard) activate() { g.deadline = time.Now().Add(keyGuardTimeout) }

func (g *keyGuard) isActive() bool { return time.Now().Before(g.deadline) }

// discardEvent reports whether e must not reach the screen. A discarded press restarts the timeout.
func (g *keyGuard) discardEvent(e terminal.Event) bool {
	isPress := e.Kind == terminal.KeyDown || e.Kind == terminal.KeyRepeat
	if !isPress || !g.isActive() {
		return false
	}
	g.activate()
	return true
}

// expiry delivers when the guard becomes inactive. It is nil if the guard already is.
func (g *keyGuard) expiry() <-chan time.Time {
	if !g.isActive() {
		return nil
	}
	return time.After(time.Until(g.deadline))
}
