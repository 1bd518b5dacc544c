package input

import (
	"time"

	"lagarena/render/terminal"
)

const (
	diagonalWindow    = 120 * time.Millisecond // two taps within this make a diagonal
	maxRepeatInterval = 120 * time.Millisecond // keyboards repeat faster than this, and fingers tap slower
	maxRepeatDelay    = 750 * time.Millisecond // and they start repeating sooner than this
)

// tapScheme keeps each tap in effect until the next, so it needs neither releases nor repeats.
// But a key that is held does repeat, and the first repeat looks just like a second tap:
//
//	held     x              x x x x x    one tap
//	tapped   x              x            two taps
//	                        |-| maxRepeatInterval
//
// So a key that recurs within maxRepeatDelay takes effect only after maxRepeatInterval without a repeat.
type tapScheme struct {
	move, aim  latchedDirection
	fire, dash bool

	lastKey     terminal.Key
	lastKeyTime time.Time
	tapPending  bool // the last key may be a repeat, and has not acted yet
}

func (t *tapScheme) handleKey(e terminal.Event, now time.Time) {
	if e.Kind == terminal.KeyUp {
		return
	}
	isSameKey, gap := e.Key == t.lastKey, now.Sub(t.lastKeyTime)
	if isSameKey && gap < maxRepeatInterval {
		t.lastKeyTime, t.tapPending = now, false
		return
	}
	t.applyPendingTap()
	t.lastKey, t.lastKeyTime, t.tapPending = e.Key, now, isSameKey && gap < maxRepeatDelay
	if !t.tapPending {
		t.applyLastKey()
	}
}

func (t *tapScheme) applyPendingTap() {
	if t.tapPending {
		t.tapPending = false
		t.applyLastKey()
	}
}

func (t *tapScheme) applyLastKey() {
	switch b := bindings[t.lastKey]; b.action {
	case move:
		t.move.applyTap(b.direction, t.lastKeyTime)
	case stop:
		t.move = latchedDirection{}
	case aim:
		t.aim.applyTap(b.direction, t.lastKeyTime)
		t.fire = true
	case fire:
		t.aim, t.fire = latchedDirection{}, !t.fire
	case dash:
		t.dash = true
	}
}

func (t *tapScheme) pollIntent(now time.Time) Intent {
	if now.Sub(t.lastKeyTime) >= maxRepeatInterval {
		t.applyPendingTap()
	}
	intent := Intent{MoveX: t.move.x, MoveY: t.move.y, Fire: t.fire, AimX: t.aim.x, AimY: t.aim.y, Dash: t.dash}
	t.dash = false
	return intent
}

func (*tapScheme) helpLine() string { return "TAP {wasd} run  {x} stop  {Space}/{ijkl} fire  {f} dash" }

func (*tapScheme) helpRows() []HelpRow {
	return []HelpRow{
		{"{w} {a} {s} {d}, arrows", "tap to run; two together make a diagonal"},
		{"{q} {e} {z} {c}", "run diagonally"},
		{"{x}, Backspace", "stop running"},
		{"{Space}", "start firing ahead, or stop firing"},
		{"{i} {j} {k} {l}", "aim and keep firing; two together make a diagonal"},
		{"{u} {o} {m} {.}", "aim and keep firing diagonally"},
	}
}

func (*tapScheme) cardRows() []HelpRow {
	return []HelpRow{
		{"{wasd}", "tap to run; {x} stops, {f} dashes"},
		{"{Space}", "starts and stops firing; {ijkl} aims"},
	}
}

// latchedDirection is a direction that persists until the next tap.
type latchedDirection struct {
	direction
	lastTap     direction
	lastTapTime time.Time
}

func (s *latchedDirection) applyTap(d direction, now time.Time) {
	s.direction = d
	isPerpendicular := d.x*s.lastTap.x == 0 && d.y*s.lastTap.y == 0
	if isPerpendicular && now.Sub(s.lastTapTime) <= diagonalWindow {
		s.direction = direction{d.x + s.lastTap.x, d.y + s.lastTap.y}
	}
	s.lastTap, s.lastTapTime = d, now
}
