package terminal

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/gdamore/tcell/v2"
)

const (
	signalTimeout = 50 * time.Millisecond // how long a signal may take to arrive
	quitTimeout   = 5 * time.Second       // how long the caller may ignore Quit
)

// ErrNotATerminal is what Run returns when standard input or output is a file or a pipe.
var ErrNotATerminal = errors.New("this needs a terminal on standard input and output; " +
	"without one, use `lagarena serve` to host or `lagarena sim` to measure")

// Run opens the process's own terminal, calls use, and restores the terminal, even after a panic in any goroutine.
// It ends the process if use ignores a Quit event for quitTimeout. Standard error is discarded meanwhile if it
// is the terminal. The program's main function must start with RunGuardIfRequested.
// keyMode can override the detection of key releases.
func Run(keyMode KeyMode, use func(*Terminal) error) error {
	if !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stdout.Fd()) {
		return ErrNotATerminal
	}
	s, err := openLocalSession(keyMode)
	if err != nil {
		return fmt.Errorf("cannot initialize this terminal (%w); try another one", err)
	}
	defer s.Close()
	return use(s.Terminal)
}

// A localSession adds raw mode, signals, job control and the crash guard to a session.
type localSession struct {
	*session
	tty         tcell.Tty
	guard       *guard
	cooked, raw lineSettings

	quitSignals, resizeSignals, continueSignals chan os.Signal
}

func openLocalSession(keyMode KeyMode) (*localSession, error) {
	s := &localSession{
		quitSignals:     make(chan os.Signal, 1),
		resizeSignals:   make(chan os.Signal, 1),
		continueSignals: make(chan os.Signal, 1),
	}
	var err error
	s.tty, err = openTty()
	if err != nil {
		return nil, err
	}
	s.cooked, err = readLineSettings()
	if err != nil {
		return nil, err
	}
	s.guard, err = startGuard(s.cooked)
	if err != nil {
		return nil, err
	}
	err = s.start(keyMode)
	if err != nil {
		s.cooked.apply()
		s.guard.stop(true)
		return nil, err
	}
	return s, nil
}

func (s *localSession) start(keyMode KeyMode) error {
	err := s.tty.Start()
	if err != nil {
		return err
	}
	s.raw, err = readLineSettings()
	if err != nil {
		return err
	}
	signal.Notify(s.quitSignals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	watchWindow(s.tty, s.resizeSignals, s.continueSignals)
	width, height := readWindowSize()
	s.session, err = newSession(Stream{
		Reader: s.tty, Writer: s.tty, Width: width, Height: height, Getenv: getProcessVariable, KeyMode: keyMode,
	})
	if err != nil {
		return err
	}
	s.tasks = make(chan func())
	s.onQuit = func() { go s.exitAfterTimeout() }
	if canSuspend {
		s.onSuspend = s.suspend
	}
	go s.forwardSignals()
	go func() {
		s.run()
		s.restore()
	}()
	return nil
}

// readWindowSize avoids tcell, which reports the scrollback's size on Windows. A serial line has no size.
func readWindowSize() (width, height int) {
	width, height, _ = term.GetSize(os.Stdout.Fd())
	if width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

func (s *localSession) forwardSignals() {
	for {
		var task func()
		select {
		case <-s.resizeSignals:
			s.Resize(readWindowSize())
			continue
		case <-s.continueSignals:
			task = s.resume
		case <-s.quitSignals:
			task = s.handleQuitSignal
		case <-s.closed:
			return
		}
		select {
		case s.tasks <- task:
		case <-s.closed:
		}
	}
}

func (s *localSession) handleQuitSignal() {
	if !s.quitting {
		s.queue = nil // Quit must not wait behind queued keys, each of which draws a frame
	}
	s.requestQuit()
}

func (s *localSession) exitAfterTimeout() {
	select {
	case <-s.closing:
	case <-time.After(quitTimeout):
		s.Close()
		os.Exit(1)
	}
}

func (s *localSession) suspend() {
	quitSignals := make(chan os.Signal, 1)
	signal.Notify(quitSignals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(quitSignals)
	signal.Stop(s.continueSignals) // this call resumes, so forwardSignals must not
	defer watchWindow(s.tty, s.resizeSignals, s.continueSignals)

	s.resetModes()
	s.cooked.apply()
	stopJob()
	// A job that is killed while stopped continues in the background, where using the tty would stop it again.
	// A job that no shell controls is never stopped, and receives no SIGCONT.
	select {
	case <-quitSignals:
		s.detached = true
		s.requestQuit()
	case <-time.After(signalTimeout):
		s.resume()
	}
}

// resume sets every mode again, because the shell used the terminal while the process was stopped.
func (s *localSession) resume() {
	if s.detached {
		return
	}
	s.raw.apply()
	s.output.resetModes()
	s.setSize(readWindowSize())
	s.enableModes()
	s.handleEvents([]Event{{Kind: FocusLost}, {Kind: Resize}})
}

func (s *localSession) restore() {
	confirmed := false
	if !s.detached {
		confirmed = s.resetModes()
		closeTty(s.tty)
	}
	// The reply can arrive before output clears its writing flag. A guard left running would then clear the
	// shell's screen, including the program's final output.
	s.guard.stop(confirmed || s.output.isFlushed())
	for _, signals := range []chan os.Signal{s.quitSignals, s.resizeSignals, s.continueSignals} {
		signal.Stop(signals)
	}
	s.finish()
}
