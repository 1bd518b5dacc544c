//go:build unix

package terminal_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"lagarena/internal/ptytest"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// The test binary runs as a small program when this names one.
const programVariable = "TERMINAL_TEST_PROGRAM"

const keyModeVariable = "TERMINAL_TEST_KEY_MODE"

var (
	plainStyle = canvas.Style{Fg: 252, Bg: 233}
	highlight  = canvas.Style{Fg: 196, Bg: 233, Bold: true, Reverse: true}
	darkStyle  = canvas.Style{Fg: 236, Bg: 233}
)

func TestMain(m *testing.M) {
	terminal.RunGuardIfRequested()
	program, ok := map[string]func(*terminal.Terminal) error{
		"probe": runProbe, "unresponsive": runUnresponsive, "flood": runFlood,
	}[os.Getenv(programVariable)]
	if !ok {
		os.Exit(m.Run())
	}
	if err := terminal.Run(terminal.KeyMode(os.Getenv(keyModeVariable)), program); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// startProgram runs a program and waits for its first frame.
func startProgram(t *testing.T, program string, o ptytest.Options) ptytest.Test {
	t.Helper()
	o.Path, o.Env = os.Args[0], append(o.Env, programVariable+"="+program, "GORACE=atexit_sleep_ms=0")
	p := ptytest.StartTest(t, o)
	p.WaitForText("ready")
	return p
}

// runProbe displays its input state. Keys: 1 panics, 2 panics in another goroutine, 3 pings, 4 returns.
func runProbe(t *terminal.Terminal) error {
	t.TrackMouse(true)
	play, field := input.New(t.Releases()), input.NewTextField("", 60)
	replies, escapes := 0, 0
	now := time.Unix(0, 0) // constant, so that a slow machine cannot separate two taps
	for {
		frame, intent := t.Frame(), play.Intent(now)
		frame.Fill(' ', plainStyle)
		w, h := frame.Size()
		for y, line := range []string{
			fmt.Sprintf("ready %dx%d colors=%d", w, h, t.Colors()),
			fmt.Sprintf("replies=%d timed=%t escapes=%d", replies, t.RoundTrip() > 0, escapes),
			fmt.Sprintf("move=%d,%d fire=%t", intent.MoveX, intent.MoveY, intent.Fire),
			fmt.Sprintf("mouse=%t %d,%d", intent.Mouse, intent.MouseX, intent.MouseY),
			play.Help(), "[" + field.Text() + "]",
		} {
			frame.DrawText(0, y, line, plainStyle)
		}
		frame.Set(0, 7, '@', highlight)
		frame.Set(1, 7, '#', darkStyle)
		frame.Set(w-1, h-1, '$', plainStyle)
		t.Show()

		e := <-t.Events()
		switch e.Shortcut() {
		case '1':
			panic("the screen's own fault")
		case '2':
			go panic("a library's fault")
		case '3':
			t.Ping()
		case '4':
			return nil
		case terminal.Esc:
			escapes++
		}
		switch e.Kind {
		case terminal.Quit:
			return nil
		case terminal.QueryReply:
			replies++
		}
		play.Handle(e, now)
		field.Handle(e)
	}
}

// runUnresponsive never reads an event.
func runUnresponsive(t *terminal.Terminal) error {
	t.Frame().DrawText(0, 0, "ready", plainStyle)
	t.Show()
	time.Sleep(time.Minute)
	return nil
}

// runFlood redraws every cell 200 times after a key, far more than a pty buffers. It then creates the file
// that DONE names, to show that it never blocked.
func runFlood(t *terminal.Terminal) error {
	t.Frame().DrawText(0, 0, "ready", plainStyle)
	t.Show()
	for e := range t.Events() {
		if e.Kind == terminal.Quit {
			break
		}
		if e.Kind != terminal.KeyDown {
			continue
		}
		for n := range 200 {
			frame := t.Frame()
			frame.Fill(byte('a'+n%26), plainStyle)
			frame.DrawText(0, 0, fmt.Sprint("frame ", n), plainStyle)
			t.Show()
			time.Sleep(time.Millisecond)
		}
		if err := os.WriteFile(os.Getenv("DONE"), nil, 0o600); err != nil {
			return err
		}
	}
	return nil
}
