package terminal

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// inputFixture runs reads through a decoder and a keyState in virtual time, as a session does.
type inputFixture struct {
	decoder decoder
	keys    keyState
	now     time.Time
	events  []Event
}

func (f *inputFixture) read(gap time.Duration, data string) {
	var decoded []Event
	if gap >= escapeTimeout {
		decoded = f.decoder.decode(nil, nil, true)
	}
	f.now = f.now.Add(gap)
	for _, e := range append(decoded, f.decoder.decodeRead([]byte(data), gap)...) {
		f.events = f.keys.process(f.events, e, f.now)
	}
}

func (f *inputFixture) pressedKeys() (keys []Key) {
	for _, e := range f.events {
		if e.Kind == KeyDown && !e.Alt {
			keys = append(keys, e.Key)
		}
	}
	return keys
}

func (f *inputFixture) tapWin32(duration time.Duration) {
	f.read(time.Second, win32Letter('D', 1))
	f.read(duration, win32Letter('D', 0))
}

func win32Letter(letter rune, down int) string {
	return fmt.Sprintf("\x1b[%d;0;%d;%d;0;1_", letter, letter+'a'-'A', down)
}

func TestWin32ReleasesAreUsableOnlyWhileTheyAreReal(t *testing.T) {
	const synthetic, physical = 2 * time.Millisecond, 60 * time.Millisecond
	var f inputFixture
	for i, step := range []struct {
		duration time.Duration
		expected bool
	}{{synthetic, false}, {physical, true}, {synthetic, true}, {synthetic, true}, {synthetic, false}, {physical, true}} {
		if f.tapWin32(step.duration); f.keys.usable != step.expected {
			t.Errorf("after tap %d, of %v: usable is %t, expected %t", i, step.duration, f.keys.usable, step.expected)
		}
	}
}

func TestHeldKeysSurviveTheFirstRealRelease(t *testing.T) {
	var f inputFixture
	f.read(0, win32Letter('W', 1)+win32Letter('D', 1))
	f.read(time.Second, win32Letter('W', 0))
	if expected := (Event{Kind: KeyRepeat, Key: 'd', Releases: true}); !slices.Contains(f.events, expected) {
		t.Errorf("got %+v, expected %+v among them", f.events, expected)
	}
}

func TestAPressOfAKeyThatIsDownIsARepeat(t *testing.T) {
	for _, protocol := range []struct{ name, reply, press, release string }{
		{"VS Code", kittyReply + "\x1b[?62c", "\x1b[118;;118u", "\x1b[118;1:3u"},
		{"Windows Terminal", "\x1b[?62c", win32Letter('V', 1), win32Letter('V', 0)},
	} {
		var f inputFixture
		press := protocol.press
		for _, data := range []string{protocol.reply, press, press, press, protocol.release, press, press, "\x1b[O", press} {
			f.read(30*time.Millisecond, data)
		}
		if got := string(f.pressedKeys()); got != "vvv" {
			t.Errorf("%s: got presses %q, expected one at first, one after the release and one after focus loss", protocol.name, got)
		}
	}
}

func TestASplitSequenceNeverTypesItsTail(t *testing.T) {
	for sequence, expected := range map[string][]Key{
		"\x1b[D": {Left}, "\x1bOD": {Left}, "\x1b[1;2D": {Left}, "\x1b[3~": {Delete}, "ф": {'a'},
		"\x1b[[A": nil, "\x1b[M ad": nil, "\x1b[<0;5;9M": nil,
	} {
		for index := 1; index < len(sequence); index++ {
			for _, gap := range []time.Duration{60 * time.Millisecond, 500 * time.Millisecond} {
				var f inputFixture
				f.read(0, sequence[:index])
				f.read(gap, sequence[index:])
				expected := expected
				if sequence[:index] == escape && gap >= escapeTimeout {
					expected = append([]Key{Esc}, expected...)
				}
				if got := f.pressedKeys(); !slices.Equal(got, expected) {
					t.Errorf("%q, %v, %q: got %d, expected %d", sequence[:index], gap, sequence[index:], got, expected)
				}
			}
		}
	}
}

func TestKeysAfterAnEscapeAreNotLost(t *testing.T) {
	for _, c := range []struct {
		first, second string
		gap           time.Duration
		expected      []Key
	}{
		{escape, "1", 40 * time.Millisecond, []Key{Esc, '1'}},
		{escape, "[", 300 * time.Millisecond, []Key{Esc, '['}},
		{"\x1b[", "\x03", time.Second, []Key{'c'}},
		{"\x1bO", "\x03", time.Second, []Key{'c'}},
	} {
		var f inputFixture
		f.read(0, c.first)
		f.read(c.gap, c.second)
		if got := f.pressedKeys(); !slices.Equal(got, c.expected) {
			t.Errorf("%q, %v, %q: got %d, expected %d", c.first, c.gap, c.second, got, c.expected)
		}
	}
}

func TestLayoutsMapToKeyPositions(t *testing.T) {
	const positions = "asdqwezxcuiojklm,.fvptr"
	for _, c := range []struct{ layout, typed, expected string }{
		{"Russian", "фывйцуячсгшщолдьбюамзек", positions},
		{"Ukrainian", "фівйцуячсгшщолдьбюамзек", positions},
		{"Greek", "ασδ;ςεζχψθιοξκλμ,.φωπτρ", positions},
		{"Hebrew", "שדג/'קזסבוןםחלךצתץכהפאר", positions},
		{"Arabic", "شسيضصثئءؤعهختنمةوزبرحفق", positions},
		{"Hebrew, up first", "'", "w"},
		{"US", ";/a;/'", ";/a;/'"},
		{"Hebrew, then US", "ש'a'", "awa'"},
	} {
		var f inputFixture
		if f.read(0, c.typed); string(f.pressedKeys()) != c.expected {
			t.Errorf("%s: got %q, expected %q", c.layout, string(f.pressedKeys()), c.expected)
		}
	}
}
