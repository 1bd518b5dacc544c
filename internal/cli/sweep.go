package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/term"

	"lagarena/game/metrics"
	"lagarena/game/sweep"
	"lagarena/render/chart"
)

type sweepFlags struct {
	Sweep  []string `group:"Sweep" sep:"none" placeholder:"FLAG=A,B,C" help:"One run for each value of a flag; 'none' leaves the flag out. Repeat it for every combination."`
	Metric string   `group:"Sweep" placeholder:"FIELD" help:"The report field to chart. Default: rtt_ms."`
	Plot   string   `group:"Sweep" placeholder:"FILE.svg" help:"Also write the chart to a .svg or .png file. The first --sweep is its x axis."`
}

var unsweepableFlags = []string{"help", "version", "sweep", "metric", "plot", "format", "record"}

func (c *simCommand) runSweep(ctx *kong.Context, out output) error {
	s, err := sweep.Parse(c.Sweep)
	if err != nil {
		return usageError{err}
	}
	metric := cmp.Or(c.Metric, "rtt_ms")
	cache := new(fileCache)
	err = c.checkSweep(ctx, s, metric, cache)
	if err != nil {
		return usageError{err}
	}
	simulate := func(run sweep.Run) (metrics.Metrics, error) {
		command, err := parseRun(ctx.Args, s, run, cache)
		if err != nil {
			return metrics.Metrics{}, err
		}
		report, err := command.simulate()
		return report, cmp.Or(err, command.AfterRun())
	}
	signalCtx, stop := newSignalContext()
	defer stop()
	runErr := s.Execute(signalCtx, simulate, newProgressPrinter(out.stderr, len(s.Runs)))
	if runErr != nil && isTerminal(out.stderr) {
		fmt.Fprintln(out.stderr) // ends the progress line
	}
	doneRuns := s.ListDoneRuns()
	if len(doneRuns) == 0 {
		return runErr
	}
	if runErr != nil && c.Plot != "" { // a partial chart must not replace a complete one
		runErr = fmt.Errorf("%w; %s was not written", runErr, c.Plot)
		c.Plot = ""
	}
	for _, run := range doneRuns {
		if run.Metrics.Players == 0 {
			fmt.Fprintf(out.stderr, "lagarena: with %q: %v\n", s.DescribeRun(run, 0), errNobodyPlayed)
		}
	}
	return cmp.Or(c.writeSweep(out.stdout, s, metric), runErr)
}

// checkSweep finds every error that it can before the first run, because a sweep may take minutes.
func (c *simCommand) checkSweep(ctx *kong.Context, s *sweep.Sweep, metric string, cache *fileCache) error {
	if c.Record != "" {
		return errors.New("--record holds one run, so it cannot be used with --sweep")
	}
	for _, name := range s.Flags {
		hasName := func(flag *kong.Flag) bool { return flag != nil && flag.Name == name }
		if !slices.ContainsFunc(ctx.Flags(), hasName) || slices.Contains(unsweepableFlags, name) {
			return fmt.Errorf("--sweep must name a flag that changes the simulation, such as loss, not %q", name)
		}
		if slices.ContainsFunc(ctx.Path, func(part *kong.Path) bool { return hasName(part.Flag) }) {
			return fmt.Errorf("--%s is both set and swept; remove one of them", name)
		}
	}
	emptyChart, err := chart.New(s, metric)
	if err == nil && c.Plot != "" {
		_, err = os.Stat(filepath.Dir(c.Plot))
		err = cmp.Or(emptyChart.CheckImage(c.Plot), err)
	}
	if err != nil {
		return err
	}
	for _, run := range s.Runs {
		command, err := parseRun(ctx.Args, s, run, cache)
		if err == nil {
			_, err = command.newSimConfig()
		}
		if err != nil {
			return fmt.Errorf("with %s: %w", s.DescribeRun(run, 0), err)
		}
	}
	return nil
}

// parseRun parses args again with run's values as flags, so a swept value means exactly what a typed one does.
func parseRun(args []string, s *sweep.Sweep, run sweep.Run, cache *fileCache) (*simCommand, error) {
	args = slices.Clone(args)
	for i, value := range run.Values {
		if value != "none" {
			args = append(args, "--"+s.Flags[i]+"="+value)
		}
	}
	ctx, err := newParser(io.Discard, io.Discard).Parse(args)
	if err != nil {
		return nil, err
	}
	command := &ctx.Model.Target.Addr().Interface().(*commands).Sim
	command.traceCache, command.mapCache = cache, cache
	return command, nil
}

// newProgressPrinter updates one line on a terminal. Elsewhere it prints at most a line a second.
func newProgressPrinter(w io.Writer, runCount int) func(doneCount int) {
	printTime := time.Now()
	printProgress := func(doneCount int) {
		line := fmt.Sprintf("%d of %d runs done", doneCount, runCount)
		switch {
		case isTerminal(w) && doneCount < runCount:
			fmt.Fprint(w, line+"\r")
		case doneCount == runCount || time.Since(printTime) >= time.Second:
			fmt.Fprintln(w, line)
			printTime = time.Now()
		}
	}
	printProgress(0)
	return printProgress
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// writeSweep prints the results before it writes --plot, so that they survive a failure to write the file.
func (c *simCommand) writeSweep(w io.Writer, s *sweep.Sweep, metric string) error {
	metricChart, err := chart.New(s, metric)
	if err != nil {
		return err
	}
	switch c.Format {
	case metrics.CSV:
		err = s.WriteCSV(w)
	case metrics.JSON:
		err = s.WriteJSON(w)
	default:
		err = metricChart.WriteBars(w)
	}
	if err != nil || c.Plot == "" {
		return err
	}
	image, err := metricChart.RenderImage(c.Plot)
	if err == nil {
		err = os.WriteFile(c.Plot, image, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write the chart: %w", err)
	}
	return nil
}
