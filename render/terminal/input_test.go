//go:build unix

package terminal_test

import (
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

func TestWithoutReleasesMovementAndFirePersist(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{})
	p.WaitForText("replies=1")
	p.WaitForText("TAP")
	p.Type("d ")
	p.WaitForText("move=1,0 fire=true")
	p.Must(p.Send("aw"))
	p.WaitForText("move=-1,-1 fire=true")
	p.Type("x ")
	p.WaitForText("move=0,0 fire=false")
}

func TestWithReleasesKeysActWhileHeld(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{Kitty: true})
	p.WaitForText("HOLD")
	for _, key := range []terminal.Key{'d', terminal.Up, ' '} {
		p.Must(p.Hold(key))
	}
	p.WaitForText("move=1,-1 fire=true")
	p.Must(p.Release(terminal.Up))
	p.Must(p.Release(' '))
	p.WaitForText("move=1,0 fire=false")
}

func TestATapIsOnePressAndALoneEscArrives(t *testing.T) {
	t.Parallel()
	for _, kitty := range []bool{false, true} {
		p := startProgram(t, "probe", ptytest.Options{Kitty: kitty})
		p.WaitForText("replies=1")
		p.Tap(terminal.Esc)
		p.WaitForText("escapes=1")
		p.Type("Kitt한")
		p.Tap(terminal.Left, terminal.Backspace, 'e')
		p.Must(p.Paste("a\r\nb\x03"))
		if screen := p.WaitForText("[Kitea b한]"); !screen.Contains("escapes=1") {
			t.Errorf("one Esc counted twice:\n%s", screen)
		}
	}
}

func TestLosingFocusStopsMovementAndFire(t *testing.T) {
	t.Parallel()
	for _, kitty := range []bool{false, true} {
		p := startProgram(t, "probe", ptytest.Options{Kitty: kitty})
		p.WaitForText("replies=1")
		p.Must(p.Hold('a'))
		p.Must(p.Mouse(terminal.MouseDown, terminal.LeftButton, 3, 4))
		p.Must(p.Mouse(terminal.MouseMove, terminal.LeftButton, 70, 20))
		p.WaitForText("move=-1,0 fire=true\nmouse=true 70,20")
		p.Must(p.Send(ptytest.LoseFocus))
		p.WaitForText("move=0,0 fire=false\nmouse=false")
	}
}

func TestOtherLayoutsMove(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{Kitty: true, Env: []string{"LANG=C"}})
	p.WaitForText("HOLD")
	for _, step := range []struct{ send, expected string }{
		{"\x1b[122::119;;122u", "move=0,-1"}, // AZERTY, by position
		{"\x1b[122::119;1:3u", "move=0,0"},
		{"D", "move=1,0"},
		{"ф", "move=-1,0"},
		{"ㅌ", "move=0,0"},
	} {
		p.Must(p.Send(step.send))
		p.WaitForText(step.expected)
	}
}

func TestPingMeasuresTheRoundTripAgain(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{})
	p.WaitForText("replies=1 timed=true")
	p.Tap('3')
	p.WaitForText("replies=2 timed=true")
}

func TestAnUnresponsiveTerminalIsPlayable(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{Unresponsive: true})
	p.Tap('s')
	p.WaitForText("timed=false escapes=0\nmove=0,1")
	p.Tap('4')
	p.ExpectExit(0)
}
