package cli

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"os"

	"lagarena/game/recording"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

type replayCommand struct {
	File   string `arg:"" help:"A recording, from --record or from Save the last round."`
	Format string `enum:"screen,json" default:"screen" help:"screen, or json to print its length and each round's scores."`
	keysFlag
	zoomFlag
}

func (c *replayCommand) Run(out output) error {
	// Stat comes first, because opening a named pipe would block.
	info, err := os.Stat(c.File)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file; give the file that --record wrote", c.File)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return fmt.Errorf("cannot read the recording: %w", err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	reader, err := recording.Open(file)
	if err == nil {
		err = c.play(reader, out)
	}
	if errors.Is(err, terminal.ErrNotATerminal) {
		return errors.New("replay needs a terminal on standard input and output; without one, use --format json")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if !reader.IsComplete {
		fmt.Fprintf(out.stderr, "lagarena: the file was cut short; its first %.1f s are whole\n",
			reader.Duration().Seconds())
	}
	return nil
}

func (c *replayCommand) play(reader *recording.Reader, out output) error {
	if c.Format != "json" {
		return runApp(c.Keys, ui.Options{Zoom: c.Zoom}, func(app *ui.App) error { return app.Replay(reader) })
	}
	summary, err := reader.Summarize()
	if err != nil {
		return err
	}
	return json.MarshalEncode(jsontext.NewEncoder(out.stdout), summary, json.Deterministic(true))
}
