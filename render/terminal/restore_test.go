//go:build unix

package terminal_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"lagarena/internal/ptytest"
)

var unreadKeys = strings.Repeat("wasd", 250)

func TestEveryExitPathRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, exit := range map[string]struct {
		keys    string
		signal  os.Signal
		status  int
		message string
	}{
		"return":          {keys: "4"},
		"Ctrl-C":          {keys: ptytest.CtrlC},
		"kitty Ctrl-C":    {keys: "\x1b[99;5u\x1b[99;5:3u"},
		"SIGINT":          {signal: syscall.SIGINT},
		"SIGTERM":         {signal: syscall.SIGTERM},
		"SIGHUP":          {signal: syscall.SIGHUP},
		"panic":           {keys: "1", status: 2, message: "panic: the screen's own fault"},
		"panic elsewhere": {keys: "2", status: 2, message: "panic: a library's fault"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := startProgram(t, "probe", ptytest.Options{Kitty: true, Width: 200, Height: 60})
			p.WaitForText("replies=1")
			if p.CheckRestored() == nil {
				t.Fatal("the terminal looks restored while in use")
			}
			p.Must(p.Send(exit.keys + unreadKeys))
			if exit.signal != nil {
				p.Must(p.Signal(exit.signal))
			}
			p.ExpectExit(exit.status)
			left := p.Screen().String()
			if exit.message == "" && strings.TrimSpace(left) != "" {
				t.Errorf("left on the screen:\n%s", left)
			}
			if exit.message != "" && (strings.Count(left, exit.message) != 1 || strings.Count(left, "[running]:\nlagarena/") != 1) {
				t.Errorf("expected one readable trace:\n%s", left)
			}
		})
	}
}

func TestAKilledProgramLeavesNoModes(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{Kitty: true})
	p.Must(p.Signal(syscall.SIGKILL))
	_, err := p.Wait()
	p.Must(err)
	if err := p.CheckRestored(); err != nil && !strings.HasSuffix(err.Error(), ": line settings") {
		t.Error(err) // the guard restores those after the exit, too late for this check
	}
}

func TestAProgramThatReadsNoEventsCanStillBeEnded(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "unresponsive", ptytest.Options{})
	p.Must(p.Send(unreadKeys + ptytest.CtrlC))
	p.ExpectExit(1)
}

func TestClosingTheTerminalEndsTheProgram(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{})
	p.HangUp()
	if state, err := p.Wait(); err != nil || !state.Success() {
		t.Errorf("%v, %v", state, err)
	}
}

// startSuspended runs the probe as a shell's job, sets it moving and stops it. The shell then waits for a
// line, and runs a command.
func startSuspended(t *testing.T, then string) ptytest.Test {
	t.Helper()
	p := ptytest.StartTest(t, ptytest.Options{
		Path: "/bin/sh", Args: []string{"-mc", `"$0"; echo at the shell; read line; ` + then, os.Args[0]},
		Env: []string{programVariable + "=probe", "GORACE=atexit_sleep_ms=0"}, Kitty: true,
	})
	p.WaitForText("HOLD")
	p.Must(p.Hold('d'))
	p.WaitForText("move=1,0")
	p.Must(p.Send("\x1b[122;5u\x1b[122;5:3u"))
	p.WaitForText("at the shell")
	p.Must(p.CheckRestored())
	p.Must(p.Send("\r"))
	return p
}

func TestCtrlZRestoresTheTerminalAndFgResumes(t *testing.T) {
	t.Parallel()
	p := startSuspended(t, "fg")
	p.WaitForText("replies=2")
	p.WaitForText("move=0,0")
	p.Must(p.Hold('w'))
	p.WaitForText("move=0,-1")
	p.Must(p.Send(ptytest.CtrlC))
	p.ExpectExit(0)
}

func TestASuspendedJobCanBeKilled(t *testing.T) {
	t.Parallel()
	startSuspended(t, "kill %1; bg; wait %1").ExpectExit(0)
}

func TestCtrlZWithoutJobControlResumes(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{})
	p.WaitForText("replies=1")
	p.Must(p.Send(ptytest.CtrlZ))
	p.WaitForText("replies=2")
	p.Tap('4')
	p.ExpectExit(0)
}
