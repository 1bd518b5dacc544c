package terminal

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// maxPasteBytes bounds the bytes kept of one paste, and of one sequence that never ends.
const maxPasteBytes = 4096

// decoder turns the terminal's bytes into events, however they are split across reads.
type decoder struct {
	parser   uv.EventDecoder
	pending  []byte
	releases bool // the terminal advertised kitty release events
	layout   layoutDetector

	escapeTimedOut bool // the last input was an ESC that timed out as a key

	pasting bool
	pasted  []byte

	win32 win32Decoder
}

// decode appends the events that data completes. An ESC may be a key or the start of a sequence, so it stays
// pending until more data arrives, or a call with idle set reports a timeout.
func (d *decoder) decode(events []Event, data []byte, idle bool) []Event {
	d.pending = append(d.pending, data...)
	if idle && string(d.pending) == escape && !d.pasting {
		d.escapeTimedOut = true
	}
	rest := d.pending
	for len(rest) > 0 {
		if len(rest) < lookupFixedLength(rest) && !d.pasting {
			break
		}
		n, parsed := d.parse(rest)
		if (!idle || d.expectsContinuation(rest)) && len(rest) < maxPasteBytes && isIncomplete(rest, n, parsed) {
			break
		}
		n = max(n, 1)
		events, rest = d.translate(events, parsed, rest[:n]), rest[n:]
	}
	d.pending = append(d.pending[:0], rest...)
	if idle && d.win32.inner != nil {
		events = d.win32.inner.decode(events, nil, true)
	}
	return events
}

// parse handles what the parser gets wrong: it can panic on a byte of another encoding, which it reads as an
// 8-bit control, and it reads an ESC before a sequence as Alt.
func (d *decoder) parse(data []byte) (int, uv.Event) {
	if !utf8.RuneStart(data[0]) {
		return 1, nil
	}
	if len(data) > 1 && data[0] == ansi.ESC && (data[1] == ansi.ESC || !utf8.RuneStart(data[1])) {
		data = data[:1]
	}
	if bytes.HasPrefix(data, []byte("\x1b[[")) && !d.pasting { // a function key, which the parser truncates
		return lookupFixedLength(data), nil
	}
	return d.parser.Decode(data)
}

// needsTimeout reports whether d.pending is ambiguous until escapeTimeout passes.
func (d *decoder) needsTimeout() bool {
	return len(d.pending) > 0 && !d.expectsContinuation(d.pending) || d.win32.inner != nil && d.win32.inner.needsTimeout()
}

// expectsContinuation reports whether start is certainly incomplete, so that no timeout applies. Alt-[ and
// Alt-O look like an introducer, but no screen uses them.
func (d *decoder) expectsContinuation(start []byte) bool {
	return d.pasting || startsSequence(start) || !utf8.FullRune(start)
}

func isIncomplete(data []byte, n int, parsed uv.Event) bool {
	if data[0] != ansi.ESC {
		return !utf8.FullRune(data)
	}
	_, unknown := parsed.(uv.UnknownEvent)
	return n == len(data) && (unknown || n <= 2)
}

func (d *decoder) translate(events []Event, parsed uv.Event, raw []byte) []Event {
	if record, ok := parseWin32(raw); ok {
		return d.win32.translate(events, record, parsed)
	}
	if _, end := parsed.(uv.PasteEndEvent); d.pasting && !end {
		d.appendPasted(raw)
		return events
	}
	if e := d.convertEvent(parsed, raw); e.Kind != 0 {
		events = append(events, e)
	}
	return events
}

func (d *decoder) appendPasted(text []byte) {
	if len(d.pasted) < maxPasteBytes {
		d.pasted = append(d.pasted, text...)
	}
}

// convertEvent returns the zero Event for input that callers do not use.
func (d *decoder) convertEvent(parsed uv.Event, raw []byte) Event {
	switch e := parsed.(type) {
	case uv.KeyPressEvent:
		if bytes.HasPrefix(raw, []byte("\x1b[0;")) { // kitty's text without a key, from an input method
			code, _ := utf8.DecodeRuneInString(e.Text)
			return newKeyEvent(KeyDown, uv.Key{Code: code, Text: e.Text}, false)
		}
		releases := d.releases && bytes.HasPrefix(raw, []byte("\x1b["))
		return newKeyEvent(KeyDown, d.layout.locateKey(uv.Key(e), releases), releases)
	case uv.KeyReleaseEvent:
		return newKeyEvent(KeyUp, d.layout.locateKey(uv.Key(e), true), true)
	case uv.MouseClickEvent:
		return newMouseEvent(MouseDown, uv.Mouse(e))
	case uv.MouseMotionEvent:
		return newMouseEvent(MouseMove, uv.Mouse(e))
	case uv.MouseReleaseEvent:
		return newMouseEvent(MouseUp, uv.Mouse(e))
	case uv.BlurEvent:
		return Event{Kind: FocusLost}
	case uv.PasteStartEvent:
		d.pasting, d.pasted = true, nil
	case uv.PasteEndEvent:
		d.pasting = false
		return Event{Kind: Paste, Text: string(bytes.ToValidUTF8(d.pasted, nil))}
	case uv.KeyboardEnhancementsEvent:
		d.releases = d.releases || e.Flags > 0 && e.Flags&ansi.KittyReportEventTypes != 0
	case uv.PrimaryDeviceAttributesEvent:
		return Event{Kind: QueryReply, Releases: d.releases}
	}
	return Event{}
}

func newKeyEvent(kind EventKind, k uv.Key, releases bool) Event {
	e := Event{
		Kind: kind, Key: guessKey(cmp.Or(k.BaseCode, k.Code)), Text: k.Text, Releases: releases,
		Shift: k.Mod&uv.ModShift != 0,
		Ctrl:  k.Mod&uv.ModCtrl != 0,
		Alt:   k.Mod&(uv.ModAlt|uv.ModMeta|uv.ModSuper) != 0,
	}
	switch {
	case kind == KeyUp:
		e.Text = ""
	case e.Text != "": // AltGr is reported as Ctrl and Alt, but it only types
		e.Ctrl, e.Alt = false, false
	case e.Ctrl && 'a' <= k.Code && k.Code <= 'z':
		e.Key = Key(k.Code)
	}
	if k.IsRepeat {
		e.Kind = KeyRepeat
	}
	if e.Key == 0 && e.Text == "" {
		return Event{}
	}
	return e
}

func newMouseEvent(kind EventKind, m uv.Mouse) Event {
	e := Event{Kind: kind, X: m.X, Y: m.Y}
	switch m.Button {
	case uv.MouseLeft:
		e.Button = LeftButton
	case uv.MouseRight:
		e.Button = RightButton
	}
	return e
}
