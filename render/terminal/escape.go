package terminal

import (
	"bytes"
	"time"
)

const (
	escape = "\x1b"

	altKeyTimeout     = 25 * time.Millisecond // a key later than this after an ESC is not Alt and that key
	escapeTailTimeout = time.Second           // a sequence's tail later than this after its ESC is typed text
)

// fixedLengths has the sequences that continue past a CSI final byte: the Linux console's F1 to
// F5, and an X10 mouse report.
var fixedLengths = map[string]int{"\x1b[[": 4, "\x1b[M": 6}

// lookupFixedLength returns the length of the sequence that starts data if fixedLengths has it, or 0.
func lookupFixedLength(data []byte) int { return fixedLengths[string(data[:min(len(data), 3)])] }

// startsTail reports whether data can continue an ESC as a CSI or SS3 sequence.
func startsTail(data []byte) bool { return len(data) > 0 && (data[0] == '[' || data[0] == 'O') }

// decodeRead decodes a read that came gap after the previous one. The gap tells Esc and a key from
// Alt and that key, and finds the tail of a sequence whose ESC has already timed out as a key.
func (d *decoder) decodeRead(data []byte, gap time.Duration) (events []Event) {
	switch {
	case string(d.pending) == escape && gap > altKeyTimeout && !startsTail(data):
		events = d.decode(events, nil, true)
	case d.escapeTimedOut && gap < escapeTailTimeout && startsTail(data) && len(data) > 1:
		d.pending = append(d.pending, escape...)
	}
	d.escapeTimedOut = false
	return d.decode(events, data, false)
}

// startsSequence reports whether data starts with the introducer of a CSI or SS3 sequence.
func startsSequence(data []byte) bool {
	tail, hasEscape := bytes.CutPrefix(data, []byte(escape))
	return hasEscape && startsTail(tail)
}
