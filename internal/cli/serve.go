package cli

import (
	"cmp"
	"io"
	"log/slog"
	"slices"
	"time"

	"lagarena/game/realtime"
)

type serveCommand struct {
	Name string `group:"Hosting" help:"What to call the game in the list. Default: your login name."`
	passwordFlag
	hostingFlags
}

func (c *serveCommand) Run(out output) error {
	config, _, err := c.newServerConfig()
	if err != nil {
		return err
	}
	ctx, stop := newSignalContext()
	defer stop()
	log, flush := newAsyncLogger(out.stderr)
	defer flush()
	config.Name = cmp.Or(c.Name, lookUpLoginName())
	config.Password = c.Password
	config.Log = log
	server, err := realtime.Serve(config)
	if err != nil {
		return err
	}
	log.Info("serving", "address", server.Address(), "version", realtime.Version())
	if command := server.SSHCommand("NAME"); command != "" {
		log.Info("guests can also join with", "command", command)
	}
	<-ctx.Done()
	server.Close()
	return server.RecordingErr()
}

// newAsyncLogger returns a logger that never blocks the server: while w is stalled, lines are dropped.
func newAsyncLogger(w io.Writer) (log *slog.Logger, flush func()) {
	lines := make(nonBlockingWriter, 1024)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for line := <-lines; line != nil; line = <-lines {
			_, _ = w.Write(line) // there is nowhere to report a log that cannot be written
		}
	}()
	return slog.New(slog.NewTextHandler(lines, nil)), func() {
		_, _ = lines.Write(nil) // nil ends the goroutine
		select {
		case <-done:
		case <-time.After(time.Second):
		}
	}
}

// A nonBlockingWriter queues each write, and drops it if the queue is full.
type nonBlockingWriter chan []byte

func (w nonBlockingWriter) Write(line []byte) (int, error) {
	select {
	case w <- slices.Clone(line):
	default:
	}
	return len(line), nil
}
