package terminal

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"runtime/debug"

	"github.com/charmbracelet/x/term"
)

// guardVariable marks a process as the guard, and holds the lineSettings that it restores.
const guardVariable = "LAGARENA_TERMINAL_GUARD"

// A guard is a child process that restores the terminal after a crash. No deferred call runs when another
// goroutine panics, but the runtime copies its crash report to a pipe. At the first byte, or at EOF, the guard
// restores the terminal and then prints the report.
type guard struct {
	process       *exec.Cmd
	restoreStderr func()
}

// RunGuardIfRequested does not return if Run started this process as its crash guard. Call it first in main.
func RunGuardIfRequested() {
	var cooked lineSettings
	err := json.Unmarshal([]byte(os.Getenv(guardVariable)), &cooked)
	if err != nil {
		return
	}
	ignoreSignals()
	report := os.Stderr // see startGuard
	firstByte := make([]byte, 1)
	n, _ := report.Read(firstByte)
	cooked.apply()
	_, _ = os.Stdout.WriteString(resetModes)
	_, _ = os.Stdout.Write(firstByte[:n])
	_, _ = io.Copy(os.Stdout, report)
	os.Exit(0)
}

func startGuard(cooked lineSettings) (*guard, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(cooked)
	if err != nil {
		return nil, err
	}
	reader, writer, err := openCrashPipe()
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = reader.Close(), writer.Close() }() // the guard and the runtime keep duplicates

	// The guard needs the terminal as both input and output, and Windows passes only three files to a child.
	g := &guard{process: exec.Command(executable), restoreStderr: func() {}}
	g.process.Stdin, g.process.Stdout, g.process.Stderr = os.Stdin, os.Stdout, reader
	g.process.SysProcAttr = newProcessGroup()
	g.process.Env = append(os.Environ(), guardVariable+"="+string(settings))
	err = g.process.Start()
	if err != nil {
		return nil, err
	}
	err = debug.SetCrashOutput(writer, debug.CrashOptions{})
	if err == nil && term.IsTerminal(os.Stderr.Fd()) {
		err = g.discardStderr() // or the report would be printed twice
	}
	if err != nil {
		g.stop(true)
		return nil, err
	}
	return g, nil
}

func (g *guard) discardStderr() error {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	undo, err := redirectStderr(null)
	if err != nil {
		_ = null.Close()
		return err
	}
	g.restoreStderr = func() {
		undo()
		_ = null.Close()
	}
	return nil
}

// stop ends the guard if restored is true. Otherwise the terminal is stalled, and the guard stays to restore it.
func (g *guard) stop(restored bool) {
	if restored {
		_ = g.process.Process.Kill()
		_ = g.process.Wait()
	}
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	g.restoreStderr()
}
