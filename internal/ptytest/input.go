package ptytest

import (
	"errors"
	"fmt"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"lagarena/render/terminal"
)

// Keys that are plain bytes or sequences, for Send.
const (
	CtrlC     = "\x03"
	CtrlZ     = "\x1a"
	LoseFocus = "\x1b[O"
)

// namedKeys gives each key's legacy bytes, and its number and last byte in the kitty protocol.
var namedKeys = map[terminal.Key]struct {
	legacy string
	number rune
	final  byte
}{
	terminal.Enter: {"\r", 13, 'u'}, terminal.Esc: {"\x1b", 27, 'u'},
	terminal.Tab: {"\t", 9, 'u'}, terminal.Backspace: {"\x7f", 127, 'u'},
	terminal.Up: {"\x1b[A", 1, 'A'}, terminal.Down: {"\x1b[B", 1, 'B'},
	terminal.Right: {"\x1b[C", 1, 'C'}, terminal.Left: {"\x1b[D", 1, 'D'},
	terminal.Home: {"\x1b[H", 1, 'H'}, terminal.End: {"\x1b[F", 1, 'F'},
	terminal.PageUp: {"\x1b[5~", 5, '~'}, terminal.PageDown: {"\x1b[6~", 6, '~'},
	terminal.Delete: {"\x1b[3~", 3, '~'},
}

// Send types raw bytes.
func (p *Process) Send(input string) error {
	_ = p.pty.SetWriteDeadline(time.Now().Add(waitTimeout)) // if this fails, so does the write
	_, err := p.pty.WriteString(input)
	_ = p.pty.SetWriteDeadline(time.Time{})
	return err
}

// Hold presses a named key, or the key that types a character. In a legacy terminal a key that
// follows Esc at once reads as Alt and that key, so wait for the effect of an Esc.
func (p *Process) Hold(key terminal.Key) error {
	if p.emulator.reportsReleases() {
		return p.Send(encodeKittyKey(key, true))
	}
	if named, ok := namedKeys[key]; ok {
		return p.Send(named.legacy)
	}
	return p.Send(string(rune(key)))
}

// Release releases key, which a legacy terminal does not report.
func (p *Process) Release(key terminal.Key) error {
	if !p.emulator.reportsReleases() {
		return nil
	}
	return p.Send(encodeKittyKey(key, false))
}

// Tap presses and releases each key in turn.
func (p *Process) Tap(keys ...terminal.Key) error {
	for _, key := range keys {
		if err := errors.Join(p.Hold(key), p.Release(key)); err != nil {
			return err
		}
	}
	return nil
}

// Type taps the key for each character.
func (p *Process) Type(text string) error { return p.Tap([]terminal.Key(text)...) }

// Paste pastes text.
func (p *Process) Paste(text string) error {
	return p.Send(ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd)
}

// Mouse reports a MouseDown, MouseMove or MouseUp at a cell. The program must have asked for them.
func (p *Process) Mouse(kind terminal.EventKind, button terminal.Button, x, y int) error {
	if !p.emulator.reportsMouse() {
		return errors.New("the program is not tracking the mouse")
	}
	ansiButton := ansi.MouseLeft
	if button == terminal.RightButton {
		ansiButton = ansi.MouseRight
	}
	code := ansi.EncodeMouseButton(ansiButton, kind == terminal.MouseMove, false, false, false)
	return p.Send(ansi.MouseSgr(code, x, y, kind == terminal.MouseUp))
}

func encodeKittyKey(key terminal.Key, down bool) string {
	event, text := 3, ""
	if down {
		event, text = 1, fmt.Sprintf(";%d", key)
	}
	if named, ok := namedKeys[key]; ok {
		return fmt.Sprintf("\x1b[%d;1:%d%c", named.number, event, named.final)
	}
	return fmt.Sprintf("\x1b[%d;1:%d%su", unicode.ToLower(rune(key)), event, text)
}
