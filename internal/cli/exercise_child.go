package cli

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"lagarena/game/grader"
	"lagarena/game/match"
	"lagarena/netcode/pitfall"
)

const maxExerciseStackBytes = 16 << 20

var allExercises = append(slices.Clone(grader.Exercises), grader.Together)

func findExercise(name string) (*grader.Exercise, error) {
	index := slices.IndexFunc(allExercises, func(e *grader.Exercise) bool { return strings.EqualFold(e.Name, name) })
	if index < 0 {
		names := joinNames(allExercises, func(e *grader.Exercise) string { return e.Name })
		return nil, usageError{fmt.Errorf("there is no exercise %q; choose one of %s", name, names)}
	}
	return allExercises[index], nil
}

// exerciseChildCommand is the child process of both exercise check and learn --check.
type exerciseChildCommand struct {
	Name      string       `arg:"" help:"The exercise."`
	Directory *string      `arg:"" optional:"" help:"A JavaScript submission. Default: the Go code in this build."`
	Pitfall   pitfall.Name `help:"A mistake to add to the Go code."`
}

func (c *exerciseChildCommand) Run(out output) error {
	exercise, err := findExercise(c.Name)
	if err != nil {
		return err
	}
	if c.Directory != nil {
		grader.SendResults(out.stderr, exercise.CheckScript(*c.Directory))
		return nil
	}
	techniques, hasExercises := match.StudentTechniques()
	if !hasExercises {
		return errNoGoExercises
	}
	debug.SetMaxStack(maxExerciseStackBytes)
	grader.SendResults(out.stderr, exercise.Check(grader.Submission{Techniques: techniques, Pitfall: c.Pitfall}))
	return nil
}
