package ptytest

import (
	"os"
	"os/exec"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

func startInPty(*exec.Cmd, *pty.Winsize) (*os.File, *term.State, error) {
	return nil, nil, pty.ErrUnsupported
}
