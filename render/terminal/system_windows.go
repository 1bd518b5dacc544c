package terminal

import (
	"os"
	"syscall"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/windows"
)

const canSuspend = false

// consoleTty reads one byte at a time, because tcell's console waits 10 ms for each further byte of a buffer.
type consoleTty struct{ tcell.Tty }

func (t consoleTty) Read(buffer []byte) (int, error) { return t.Tty.Read(buffer[:min(len(buffer), 1)]) }

func openTty() (tcell.Tty, error) {
	tty, err := tcell.NewDevTty()
	return consoleTty{tty}, err
}

func closeTty(tty tcell.Tty) {
	_ = tty.Drain()
	_ = tty.Stop()
	_ = tty.Close()
}

func watchWindow(tty tcell.Tty, resizes, _ chan<- os.Signal) {
	tty.NotifyResize(func() {
		select {
		case resizes <- nil:
		default:
		}
	})
}

func stopJob() {}

func newProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func ignoreSignals() {}

// openCrashPipe returns an ordinary pipe, because Windows shells reset the console's modes at each prompt.
func openCrashPipe() (r, w *os.File, err error) { return os.Pipe() }

// redirectStderr moves the handle that the runtime looks up for each of its own writes.
func redirectStderr(to *os.File) (undo func(), err error) {
	return func() {
		_ = windows.SetStdHandle(windows.STD_ERROR_HANDLE, windows.Handle(os.Stderr.Fd()))
	}, windows.SetStdHandle(windows.STD_ERROR_HANDLE, windows.Handle(to.Fd()))
}
