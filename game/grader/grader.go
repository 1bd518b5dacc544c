package grader

import (
	"iter"
	"slices"

	"lagarena/game/match"
	"lagarena/game/script"
	"lagarena/netcode/pitfall"
)

// A Submission is the code to test.
type Submission struct {
	match.Techniques
	// Pitfall, if set, is added to the play test of the exercise that detects it.
	Pitfall pitfall.Name

	program *script.Program // nil for Go code
}

// A Result is the outcome of one test.
type Result struct {
	Name                 string
	Passed               bool
	Skipped              bool   // it failed without running, because an earlier test failed
	Input, Expected, Got string // of a test that failed
	Hint                 string // names the mistake; on a test that passed, it is a note
	Log                  string
}

// Results are the outcomes of an exercise's tests, in order.
type Results []Result

// FindFailure returns the index of the first test that failed, or -1.
func (r Results) FindFailure() int {
	return slices.IndexFunc(r, func(result Result) bool { return !result.Passed })
}

// HasFailure reports whether any test failed.
func (r Results) HasFailure() bool { return r.FindFailure() >= 0 }

// CountPassed returns the number of tests that passed.
func (r Results) CountPassed() (count int) {
	for _, result := range r {
		if result.Passed {
			count++
		}
	}
	return count
}

// An Exercise tests one technique.
type Exercise struct {
	Name     string
	FileStem string // its file is FileStem.js, or FileStem.go in netcode/exercise

	cases []directCase
	play  playTest
}

// A directCase calls a technique on a small input. It returns a hint even if it passes, because the code
// under test may have thrown an exception, after which the reference implementation gave the result.
type directCase struct {
	name string
	run  func(match.Techniques) Result
}

// Exercises are in the order to do them.
var Exercises = []*Exercise{
	{"prediction", "predict", predictionCases, predictionPlay},
	{"reconciliation", "reconcile", reconciliationCases, reconciliationPlay},
	{"interpolation", "interpolate", interpolationCases, interpolationPlay},
	{"rewind", "rewind", rewindCases, rewindPlay},
}

// Together plays all the techniques at once, where the pitfalls outside any one of them show.
var Together = &Exercise{Name: "together", play: combinedPlay}

// completeResults returns one result for each test. The first test that results lacks gets failure, and the rest
// are skipped.
func (e *Exercise) completeResults(results Results, failure Result) Results {
	var names []string
	for _, c := range e.cases {
		names = append(names, c.name)
	}
	names = append(names, e.play.name)
	for len(results) < len(names) {
		failure.Name = names[len(results)]
		results = append(results, failure)
		failure = Result{Skipped: true}
	}
	return results[:len(names)]
}

// CheckScript is Check for the exercise's JavaScript file in directory. A file that does not load fails the first test.
func (e *Exercise) CheckScript(directory string) iter.Seq[Result] {
	program, err := script.Load(directory, e.FileStem+".js")
	if err != nil {
		return slices.Values(e.completeResults(nil, Result{Got: err.Error()}))
	}
	return e.Check(Submission{Techniques: program.Techniques, program: program})
}

// Check yields the result of each test. If the first case fails, the rest are skipped, so that a template earns no
// points for the edge cases that it happens to get right. The play test needs every case to pass.
func (e *Exercise) Check(submission Submission) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		firstPassed, allPassed := true, true
		for index, c := range e.cases {
			result := Result{Skipped: true}
			if firstPassed {
				result = submission.addOutput(c.run(submission.Techniques))
			}
			result.Name = c.name
			firstPassed = firstPassed && (index > 0 || result.Passed)
			allPassed = allPassed && result.Passed
			if result.Passed {
				result = Result{Name: c.name, Passed: true}
			}
			if !yield(result) {
				return
			}
		}
		result := Result{Skipped: true}
		if allPassed {
			result = submission.addOutput(e.play.run(submission))
		}
		result.Name = e.play.name
		yield(result)
	}
}

// addOutput fails result if the code has reported an error.
func (s *Submission) addOutput(result Result) Result {
	if s.program == nil {
		return result
	}
	log, err := s.program.TakeOutput()
	if err != nil {
		result.Passed, result.Got = false, err.Error()
	}
	if !result.Passed {
		result.Log = log
	}
	return result
}
