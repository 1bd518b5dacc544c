package gradebook

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"lagarena/game/grader"
	"lagarena/game/script"
	"lagarena/internal/sanitize"
	"lagarena/render/canvas"
)

// maxTextWidth bounds each piece of a student's text, in columns.
const maxTextWidth = 600

// A Grade is the results of one submission.
type Grade struct {
	Submission string           // its directory
	Results    []grader.Results // one for each of grader.Exercises
}

// ComputeScore gives one point for each test.
func (g Grade) ComputeScore() (score, maxScore int) {
	all := slices.Concat(g.Results...)
	return all.CountPassed(), len(all)
}

// describeFirstFailure returns "" if every test passed.
func (g Grade) describeFirstFailure() string {
	for i, results := range g.Results {
		if j := results.FindFailure(); j >= 0 {
			failure := results[j]
			text := fmt.Sprintf("%s, %s: got %s. %s", script.Files[i], failure.Name, failure.Got, failure.Hint)
			return sanitize.Line(text, maxTextWidth)
		}
	}
	return ""
}

// A Writer prints grades in one format.
type Writer struct {
	Out            io.Writer
	Format         string // table, json or csv
	IsBatch        bool   // a table has one row for each grade, and no explanations
	IsWatching     bool
	SavedFileIndex int // in script.Files, of the file that started this check

	hasHeader bool
}

// Write prints g, after the header if g is the first grade.
func (w *Writer) Write(g Grade) error {
	defer func() { w.hasHeader = true }()
	switch {
	case w.Format == "json":
		return w.writeJSON(g)
	case w.Format == "csv":
		return w.writeCSV(g)
	case w.IsBatch:
		return w.writeSummary(g)
	}
	return w.writeDetails(g)
}

// writeDetails explains the first failure of each file. While watching, it explains only one failed file, so that the
// report fits a screen: the one just saved, or else the first.
func (w *Writer) writeDetails(g Grade) error {
	explained := w.SavedFileIndex
	if !g.Results[explained].HasFailure() {
		explained = slices.IndexFunc(g.Results, grader.Results.HasFailure)
	}
	for i, results := range g.Results {
		if w.IsWatching && i != explained && results.HasFailure() {
			fmt.Fprintf(w.Out, "FAIL %s, %d of %d; save it to see why\n",
				script.Files[i], results.CountPassed(), len(results))
		} else {
			PrintResults(w.Out, script.Files[i], results)
		}
	}
	score, maxScore := g.ComputeScore()
	next := ""
	if score == maxScore {
		next = fmt.Sprintf(" Well done. Now play on it:\n  lagarena host --link far --exercise \"%s\"",
			sanitize.Line(g.Submission, maxTextWidth))
	}
	_, err := fmt.Fprintf(w.Out, "Score: %d of %d.%s\n", score, maxScore, next)
	return err
}

// PrintResults prints whether one exercise passed, and explains its first failure.
func PrintResults(out io.Writer, title string, results grader.Results) {
	index := results.FindFailure()
	if index < 0 {
		fmt.Fprintf(out, "PASS %s, %d of %[2]d\n", title, len(results))
		index = len(results) - 1 // only the play test can have a note
	} else {
		fmt.Fprintf(out, "FAIL %s, %d of %d: %s\n", title, results.CountPassed(), len(results), results[index].Name)
	}
	for line := range strings.Lines(describeResult(results[index])) {
		fmt.Fprint(out, "  ", line)
	}
}

// describeResult returns labeled lines of at most 78 columns. A student's text is stripped of control characters.
func describeResult(result grader.Result) string {
	if result.Skipped {
		return "Not run, because an earlier test failed.\n"
	}
	var text strings.Builder
	writeField := func(label, value string) {
		if value == "" {
			return
		}
		for _, line := range canvas.Wrap(sanitize.Line(value, maxTextWidth), 67) {
			fmt.Fprintf(&text, "%-10s%s\n", label, line)
			label = ""
		}
	}
	writeField("input:", result.Input)
	writeField("expected:", result.Expected)
	writeField("got:", result.Got)
	const maxLogLines = 10
	logLines := strings.Split(result.Log, "\n")
	for _, line := range logLines[:min(len(logLines), maxLogLines)] {
		writeField("log:", line)
	}
	if result.Passed {
		writeField("note:", result.Hint)
	} else {
		writeField("hint:", result.Hint)
	}
	return text.String()
}

func (w *Writer) writeSummary(g Grade) error {
	if !w.hasHeader {
		fmt.Fprintf(w.Out, "score  %s  submission\n", strings.Join(script.Files, "  "))
	}
	score, maxScore := g.ComputeScore()
	fmt.Fprintf(w.Out, "%2d/%d  ", score, maxScore)
	for i, results := range g.Results {
		fmt.Fprintf(w.Out, "%-*s  ", len(script.Files[i]), fmt.Sprintf("%d/%d", results.CountPassed(), len(results)))
	}
	_, err := fmt.Fprintln(w.Out, cmp.Or(sanitize.Line(g.Submission, maxTextWidth), "?"))
	return err
}

// writeJSON prints the fields of Gradescope's results.json.
func (w *Writer) writeJSON(g Grade) error {
	type test struct {
		Name     string `json:"name"`
		Status   string `json:"status"`
		Score    int    `json:"score"`
		MaxScore int    `json:"max_score"`
		Output   string `json:"output"`
	}
	report := struct {
		Submission string `json:"submission"`
		Score      int    `json:"score"`
		MaxScore   int    `json:"max_score"`
		Tests      []test `json:"tests"`
	}{Submission: g.Submission}
	report.Score, report.MaxScore = g.ComputeScore()
	for i, results := range g.Results {
		for _, result := range results {
			name := script.Files[i] + ": " + result.Name
			t := test{Name: name, Status: "failed", MaxScore: 1, Output: describeResult(result)}
			if result.Passed {
				t.Status, t.Score = "passed", 1
			}
			report.Tests = append(report.Tests, t)
		}
	}
	return json.NewEncoder(w.Out).Encode(report)
}

func (w *Writer) writeCSV(g Grade) error {
	var records [][]string
	if !w.hasHeader {
		header := slices.Concat([]string{"submission", "score", "max_score"}, script.Files, []string{"first_failure"})
		records = append(records, header)
	}
	score, maxScore := g.ComputeScore()
	record := []string{sanitize.Cell(g.Submission), strconv.Itoa(score), strconv.Itoa(maxScore)}
	for _, results := range g.Results {
		record = append(record, strconv.Itoa(results.CountPassed()))
	}
	record = append(record, g.describeFirstFailure()) // it starts with a file name, so it is never a formula
	return csv.NewWriter(w.Out).WriteAll(append(records, record))
}
