package sweep_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/sim"
	"lagarena/game/sweep"
	"lagarena/netcode/netsim"
)

func parseSweep(t *testing.T, spec string) *sweep.Sweep {
	t.Helper()
	s, err := sweep.Parse([]string{spec})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestConcurrentSimulationsDoNotAffectEachOther(t *testing.T) {
	s := parseSweep(t, "copy=a,b,c,d")
	err := s.Execute(t.Context(), func(sweep.Run) (metrics.Metrics, error) {
		config := sim.Config{Scene: bot.Brawl, Players: 4, Settings: match.DefaultSettings(netsim.Far)}
		simulation, err := sim.NewScene(config)
		if err != nil {
			return metrics.Metrics{}, err
		}
		simulation.Run(5 * time.Second)
		return simulation.Metrics(), nil
	}, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range s.Runs {
		if got, expected := run.Metrics.DownBytes, s.Runs[0].Metrics.DownBytes; got != expected || got == 0 {
			t.Errorf("run %s: got %v bytes a second, expected %v", run.Values, got, expected)
		}
	}
}

func TestAFailedRunIsNamedInTheError(t *testing.T) {
	fail := func(sweep.Run) (metrics.Metrics, error) { return metrics.Metrics{}, errors.New("failed") }
	err := parseSweep(t, "--loss= 5").Execute(t.Context(), fail, func(int) {
		t.Error("a failed run counted as progress")
	})
	if err == nil || err.Error() != "with loss=5: failed" {
		t.Errorf("got %v", err)
	}
}

func TestInterruptedSweepKeepsCompletedRunsUnderUniqueColumnNames(t *testing.T) {
	s := parseSweep(t, "players=2,3,4")
	ctx, interrupt := context.WithCancel(t.Context())
	simulate := func(run sweep.Run) (metrics.Metrics, error) {
		if run.Values[0] != "2" {
			<-t.Context().Done() // Execute must not wait for this run
		}
		return metrics.Metrics{Players: 2}, nil
	}
	err := s.Execute(ctx, simulate, func(int) { interrupt() })
	if err == nil || err.Error() != "interrupted after 1 of 3 runs" {
		t.Errorf("got %v", err)
	}
	var text strings.Builder
	err = s.WriteCSV(&text)
	header, rows, _ := strings.Cut(text.String(), "\n")
	hasOneRow := strings.HasPrefix(rows, "2,2,") && strings.Count(rows, "\n") == 1
	if err != nil || !strings.HasPrefix(header, "players,players,") || !hasOneRow {
		t.Errorf("got %q, %v", text.String(), err)
	}
}
