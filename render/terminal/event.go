package terminal

import "unicode"

// EventKind is the type of an Event.
type EventKind uint8

// The kinds of event. A terminal that reports no releases sends only KeyDown, repeats included.
const (
	KeyDown EventKind = iota + 1
	KeyRepeat
	KeyUp
	MouseDown
	MouseMove
	MouseUp
	Paste
	FocusLost  // also after a suspension: held keys may get no KeyUp
	Resize     // draw again
	QueryReply // the terminal answered a query, or its keys changed Releases
	Quit       // Ctrl-C, a termination signal, or the end of the Stream
)

// Key is a named key, or a physical key position, given as the character that a US layout types there
// without Shift: 'w', ',' or ' '.
type Key rune

// The named keys.
const (
	Enter Key = -1 - iota
	Esc
	Tab
	Backspace
	Delete
	Up
	Down
	Left
	Right
	Home
	End
	PageUp
	PageDown
)

// Button is a mouse button.
type Button uint8

// The buttons that are reported.
const (
	LeftButton Button = iota + 1
	RightButton
)

// An Event is one input from the user or the terminal.
type Event struct {
	Kind EventKind

	// Key is exact if the terminal reports the position, and otherwise inferred from Text.
	// With Ctrl, a Latin letter is the one printed on the key, as in other programs.
	Key              Key
	Text             string // what a key typed, or what was pasted
	Shift, Ctrl, Alt bool

	// Releases is true if a KeyUp follows this key or, in a QueryReply, keys in general. Text from an input
	// method has no KeyUp, even in a terminal that reports releases.
	Releases bool
	// NeedsTimeout is true if only KeysHold set Releases, so the KeyUp may never come.
	NeedsTimeout bool

	Button Button
	X, Y   int // the cell under the pointer
}

// Shortcut is the key that a screen should act on, or 0 if e is not an unmodified press. Letters and digits
// match by position, so that they work in any layout; symbols such as '?' and '+' match by character.
// Only cursor keys repeat.
func (e Event) Shortcut() Key {
	repeats := e.Kind == KeyRepeat && PageDown <= e.Key && e.Key <= Up
	if e.Kind != KeyDown && !repeats || e.Ctrl || e.Alt {
		return 0
	}
	byPosition := !e.Shift && ('a' <= e.Key && e.Key <= 'z' || '0' <= e.Key && e.Key <= '9')
	if len(e.Text) == 1 && !unicode.IsLetter(rune(e.Text[0])) && !byPosition {
		return Key(e.Text[0])
	}
	return e.Key
}
