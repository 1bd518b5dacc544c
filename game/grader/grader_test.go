package grader_test

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/grader"
	"lagarena/game/match"
	"lagarena/game/script"
	"lagarena/netcode"
	"lagarena/netcode/pitfall"
)

// summarizeResults returns whether every test passed, and the text of the first failure or else of the note.
func summarizeResults(results iter.Seq[grader.Result]) (passed bool, text string) {
	for result := range results {
		if !result.Passed {
			return false, result.Got + " | " + result.Hint
		}
		text += result.Hint
	}
	return true, text
}

func TestCorpusGetsExpectedResultsAndHints(t *testing.T) {
	corpus, err := os.ReadFile("testdata/corpus.txt")
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, entry := range strings.Split(string(corpus), "\n== ")[1:] {
		header, source, _ := strings.Cut(entry, "\n")
		fields := strings.Split(header, " |")
		file, verdict, name, expectedText := fields[0], fields[1][1:], fields[2][1:], strings.TrimSpace(fields[3])
		counts[verdict]++
		t.Run(file+" "+name, func(t *testing.T) {
			t.Parallel()
			directory := t.TempDir()
			if err := os.WriteFile(filepath.Join(directory, file), []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := script.Load(directory, file); err != nil {
				t.Fatal(err)
			}
			exercise := grader.Exercises[slices.Index(script.Files, file)]
			passed, text := summarizeResults(exercise.CheckScript(directory))
			if passed != (verdict == "pass") || !strings.Contains(text, expectedText) ||
				expectedText == "" && text != "" {
				t.Errorf("got passed=%v and %q, expected %s and %q", passed, text, verdict, expectedText)
			}
		})
	}
	t.Log(counts)
	if counts["fail"] < 40 || counts["pass"] < 12 {
		t.Errorf("the corpus has %v, expected at least 40 wrong and 12 correct solutions", counts)
	}
}

func findFirstFailure(pitfallName pitfall.Name) string {
	submission := grader.Submission{Techniques: match.ReferenceTechniques(), Pitfall: pitfallName}
	submission.LagCompensator = netcode.RewindCompensator[game.PlayerSnapshot]{}
	for _, exercise := range append(slices.Clone(grader.Exercises), grader.Together) {
		if passed, text := summarizeResults(exercise.Check(submission)); !passed || text != "" {
			return exercise.Name + ": " + text
		}
	}
	return ""
}

func TestReferenceTechniquesPassWithNoNote(t *testing.T) {
	t.Parallel()
	if failure := findFirstFailure(""); failure != "" {
		t.Error(failure)
	}
}

func TestEachPitfallFailsWithItsOwnHint(t *testing.T) {
	expectedHints := map[pitfall.Name]string{
		pitfall.ComparePresentName: "You replay without a misprediction",
		pitfall.NoAckName:          "You diverge from the server",
		pitfall.ArrivalStampsName:  "The link's jitter shows",
		pitfall.SenderClockName:    "Latency uses up the interpolation delay",
		pitfall.ReliableName:       "Head-of-line blocking",
		pitfall.TrustClientName:    "A fast clock",
	}
	for _, name := range pitfall.All {
		t.Run(string(name), func(t *testing.T) {
			t.Parallel()
			if failure := findFirstFailure(name); expectedHints[name] == "" ||
				!strings.Contains(failure, expectedHints[name]) {
				t.Errorf("got %q, expected %q", failure, expectedHints[name])
			}
		})
	}
}
