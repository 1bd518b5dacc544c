package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/internal/sanitize"
	"lagarena/netcode/rtc"
	"lagarena/render/terminal"
)

// The exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

const maxErrorWidth = 600

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Menu     menuCommand     `cmd:"" default:"withargs" help:"Open the start menu. This is what plain 'lagarena' does."`
	Host     hostCommand     `cmd:"" help:"Host a game and play in it."`
	Join     joinCommand     `cmd:"" help:"Join a game."`
	Serve    serveCommand    `cmd:"" help:"Host a game with no screen."`
	Bots     botsCommand     `cmd:"" help:"Send screenless players to a game, and report on its netcode."`
	Sim      simCommand      `cmd:"" help:"Simulate a game in virtual time, and report on its netcode."`
	Replay   replayCommand   `cmd:"" help:"Watch a recorded game."`
	Lab      labCommand      `cmd:"" help:"See two players' screens and the server's state side by side, and step through them."`
	Learn    learnCommand    `cmd:"" help:"Take the lessons in netcode, or have your exercises checked."`
	Exercise exerciseCommand `cmd:"" help:"Write the netcode yourself in JavaScript, and have it checked or graded."`
	Class    classCommand    `cmd:"" help:"Host as a lecturer: a projector view and a console."`
	Doctor   doctorCommand   `cmd:"" help:"Say what this terminal can do, and why a join would fail."`
}

// output holds the standard streams of a headless command.
type output struct{ stdout, stderr io.Writer }

// A usageError is an invalid command line. It gives exitUsage.
type usageError struct{ error }

// An exitRequest is the panic value that returns kong's exit status, after --help or --version, to Main.
type exitRequest int

// Main runs a command and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) (status int) {
	terminal.RunGuardIfRequested()
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case exitRequest:
			status = int(reason)
		default:
			panic(reason)
		}
	}()
	ctx, err := newParser(stdout, stderr).Parse(args)
	if err != nil {
		return reportError(usageError{err}, stderr)
	}
	return reportError(ctx.Run(output{stdout, stderr}), stderr)
}

func newParser(stdout, stderr io.Writer) *kong.Kong {
	options := append(newValueMappers(),
		kong.Name("lagarena"),
		kong.Description("Lag Arena: an arena shooter for terminals on a LAN, which shows you its netcode."),
		kong.Vars{"version": "lagarena " + describeVersion()},
		newFlagVars(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(stdout, stderr),
		kong.Exit(func(status int) { panic(exitRequest(status)) }),
		kong.WithHyphenPrefixedParameters(true),
	)
	return kong.Must(new(commands), options...)
}

func describeVersion() string {
	return fmt.Sprintf("%s (protocol %d, %s/%s)", realtime.Version(), protocol.Version, runtime.GOOS, runtime.GOARCH)
}

// reportError prints err as one line, and returns the exit status for it.
func reportError(err error, stderr io.Writer) int {
	if err == nil {
		return exitSuccess
	}
	message := sanitize.Line(err.Error(), maxErrorWidth)
	status := exitFailure
	switch {
	case errors.As(err, new(usageError)):
		message = strings.TrimRight(message, ".?") + "; see lagarena --help"
		status = exitUsage
	case errors.Is(err, rtc.ErrAddress):
		status = exitUsage
	}
	fmt.Fprintln(stderr, "lagarena:", message)
	return status
}

// newSignalContext returns a context that SIGINT, SIGTERM or SIGHUP cancels.
func newSignalContext() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
