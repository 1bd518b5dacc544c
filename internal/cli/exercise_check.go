package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sync/errgroup"

	"lagarena/game/grader"
	"lagarena/game/script"
	"lagarena/render/gradebook"
)

const watchInterval = 200 * time.Millisecond

type exerciseCheckCommand struct {
	Directories []string      `arg:"" name:"dir" help:"The submissions. Each is a directory with the four files."`
	Watch       bool          `help:"Check again whenever a file is saved, until Ctrl-C."`
	Format      string        `enum:"table,json,csv" default:"table" help:"table, json (one Gradescope object a line) or csv."`
	Timeout     time.Duration `default:"10s" help:"The time limit for all the tests of one file."`
}

func (c *exerciseCheckCommand) Run(out output) error {
	if err := checkRange("timeout", c.Timeout, time.Millisecond, time.Hour); err != nil {
		return err
	}
	ctx, stop := newSignalContext()
	defer stop()
	if c.Watch {
		return c.watch(ctx, out)
	}
	return c.checkAll(ctx, c.newGradeWriter(out))
}

func (c *exerciseCheckCommand) newGradeWriter(out output) *gradebook.Writer {
	return &gradebook.Writer{Out: out.stdout, Format: c.Format, IsBatch: len(c.Directories) > 1, IsWatching: c.Watch}
}

var errSubmissionFailed = errors.New("not every test passed")

// checkAll prints each submission's report, in the order given, as soon as it is complete.
func (c *exerciseCheckCommand) checkAll(ctx context.Context, writer *gradebook.Writer) error {
	failureCount := 0
	// A batch has a process for each core, or one submission's four.
	for directories := range slices.Chunk(c.Directories, max(1, runtime.GOMAXPROCS(0)/len(grader.Exercises))) {
		grades, err := c.gradeConcurrently(ctx, directories)
		if err != nil {
			return err
		}
		for _, g := range grades {
			if err := writer.Write(g); err != nil {
				return err
			}
			if score, maxScore := g.ComputeScore(); score < maxScore {
				failureCount++
			}
		}
	}
	if failureCount > 0 {
		return fmt.Errorf("%w in %d of %d submissions", errSubmissionFailed, failureCount, len(c.Directories))
	}
	return nil
}

func (c *exerciseCheckCommand) gradeConcurrently(ctx context.Context, directories []string) ([]gradebook.Grade, error) {
	var group errgroup.Group
	grades := make([]gradebook.Grade, len(directories))
	for i, directory := range directories {
		grades[i] = gradebook.Grade{Submission: directory, Results: make([]grader.Results, len(grader.Exercises))}
		for j, exercise := range grader.Exercises {
			group.Go(func() (err error) {
				args := []string{"exercise", "child", "--", exercise.Name, directory}
				grades[i].Results[j], err = exercise.CheckInChild(ctx, c.Timeout, io.Discard, args...)
				return err
			})
		}
	}
	return grades, group.Wait()
}

// watch polls, which also sees an editor that saves by renaming, and a network or WSL drive. It returns the result of
// the last complete check.
func (c *exerciseCheckCommand) watch(ctx context.Context, out output) error {
	var checked []fileVersion
	lastErr := errSubmissionFailed
	for ctx.Err() == nil {
		if current := c.readFileVersions(); !slices.Equal(current, checked) {
			writer := c.newGradeWriter(out)
			for i, version := range slices.Backward(checked) {
				if version != current[i] {
					writer.SavedFileIndex = i % len(script.Files)
				}
			}
			checked = current
			if isTerminal(out.stdout) { // or the previous report would pass for part of this one
				fmt.Fprint(out.stdout, ansi.CursorHomePosition+ansi.EraseEntireScreen)
			}
			err := c.checkAll(ctx, writer)
			if ctx.Err() != nil {
				break
			}
			if err != nil && !errors.Is(err, errSubmissionFailed) {
				return err
			}
			lastErr = err
			fmt.Fprintf(out.stderr, "Checked at %s. Save a file to check again; Ctrl-C stops.\n",
				time.Now().Format(time.TimeOnly))
		}
		time.Sleep(watchInterval)
	}
	return lastErr
}

// A fileVersion is zero for a missing file.
type fileVersion struct{ size, modifiedNanos int64 }

func (c *exerciseCheckCommand) readFileVersions() (versions []fileVersion) {
	for _, directory := range c.Directories {
		for _, file := range script.Files {
			var version fileVersion
			path := filepath.Join(directory, script.FindFile(os.DirFS(directory), file))
			if info, err := os.Stat(path); err == nil {
				version = fileVersion{info.Size(), info.ModTime().UnixNano()}
			}
			versions = append(versions, version)
		}
	}
	return versions
}
