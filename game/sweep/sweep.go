package sweep

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"lagarena/game/metrics"
)

// MaxRuns bounds the number of combinations.
const MaxRuns = 1000

// A Sweep is a set of runs.
type Sweep struct {
	Flags []string // without dashes
	Runs  []Run    // the last flag varies fastest
}

// A Run is one combination of values, and its report.
type Run struct {
	Values  []string // one for each of Sweep.Flags, as typed
	Metrics metrics.Metrics
	Done    bool // Metrics is set
}

// Parse returns the Cartesian product of specs, each of the form FLAG=A,B,C.
func Parse(specs []string) (*Sweep, error) {
	s := &Sweep{Runs: []Run{{}}}
	for _, spec := range specs {
		flag, list, _ := strings.Cut(spec, "=")
		flag = strings.TrimLeft(flag, "- ")
		values := strings.Split(list, ",")
		for i := range values {
			values[i] = strings.TrimSpace(values[i])
		}
		switch {
		case flag == "" || slices.Contains(values, ""):
			return nil, fmt.Errorf("--sweep must be FLAG=A,B,C with no empty value, such as loss=0,5,10, not %q", spec)
		case len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values):
			return nil, fmt.Errorf("--sweep %s lists a value twice", flag)
		case slices.Contains(s.Flags, flag):
			return nil, fmt.Errorf("--sweep names %s twice; list all its values in one", flag)
		case len(s.Runs)*len(values) > MaxRuns:
			return nil, fmt.Errorf("--sweep gives at least %d runs, over the limit of %d",
				len(s.Runs)*len(values), MaxRuns)
		}
		s.addFlag(flag, values)
	}
	return s, nil
}

func (s *Sweep) addFlag(flag string, values []string) {
	var runs []Run
	for _, run := range s.Runs {
		for _, value := range values {
			runs = append(runs, Run{Values: append(slices.Clone(run.Values), value)})
		}
	}
	s.Flags, s.Runs = append(s.Flags, flag), runs
}

// DescribeRun returns "FLAG=VALUE" for each of run's flags from the index firstFlag on.
func (s *Sweep) DescribeRun(run Run, firstFlag int) string {
	var pairs []string
	for i := firstFlag; i < len(s.Flags); i++ {
		pairs = append(pairs, s.Flags[i]+"="+run.Values[i])
	}
	return strings.Join(pairs, " ")
}

// Execute completes each run by concurrent calls of simulate, and calls onProgress after each. At the first error, or
// when ctx ends, it returns without waiting for the calls in progress. The runs that are Done keep their Metrics.
func (s *Sweep) Execute(
	ctx context.Context, simulate func(Run) (metrics.Metrics, error), onProgress func(doneCount int),
) error {
	type result struct {
		run    *Run
		report metrics.Metrics
		err    error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pending, results := make(chan *Run, len(s.Runs)), make(chan result, len(s.Runs))
	for i := range s.Runs {
		pending <- &s.Runs[i]
	}
	close(pending)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for run := range pending {
				if ctx.Err() != nil {
					return
				}
				report, err := simulate(*run)
				results <- result{run, report, err}
			}
		}()
	}
	for doneCount := range len(s.Runs) {
		select {
		case <-ctx.Done():
			return fmt.Errorf("interrupted after %d of %d runs", doneCount, len(s.Runs))
		case r := <-results:
			if r.err != nil {
				return fmt.Errorf("with %s: %w", s.DescribeRun(*r.run, 0), r.err)
			}
			r.run.Metrics, r.run.Done = r.report, true
			onProgress(doneCount + 1)
		}
	}
	return nil
}
