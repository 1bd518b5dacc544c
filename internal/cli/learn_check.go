package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"lagarena/game/grader"
	"lagarena/game/match"
	"lagarena/render/gradebook"
)

var errNoGoExercises = errors.New("this build does not contain your Go exercises; in the repository root, run: " +
	"go run -tags exercise . learn --check")

// selectExercises returns the exercise that c.Lesson names, or all of them if it is empty.
func (c *learnCommand) selectExercises() ([]*grader.Exercise, error) {
	if c.Lesson == "" {
		return allExercises, nil
	}
	exercise, err := findExercise(c.Lesson)
	return []*grader.Exercise{exercise}, err
}

func (c *learnCommand) checkGoExercises(out output) error {
	exercises, err := c.selectExercises()
	err = cmp.Or(err, checkPitfall(c.Pitfall), checkRange("timeout", c.Timeout, time.Millisecond, time.Hour))
	techniques, hasExercises := match.StudentTechniques()
	switch {
	case err != nil:
		return err
	case !hasExercises:
		return errNoGoExercises
	}
	return c.checkInChildProcesses(exercises, techniques, out)
}

func (c *learnCommand) checkInChildProcesses(
	exercises []*grader.Exercise, techniques match.Techniques, out output,
) error {
	var firstErr error
	for _, exercise := range exercises {
		title := fmt.Sprintf("%s (netcode/exercise/%s.go)", exercise.Name, exercise.FileStem)
		switch {
		case exercise == grader.Together && firstErr != nil:
			continue // it would only repeat those failures
		case exercise == grader.Together:
			title = exercise.Name
		case exercise.Name == "rewind" && techniques.LagCompensator == nil:
			if len(exercises) == 1 {
				return errors.New("to start this exercise, set SkipRewind to false in netcode/exercise/rewind.go")
			}
			fmt.Fprintf(out.stdout, "SKIP %s: set SkipRewind to false when you start\n", title)
			continue
		}
		args := []string{"exercise", "child", "--pitfall=" + string(c.Pitfall), exercise.Name}
		results, err := exercise.CheckInChild(context.Background(), c.Timeout, out.stdout, args...)
		if err != nil {
			return err
		}
		gradebook.PrintResults(out.stdout, title, results)
		if results.HasFailure() {
			firstErr = cmp.Or(firstErr,
				fmt.Errorf("%s is not right yet; follow its hint, and check again", exercise.Name))
		}
	}
	if firstErr == nil {
		fmt.Fprintln(out.stdout, "Well done. Now play on your own netcode: go run -tags exercise . --link far")
	}
	return firstErr
}
