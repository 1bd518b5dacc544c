package terminal

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
)

// win32Record is the part of a win32-input-mode sequence that the parser does not pass on:
// ESC [ virtual key ; scan code ; character ; down ; modifiers ; count _
type win32Record struct {
	virtualKey, scanCode int
	char                 rune
	down                 bool
}

func parseWin32(raw []byte) (win32Record, bool) {
	body, isCSI := bytes.CutPrefix(raw, []byte("\x1b["))
	if !isCSI || !bytes.HasSuffix(body, []byte("_")) {
		return win32Record{}, false
	}
	var n [4]int
	for i := range n {
		var field []byte
		field, body, _ = bytes.Cut(body, []byte(";"))
		n[i], _ = strconv.Atoi(string(field)) // an empty field means 0
	}
	return win32Record{virtualKey: n[0], scanCode: n[1], char: rune(n[2]), down: n[3] == 1}, true
}

// win32Decoder converts Windows key records to events. Records without a key carry all other input (mouse,
// paste, composed text), one UTF-16 unit each.
type win32Decoder struct {
	inner     *decoder // reads the input that has no key
	surrogate rune
}

func (w *win32Decoder) translate(events []Event, record win32Record, parsed uv.Event) []Event {
	if w.inner == nil {
		w.inner = &decoder{}
	}
	if record.virtualKey == 0 || w.inner.pasting {
		return w.unwrap(events, record)
	}
	if multiple, ok := parsed.(uv.MultiEvent); ok {
		parsed = multiple[0]
	}
	pressed, ok := parsed.(uv.KeyEvent)
	if !ok {
		return events
	}
	key, kind := pressed.Key(), KeyUp
	if record.down {
		kind = KeyDown
	}
	if position := lookupScanCode(record.scanCode); position != 0 {
		key.BaseCode = rune(position)
	}
	if e := newKeyEvent(kind, key, true); e.Kind != 0 {
		events = append(events, e)
	}
	return events
}

func (w *win32Decoder) unwrap(events []Event, record win32Record) []Event {
	char := record.char
	switch {
	case !record.down || char == 0:
		return events
	case w.surrogate != 0:
		char, w.surrogate = utf16.DecodeRune(w.surrogate, char), 0
	case utf16.IsSurrogate(char):
		w.surrogate = char
		return events
	}
	return w.inner.decode(events, utf8.AppendRune(nil, char), false)
}
