package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const kittyReply = "\x1b[?31u"

// wrapInWin32Records wraps text as some Windows terminals do with all input that is not a key.
func wrapInWin32Records(text string) (wrapped string) {
	for _, unit := range utf16.Encode([]rune(text)) {
		wrapped += fmt.Sprintf("\x1b[0;0;%d;1;0;1_", unit)
	}
	return wrapped
}

var decodings = map[string][]Event{
	"W":                                {{Kind: KeyDown, Key: 'w', Text: "W", Shift: true}},
	"Цㅇ<":                              {{Kind: KeyDown, Key: 'w', Text: "Ц"}, {Kind: KeyDown, Key: 'd', Text: "ㅇ"}, {Kind: KeyDown, Key: ',', Text: "<"}},
	"\x1b":                             {{Kind: KeyDown, Key: Esc}},
	"\x9bM\x1b\x9b":                    {{Kind: KeyDown, Key: 'm', Text: "M", Shift: true}, {Kind: KeyDown, Key: Esc}},
	"\x1bOA":                           {{Kind: KeyDown, Key: Up}},
	"\x1b[3~":                          {{Kind: KeyDown, Key: Delete}},
	"\x1b\x1b":                         {{Kind: KeyDown, Key: Esc}, {Kind: KeyDown, Key: Esc}},
	"\x1b\x1b[<0;5;9m":                 {{Kind: KeyDown, Key: Esc}, {Kind: MouseUp, Button: LeftButton, X: 4, Y: 8}},
	"\x1b\x1b[?62c":                    {{Kind: KeyDown, Key: Esc}, {Kind: QueryReply}},
	"\x1b[200~a\x1b[A\r한\x1b[201~":     {{Kind: Paste, Text: "a\x1b[A\r한"}},
	"\x1b[?1u\x1b[?9001;0$y\x1b[?62c":  {{Kind: QueryReply}},
	"\x1b[?9001;1$y\x1b[?62c":          {{Kind: QueryReply}},
	kittyReply + "\x1b[57441;2u":       nil, // Shift alone
	kittyReply + "\x1b[119;65;87u":     {{Kind: KeyDown, Key: 'w', Text: "W", Releases: true}},
	kittyReply + "\x1b[1094::119;1:3u": {{Kind: KeyUp, Key: 'w', Releases: true}},
	kittyReply + "\x1b[1;129:2D":       {{Kind: KeyRepeat, Key: Left, Releases: true}},
	kittyReply + "\x1b[0;;12616u":      {{Kind: KeyDown, Key: 'w', Text: "ㅈ"}},
	kittyReply + "\x1b[99::105;5u":     {{Kind: KeyDown, Key: 'c', Ctrl: true, Releases: true}}, // Dvorak
	kittyReply + "\x1b[1089::99;5u":    {{Kind: KeyDown, Key: 'c', Ctrl: true, Releases: true}}, // Russian
	"\x1b[67;46;3;1;8;1_":              {{Kind: KeyDown, Key: 'c', Ctrl: true, Releases: true}},
	wrapInWin32Records("\x1b[200~👍\x1b[201~\x1b[O"): {{Kind: Paste, Text: "👍"}, {Kind: FocusLost}},
	"\x1b[90;17;122;1;0;1_\x1b[90;17;122;1;0;2_\x1b[90;17;122;0;0;1_": { // AZERTY on Windows
		{Kind: KeyDown, Key: 'w', Text: "z", Releases: true},
		{Kind: KeyDown, Key: 'w', Text: "z", Releases: true},
		{Kind: KeyUp, Key: 'w', Releases: true},
	},
}

func decodeInReads(input []byte, size int) (events []Event, d decoder) {
	for read := range slices.Chunk(input, size) {
		events = d.decode(events, read, false)
	}
	return d.decode(events, nil, true), d
}

func TestDecodingIsIndependentOfReadBoundaries(t *testing.T) {
	for input, expected := range decodings {
		for size := 1; size <= len(input); size++ {
			if got, _ := decodeInReads([]byte(input), size); !slices.Equal(got, expected) {
				t.Errorf("%q in reads of %d:\ngot      %+v\nexpected %+v", input, size, got, expected)
				break
			}
		}
	}
}

func TestATimeoutDoesNotSplitASequence(t *testing.T) {
	var d decoder
	var got []Event
	for _, read := range []string{"\x1b[200~a\x1b", "[201~\x1b[100;1", ":3u"} {
		got = d.decode(d.decode(got, []byte(read), false), nil, true)
	}
	if expected := []Event{{Kind: Paste, Text: "a"}, {Kind: KeyUp, Key: 'd', Releases: true}}; !slices.Equal(got, expected) {
		t.Errorf("got %+v", got)
	}
}

func TestALongPasteIsTruncated(t *testing.T) {
	got, _ := decodeInReads([]byte("\x1b[200~"+strings.Repeat("a", 20*maxPasteBytes)+"\x1b[201~"), 1000)
	if len(got) != 1 || len(got[0].Text) != maxPasteBytes {
		t.Errorf("got %d events", len(got))
	}
}

func FuzzNoInputStaysPendingAfterATimeout(f *testing.F) {
	for input := range decodings {
		f.Add([]byte(input), uint8(3))
	}
	f.Fuzz(func(t *testing.T, input []byte, size uint8) {
		if _, d := decodeInReads(input, int(size)+1); d.needsTimeout() {
			t.Errorf("%q is left over", d.pending)
		}
	})
}

func TestShortcutsWorkInAnyLayout(t *testing.T) {
	for e, expected := range map[Event]Key{
		{Kind: KeyDown, Key: 'v', Text: "м"}:              'v',
		{Kind: KeyDown, Key: '1', Text: "&"}:              '1',
		{Kind: KeyDown, Key: 'm', Text: "?", Shift: true}: '?',
		{Kind: KeyDown, Key: ']', Text: "+"}:              '+',
		{Kind: KeyRepeat, Key: Down}:                      Down,
		{Kind: KeyRepeat, Key: Enter}:                     0,
		{Kind: KeyUp, Key: 'v'}:                           0,
		{Kind: KeyDown, Key: 'v', Ctrl: true}:             0,
	} {
		if got := e.Shortcut(); got != expected {
			t.Errorf("%+v: got %q, expected %q", e, got, expected)
		}
	}
}

func TestShiftedSymbolsAreNotDecodedAsDigits(t *testing.T) {
	events, _ := decodeInReads([]byte("!&"), 2)
	if got := []Key{events[0].Shortcut(), events[1].Shortcut()}; !slices.Equal(got, []Key{'!', '&'}) {
		t.Errorf("got %q", got)
	}
}
