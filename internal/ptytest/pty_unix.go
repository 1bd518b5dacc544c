//go:build unix

package ptytest

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// startInPty returns the pty's master, and the line settings from before the program ran.
func startInPty(cmd *exec.Cmd, size *pty.Winsize) (*os.File, *term.State, error) {
	master, slave, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _, _ = master.Close(), slave.Close() }()
	line, err := term.GetState(slave.Fd())
	if err = errors.Join(err, pty.Setsize(master, size)); err != nil {
		return nil, nil, err
	}

	// The library's file blocks, so closing it would neither end a read nor hang up.
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	if err = unix.SetNonblock(fd, true); err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
		err = cmd.Start()
	}
	if err != nil {
		return nil, nil, errors.Join(err, unix.Close(fd))
	}
	return os.NewFile(uintptr(fd), master.Name()), line, nil
}
