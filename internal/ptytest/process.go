package ptytest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

// waitTimeout bounds every wait. Only a failure takes this long, so it can suit the slowest machine.
const waitTimeout = 30 * time.Second

// Options say what to run, and in what kind of terminal.
type Options struct {
	Path string
	Args []string
	Dir  string // the working directory; this process's if empty
	// Env is added to this process's environment, with TERM=xterm-256color and a UTF-8 locale.
	Env           []string
	Width, Height int  // 80x24 if zero
	Kitty         bool // speak the kitty keyboard protocol, and so report releases
	Unresponsive  bool // reply to no query
	// OnChange gets each new screen with the time that its last byte arrived. The process's output
	// is not read meanwhile.
	OnChange func(at time.Time, screen Screen)
}

// Process is a running program and the terminal that it controls. It is safe for concurrent use.
type Process struct {
	cmd       *exec.Cmd
	pty       *os.File
	emulator  *emulator
	byteCount atomic.Int64

	stalled atomic.Bool
	resumed chan struct{}

	lineAtStart, lineAtExit *term.State
	exited, drained         chan struct{}
	hangUp                  sync.Once
}

// Start runs a program as the leader of a new session. Close it when done.
func Start(o Options) (*Process, error) {
	w, h := cmp.Or(o.Width, 80), cmp.Or(o.Height, 24)
	p := &Process{
		cmd: exec.Command(o.Path, o.Args...), emulator: newEmulator(w, h, o.Kitty),
		resumed: make(chan struct{}, 1), exited: make(chan struct{}), drained: make(chan struct{}),
	}
	defaults := []string{"TERM=xterm-256color", "LANG=C.UTF-8", "LC_ALL=", "LC_CTYPE=", "NO_COLOR=", "COLORTERM="}
	p.cmd.Dir = o.Dir
	p.cmd.Env = slices.Concat(os.Environ(), defaults, o.Env)
	var err error
	if p.pty, p.lineAtStart, err = startInPty(p.cmd, newWinsize(w, h)); err != nil {
		return nil, fmt.Errorf("starting %s in a terminal: %w", o.Path, err)
	}
	go p.forwardReplies(o.Unresponsive)
	go p.readOutput(o.OnChange)
	go func() {
		_ = p.cmd.Wait() // the status is kept in ProcessState
		p.lineAtExit = p.readLineSettings()
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) forwardReplies(unresponsive bool) {
	if !unresponsive {
		_, _ = io.Copy(p.pty, p.emulator.vt)
	}
	_, _ = io.Copy(io.Discard, p.emulator.vt) // an unread reply would block the emulator
}

func (p *Process) readOutput(onChange func(time.Time, Screen)) {
	defer close(p.drained)
	defer p.emulator.close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := p.pty.Read(buffer)
		if err != nil {
			return
		}
		for p.stalled.Load() {
			<-p.resumed
		}
		at := time.Now()
		p.byteCount.Add(int64(n))
		if p.emulator.write(buffer[:n]) && onChange != nil {
			onChange(at, p.Screen())
		}
	}
}

// Screen is what the terminal shows now.
func (p *Process) Screen() Screen {
	screen, _ := p.emulator.watchScreen()
	return screen
}

// Await returns the first screen that satisfies condition. An error includes description and the last screen.
func (p *Process) Await(description string, condition func(Screen) bool) (Screen, error) {
	timeout := time.After(waitTimeout)
	for ended := false; ; {
		screen, changed := p.emulator.watchScreen()
		switch {
		case condition(screen):
			return screen, nil
		case ended:
			return screen, fmt.Errorf("the program ended before %s; the screen:\n%s", description, screen)
		}
		select {
		case <-changed:
		case <-p.drained:
			ended = true
		case <-timeout:
			return screen, fmt.Errorf("waited %v for %s; the screen:\n%s", waitTimeout, description, screen)
		}
	}
}

// AwaitText waits until the screen contains text.
func (p *Process) AwaitText(text string) (Screen, error) {
	return p.Await(fmt.Sprintf("%q", text), func(s Screen) bool { return s.Contains(text) })
}

// Resize changes the window's size.
func (p *Process) Resize(w, h int) error {
	p.emulator.resize(w, h)
	return pty.Setsize(p.pty, newWinsize(w, h))
}

// Pid is the program's process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Signal signals the program.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// BytesWritten is how many bytes of output the terminal has read.
func (p *Process) BytesWritten() int64 { return p.byteCount.Load() }

// StopReading stalls the terminal, as a slow SSH link does.
func (p *Process) StopReading() { p.stalled.Store(true) }

// ResumeReading ends a stall.
func (p *Process) ResumeReading() {
	p.stalled.Store(false)
	select {
	case p.resumed <- struct{}{}:
	default:
	}
}

// HangUp closes the terminal under the program.
func (p *Process) HangUp() {
	p.hangUp.Do(func() { _ = p.pty.Close() })
	p.ResumeReading()
}

// Wait returns how the program ended, once it has and, unless stalled, all its output is read.
func (p *Process) Wait() (*os.ProcessState, error) {
	ends := []chan struct{}{p.exited, p.drained}
	if p.stalled.Load() {
		ends = ends[:1]
	}
	for _, end := range ends {
		select {
		case <-end:
		case <-time.After(waitTimeout):
			return nil, fmt.Errorf("waited %v for the program to end; the screen:\n%s", waitTimeout, p.Screen())
		}
	}
	return p.cmd.ProcessState, nil
}

// CheckRestored reports how the terminal differs from a fresh one. Once the program has ended, the
// line settings are compared as they were at that moment, which is what a shell would inherit.
func (p *Process) CheckRestored() error {
	line := p.readLineSettings()
	select {
	case <-p.exited:
		line = p.lineAtExit
	default:
	}
	left := p.emulator.alteredModes()
	if line == nil || *line != *p.lineAtStart {
		left = append(left, "line settings")
	}
	if len(left) > 0 {
		return errors.New("the terminal is not restored: " + strings.Join(left, ", "))
	}
	return nil
}

// Close kills the program if it still runs, and frees the terminal.
func (p *Process) Close() {
	_ = p.cmd.Process.Kill()
	p.HangUp()
	<-p.exited
	<-p.drained
}

// readLineSettings returns the terminal's line settings, or nil if it is closed.
func (p *Process) readLineSettings() (state *term.State) {
	if conn, err := p.pty.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { state, _ = term.GetState(fd) })
	}
	return state
}

func newWinsize(w, h int) *pty.Winsize { return &pty.Winsize{Cols: uint16(w), Rows: uint16(h)} }
