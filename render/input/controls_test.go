package input_test

import (
	"testing"
	"time"

	"lagarena/render/input"
	"lagarena/render/terminal"
)

// fixture presses keys in virtual time.
type fixture struct {
	*input.Controls
	t        *testing.T
	releases bool
	now      time.Time
}

func newFixture(t *testing.T, releases bool) *fixture {
	return &fixture{input.New(releases), t, releases, time.Unix(0, 0)}
}

func (f *fixture) sendKeys(kind terminal.EventKind, keys string) *fixture {
	for _, key := range keys {
		f.Handle(terminal.Event{Kind: kind, Key: terminal.Key(key), Releases: f.releases}, f.now)
	}
	return f
}

func (f *fixture) pressKeys(keys string) *fixture   { return f.sendKeys(terminal.KeyDown, keys) }
func (f *fixture) releaseKeys(keys string) *fixture { return f.sendKeys(terminal.KeyUp, keys) }

func (f *fixture) advanceMillis(ms int) *fixture {
	f.now = f.now.Add(time.Duration(ms) * time.Millisecond)
	return f
}

func (f *fixture) expectIntent(expected input.Intent) {
	f.t.Helper()
	if got := f.Intent(f.now); got != expected {
		f.t.Fatalf("at %d ms: got %+v, expected %+v", f.now.UnixMilli(), got, expected)
	}
}

func TestHeldKeysCombineAndTheLatestOppositeWins(t *testing.T) {
	f := newFixture(t, true)
	f.pressKeys("dw").expectIntent(input.Intent{MoveX: 1, MoveY: -1})
	f.pressKeys("a").expectIntent(input.Intent{MoveX: -1, MoveY: -1})
	f.releaseKeys("aw").expectIntent(input.Intent{MoveX: 1})
	f.pressKeys(" kj").expectIntent(input.Intent{MoveX: 1, Fire: true, AimX: -1, AimY: 1})
	f.releaseKeys("kj").pressKeys("x").expectIntent(input.Intent{Fire: true})
	f.releaseKeys(" xd").pressKeys("z").expectIntent(input.Intent{MoveX: -1, MoveY: 1})
	f.releaseKeys("z").expectIntent(input.Intent{})
}

func TestTapsPersistAndTwoQuickTapsMakeADiagonal(t *testing.T) {
	f := newFixture(t, false)
	f.pressKeys("d").advanceMillis(5000).expectIntent(input.Intent{MoveX: 1})
	f.pressKeys("w").expectIntent(input.Intent{MoveY: -1})
	f.advanceMillis(60).pressKeys("a").expectIntent(input.Intent{MoveX: -1, MoveY: -1})
	f.advanceMillis(60).pressKeys("d").expectIntent(input.Intent{MoveX: 1})
	f.advanceMillis(60).pressKeys("z").expectIntent(input.Intent{MoveX: -1, MoveY: 1})
	f.pressKeys("xw").expectIntent(input.Intent{MoveY: -1})
}

func TestTappedFirePersistsUntilSpace(t *testing.T) {
	f := newFixture(t, false)
	f.pressKeys(" d").advanceMillis(900).pressKeys("s").expectIntent(input.Intent{MoveY: 1, Fire: true})
	f.pressKeys("ilx").expectIntent(input.Intent{Fire: true, AimX: 1, AimY: -1})
	f.pressKeys(" ").expectIntent(input.Intent{})
	f.advanceMillis(300).pressKeys(" ").advanceMillis(130).expectIntent(input.Intent{Fire: true})
	f.pressKeys(" d").expectIntent(input.Intent{MoveX: 1})
}

