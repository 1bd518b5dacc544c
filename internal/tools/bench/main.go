// Bench builds the real binary, runs it in pseudo-terminals and over WebRTC on loopback, and prints a Markdown
// table of measurements and targets. It reads /proc, so it needs Linux.
// It may import any package, and none imports it.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"lagarena/internal/ptytest"
)

var groups = map[string]func(*benchmark) error{
	"bandwidth": (*benchmark).measureBandwidth,
	"start":     (*benchmark).measureStartup,
	"keys":      (*benchmark).measureKeyLatency,
	"client":    (*benchmark).measureClient,
	"server":    (*benchmark).measureServer,
	"ssh":       (*benchmark).measureSSH,
	"zoom":      (*benchmark).measureZoom,
}

type options struct {
	Groups   []string      `arg:"" enum:"${groups}" optional:"" help:"Any of ${groups}. Default: all."`
	Duration time.Duration `name:"for" default:"10s" help:"The length of each CPU measurement."`
}

// A benchmark is the state of one run.
type benchmark struct {
	ctx                context.Context // canceled by an interrupt, which kills the child processes
	table              table
	duration           time.Duration
	tempDirectory      string
	gamePath, barePath string
}

func main() {
	var o options
	names := slices.Sorted(maps.Keys(groups))
	parser := kong.Parse(&o, kong.Name("bench"), kong.Vars{"groups": strings.Join(names, ", ")})
	if len(o.Groups) == 0 {
		o.Groups = names
	}
	parser.FatalIfErrorf(runBenchmark(o))
}

// runBenchmark fails if something cannot be measured. A missed target is only marked in the table.
func runBenchmark(o options) error {
	if runtime.GOOS != "linux" {
		return errors.New("the benchmark reads /proc; run it on Linux")
	}
	if o.Duration < time.Second {
		return fmt.Errorf("--for must be at least 1s, not %v", o.Duration)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	directory, err := os.MkdirTemp("", "lagarena-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(directory) }()

	b := &benchmark{ctx: ctx, table: table{os.Stdout}, duration: o.Duration, tempDirectory: directory}
	b.gamePath, err = ptytest.Build("lagarena", directory)
	if err != nil {
		return err
	}
	b.barePath, err = ptytest.Build("lagarena/internal/tools/bench/bare", directory)
	if err != nil {
		return err
	}
	b.table.writeHeader()
	for _, name := range o.Groups {
		if err := groups[name](b); err != nil {
			return fmt.Errorf("group %s: %w", name, err)
		}
	}
	return nil
}

// sleep waits for duration, and returns an error if the run is interrupted first.
func (b *benchmark) sleep(duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-b.ctx.Done():
	}
	return b.ctx.Err()
}
