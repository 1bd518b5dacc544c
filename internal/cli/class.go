package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classserver"
	"lagarena/game/recording"
	"lagarena/netcode/netsim"
	"lagarena/render/terminal"
	"lagarena/render/ui"
	"lagarena/render/ui/instructor"
)

type classCommand struct {
	Experiment string        `name:"run" group:"Class" placeholder:"EXPERIMENT" help:"Run prediction, interpolation or rewind with no screen, and exit. The link is far, unless a link flag is given."`
	Players    *int          `group:"Class" placeholder:"N" help:"With --run, how many to wait for. Default: 2."`
	For        time.Duration `group:"Class" default:"2m" help:"How long an experiment is played, both halves together."`
	Results    string        `group:"Class" placeholder:"FILE" help:"Where to write a CSV row for each player and half. The file must not exist. Default: class-DATE.csv, numbered if that exists."`
	Name       string        `group:"Hosting" help:"What to call the class in the list. Default: your login name."`
	passwordFlag
	keysFlag
	hostingFlags
	netFlags
}

func (c *classCommand) Run(ctx *kong.Context, out output) error {
	if c.Exercise != "" {
		return usageError{errors.New("class does not take --exercise, because code is never sent to students")}
	}
	if c.TraceUp != "" || c.TraceDown != "" {
		return usageError{errors.New("a class cannot send a trace to its students; " +
			"use --link, --rtt, --jitter and --loss")}
	}
	settings, err := c.networkSettings()
	err = cmp.Or(err, checkRange("for", c.For, classroom.MinDuration, classroom.MaxDuration))
	if err != nil {
		return err
	}
	config := classserver.Config{Room: classroom.Config{Settings: settings, Duration: c.For}, ResultsPath: c.Results}
	config.Server, _, err = c.newServerConfig()
	if err != nil {
		return err
	}
	config.Server.Name = cmp.Or(c.Name, lookUpLoginName())
	config.Server.Password = c.Password
	if c.Experiment == "" {
		return c.runProjector(config, out)
	}
	config.Room.ExperimentSettings = settings
	if !slices.ContainsFunc(ctx.Path, isLinkFlag) {
		config.Room.ExperimentSettings.Link = netsim.Far
	}
	return c.runHeadless(config, out)
}

func isLinkFlag(part *kong.Path) bool {
	return part.Flag != nil && part.Flag.Group != nil && part.Flag.Group.Key == "Link"
}

func (c *classCommand) runProjector(config classserver.Config, out output) error {
	if c.Players != nil {
		return usageError{errors.New("--players says how many --run waits for, so give --run as well")}
	}
	class, err := classserver.Serve(config)
	if err != nil {
		return err
	}
	options := ui.Options{Password: c.Password, SaveRecording: recording.Save}
	err = runApp(c.Keys, options, func(app *ui.App) error { return instructor.Open(app, class) })
	if errors.Is(err, terminal.ErrNotATerminal) {
		err = errors.New("the projector needs a terminal on standard input and output; " +
			"without one, use --run, or `lagarena serve` or `lagarena sim`")
	}
	return cmp.Or(closeClass(class, out), err)
}

func (c *classCommand) runHeadless(config classserver.Config, out output) error {
	experiment := classroom.FindExperiment(c.Experiment)
	if experiment == nil {
		names := joinNames(classroom.Experiments, func(e *classroom.Experiment) string { return e.Name })
		return usageError{fmt.Errorf("--run must be one of %s, not %q", names, c.Experiment)}
	}
	playerCount := *cmp.Or(c.Players, new(2))
	if err := checkRange("players", playerCount, 1, c.MaxPlayers-max(0, config.Server.Bots)); err != nil {
		return err
	}
	ctx, stop := newSignalContext()
	defer stop()
	log, flush := newAsyncLogger(out.stderr)
	defer flush()
	config.Server.Log = log
	class, err := classserver.Serve(config)
	if err != nil {
		return err
	}
	log.Info("waiting", "address", class.Address(), "players", playerCount, "experiment", experiment.Name)
	outcome := class.RunExperiment(ctx, experiment, playerCount)
	if err := closeClass(class, out); err != nil || outcome == nil {
		return err
	}
	return printOutcome(out.stdout, outcome)
}

// closeClass ends class, and prints the rows that could not be written to the results file.
func closeClass(class *classserver.Server, out output) error {
	err := class.Close()
	if saved := class.SaveStatus(); saved.RowCount > 0 {
		fmt.Fprintf(out.stderr, "Saved %d rows of results in %s\n", saved.RowCount, saved.Path)
	}
	if saved := class.AnswersStatus(); saved.RowCount > 0 {
		fmt.Fprintf(out.stderr, "Saved the answers in %s\n", saved.Path)
	}
	if unsaved, ok := errors.AsType[*classserver.UnsavedError](err); ok {
		_, _ = out.stdout.Write(unsaved.CSV) // stdout is the last fallback
		return fmt.Errorf("%w; the missing rows are on standard output, so copy them from there", err)
	}
	return cmp.Or(err, class.RecordingErr())
}

func printOutcome(w io.Writer, outcome *classroom.Outcome) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, line := range outcome.Table() {
		fmt.Fprintln(table, strings.Join(line, "\t"))
	}
	fmt.Fprintln(table, outcome.DescribeSample())
	return table.Flush()
}