func TestKeyRepeatChangesNothing(t *testing.T) {
	for keys, expected := range map[string]input.Intent{
		" ":  {Fire: true},
		"f":  {},
		"dw": {MoveX: 1, MoveY: -1},
		"kj": {Fire: true, AimX: -1, AimY: 1},
	} {
		for _, keyboard := range []struct{ delay, gap int }{{250, 30}, {500, 90}, {660, 40}} {
			f := newFixture(t, false)
			f.pressKeys(keys).Intent(f.now)
			for ms := 1; ms < 3000; ms++ {
				f.advanceMillis(1)
				if ms < 2000 && ms >= keyboard.delay && (ms-keyboard.delay)%keyboard.gap == 0 {
					f.pressKeys(keys[len(keys)-1:])
				}
				f.expectIntent(expected)
			}
		}
	}
}

func TestEachPressDashesOnce(t *testing.T) {
	for _, releases := range []bool{false, true} {
		f := newFixture(t, releases)
		f.pressKeys("f").expectIntent(input.Intent{Dash: true})
		f.sendKeys(terminal.KeyRepeat, "f").expectIntent(input.Intent{})
		f.Handle(terminal.Event{Kind: terminal.MouseDown, Button: terminal.RightButton}, f.now)
		f.expectIntent(input.Intent{Dash: true})
		f.expectIntent(input.Intent{})
	}
}

func TestMouseFiresWhileHeldWithoutStoppingMovement(t *testing.T) {
	f := newFixture(t, false).pressKeys("d")
	f.Handle(terminal.Event{Kind: terminal.MouseDown, Button: terminal.LeftButton, X: 7, Y: 3}, f.now)
	f.expectIntent(input.Intent{MoveX: 1, Fire: true, Mouse: true, MouseX: 7, MouseY: 3})
	f.Handle(terminal.Event{Kind: terminal.MouseUp, Button: terminal.LeftButton}, f.now)
	f.expectIntent(input.Intent{MoveX: 1})
}

func TestAKeyWithoutAReleaseIsNotHeld(t *testing.T) {
	f := newFixture(t, true)
	f.releases = false // an input method is turned on
	f.pressKeys("d").advanceMillis(500).pressKeys("a").advanceMillis(500)
	f.pressKeys("w").expectIntent(input.Intent{MoveY: -1})
}

func TestScreenShortcutsAreNotConsumed(t *testing.T) {
	events := []terminal.Event{{Key: 'w', Ctrl: true}, {Key: 'm', Text: "?"}, {Key: terminal.Tab}, {Key: terminal.Esc}}
	for _, key := range "tvrnbpygh0123456789/-=[]" {
		events = append(events, terminal.Event{Key: terminal.Key(key)})
	}
	for _, e := range events {
		e.Kind = terminal.KeyDown
		if input.New(false).Handle(e, time.Time{}) {
			t.Errorf("consumed %+v", e)
		}
	}
}

func TestHelpTextFitsItsColumns(t *testing.T) {
	for _, releases := range []bool{false, true} {
		c := input.New(releases)
		if len(c.Help()) > 50 {
			t.Errorf("too long: %q", c.Help())
		}
		for _, row := range c.HelpRows() {
			if len(row.Keys) > 16 || len(row.Description) > 50 {
				t.Errorf("too long: %q", row)
			}
		}
	}
}

func TestForcedHoldReleasesAKeyWhenItsRepeatsStop(t *testing.T) {
	f := newFixture(t, true)
	press := terminal.Event{Kind: terminal.KeyDown, Key: 'd', Releases: true, NeedsTimeout: true}
	for _, gap := range []int{660, 30, 30} {
		f.Handle(press, f.now)
		f.advanceMillis(gap).expectIntent(input.Intent{MoveX: 1})
	}
	f.advanceMillis(100).expectIntent(input.Intent{})
}

func TestASyntheticReleaseDoesNotCancelASecondTap(t *testing.T) {
	f := newFixture(t, false)
	f.pressKeys(" ").releaseKeys(" ").advanceMillis(300)
	f.pressKeys(" ").releaseKeys(" ").advanceMillis(130).expectIntent(input.Intent{})
}
