package grader

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// Each exercise is checked in a child process, because a goroutine in an infinite loop cannot be stopped, and a
// stack overflow cannot be recovered. The child prints each result as it has it, so a crash loses only the rest.

const resultPrefix = "lagarena-result "

var (
	crashPattern        = regexp.MustCompile(`(?m)^(?:panic|fatal error): (.*)`)
	exerciseLinePattern = regexp.MustCompile(`netcode/exercise/\w+\.go:\d+`)
)

// SendResults is the child's side of CheckInChild. It uses stderr, which leaves stdout to the student.
func SendResults(stderr io.Writer, results iter.Seq[Result]) {
	for result := range results {
		line, _ := json.Marshal(result) // strings and booleans always encode
		fmt.Fprintf(stderr, "\n%s%s\n", resultPrefix, line)
	}
}

// CheckInChild runs this program with args, which must make it call SendResults, and returns a result for every test.
// An error means that the child could not run, which says nothing about the submission.
func (e *Exercise) CheckInChild(
	ctx context.Context, timeout time.Duration, stdout io.Writer, args ...string,
) (Results, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	childCtx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stderr bytes.Buffer
	child := exec.CommandContext(childCtx, program, args...)
	child.Stdout, child.Stderr = stdout, &stderr
	err = child.Run()
	if ctx.Err() != nil || child.ProcessState == nil && childCtx.Err() == nil {
		return nil, fmt.Errorf("cannot check %s: %w", e.Name, cmp.Or(ctx.Err(), err))
	}
	failure := describeEarlyExit(child.ProcessState, stderr.String())
	if childCtx.Err() != nil {
		failure.Got = fmt.Sprintf("it was still running after %v", timeout)
		failure.Hint = "Your code hangs. Look for a loop whose condition never changes, or that appends to what it " +
			"iterates over."
	}
	return e.completeResults(parseResults(stderr.String()), failure), nil
}

func parseResults(stderr string) (results Results) {
	for line := range strings.Lines(stderr) {
		var result Result
		text, isResult := strings.CutPrefix(line, resultPrefix)
		if isResult && json.Unmarshal([]byte(text), &result) == nil {
			results = append(results, result)
		}
	}
	return results
}

func describeEarlyExit(state *os.ProcessState, stderr string) Result {
	crash := crashPattern.FindStringSubmatch(stderr)
	if crash == nil {
		return Result{
			Got:  fmt.Sprintf("the process ended during the test (%v)", state),
			Hint: "Your code exits the program. Return from the function instead.",
		}
	}
	location := cmp.Or(exerciseLinePattern.FindString(stderr), "what your code returns and stores")
	return Result{
		Got: "it crashed: " + crash[1],
		Hint: "Look at " + location + ". Check the edge cases: there may be no pending input, only one sample, " +
			"or no sample newer than the render time.",
	}
}
