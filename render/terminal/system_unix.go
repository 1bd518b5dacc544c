//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/unix"
)

const canSuspend = true

func openTty() (tcell.Tty, error) { return tcell.NewStdIoTty() }

// closeTty skips Drain, which waits for a stalled terminal and leaves the shell's input non-blocking.
func closeTty(tty tcell.Tty) { _ = tty.Stop() }

// watchWindow subscribes to the signals directly, because tcell's callback can miss the last of a burst.
func watchWindow(_ tcell.Tty, resizes, continues chan<- os.Signal) {
	signal.Notify(resizes, unix.SIGWINCH)
	signal.Notify(continues, unix.SIGCONT)
}

// stopJob sends SIGTSTP as Ctrl-Z does in cooked mode, and returns when the job continues.
func stopJob() {
	_ = unix.Kill(0, unix.SIGTSTP)
	time.Sleep(signalTimeout) // the signal may be delivered later, to another thread
}

// newProcessGroup keeps the signals for the game's job from reaching the guard.
func newProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// ignoreSignals lets the guard use the terminal from the background, and survive a SIGTERM sent by name.
func ignoreSignals() { signal.Ignore(unix.SIGTTOU, unix.SIGTERM) }

// openCrashPipe returns a pipe with a minimal buffer. A crashing process then blocks on its report, and cannot
// exit to the shell before the guard has restored the terminal.
func openCrashPipe() (r, w *os.File, err error) {
	const capacity = 16 // the kernel rounds it up to its minimum
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	for _, end := range ends {
		unix.CloseOnExec(end)
		_ = unix.SetsockoptInt(end, unix.SOL_SOCKET, unix.SO_SNDBUF, capacity)
		_ = unix.SetsockoptInt(end, unix.SOL_SOCKET, unix.SO_RCVBUF, capacity)
	}
	return os.NewFile(uintptr(ends[0]), "crash report"), os.NewFile(uintptr(ends[1]), "crash report"), nil
}

func redirectStderr(to *os.File) (undo func(), err error) {
	saved, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return func() {
		_ = unix.Dup2(saved, unix.Stderr)
		_ = unix.Close(saved)
	}, unix.Dup2(int(to.Fd()), unix.Stderr)
}
