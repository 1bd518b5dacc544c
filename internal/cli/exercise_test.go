//go:build unix

package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lagarena/internal/ptytest"
)

var solutions = map[string]string{
	"predict.js": `function predict(c, seq, input) {
		c.state = move(c.state, input);
		c.pending.push({ seq, input, state: c.state });
	}`,
	"reconcile.js": `function reconcile(c, ack, serverState) {
		c.pending = c.pending.filter((step) => step.seq > ack);
		if (agree(c.predicted, serverState)) return;
		c.state = serverState;
		for (const step of c.pending) step.state = c.state = move(c.state, step.input);
	}`,
	"interpolate.js": `function interpolate(buffer, time) {
		const a = buffer.findLast((s) => s.time <= time), b = buffer.find((s) => s.time > time);
		return a && b ? lerp(a.state, b.state, (time - a.time) / (b.time - a.time)) : (a ?? b).state;
	}`,
	"rewind.js": "const rewind = (history, now, seen) => interpolate(history, Math.max(seen, now - MAX_REWIND));",
}

// writeSubmission writes the solutions to directory, with replacements in place of some.
func writeSubmission(t *testing.T, directory string, replacements map[string]string) string {
	t.Helper()
	if err := os.MkdirAll(directory, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, source := range solutions {
		if replacement, ok := replacements[name]; ok {
			source = replacement
		}
		if err := os.WriteFile(filepath.Join(directory, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}

// runCheck runs exercise check in directory as a real process, which it must be to start its children.
func runCheck(directory string, args ...string) result {
	var stdout, stderr strings.Builder
	program, _ := os.Executable()
	command := exec.Command(program, append([]string{"exercise", "check", "--timeout=2m"}, args...)...)
	command.Env = append(os.Environ(), runAsProgramVariable+"=1")
	command.Dir, command.Stdout, command.Stderr = directory, &stdout, &stderr
	_ = command.Run() // the caller checks the exit status
	return result{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func TestExerciseInitKeepsWorkAndItsTemplatesScoreZero(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	directory := filepath.Join(t.TempDir(), "new", "course")
	runCommand(t, "exercise", "init", directory).expectOutput(t, 0, "README.md", "rewind.js")
	runCheck(directory, ".").expectOutput(t, 1, "expected: x=180", "got:      x=500", "Score: 0 of 34")
	writeSubmission(t, directory, nil)
	runCommand(t, "exercise", "init", directory).expectOutput(t, 0, "kept")
	runCheck(directory, ".").expectOutput(t, 0, "Score: 34 of 34")
}

func TestBatchGivesPartialCreditAndSurvivesEveryFailure(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	root := t.TempDir()
	writeSubmission(t, filepath.Join(root, "=broken"), map[string]string{
		"predict.js":     "function predict() {\n while (true); }",
		"reconcile.js":   "function reconcile() {\n\n let = = 1 }",
		"interpolate.js": "function interpolate() { throw new Error('\\x1b[2J') }",
	})
	got := runCheck(root, "--format=json", "=broken", "missing")
	decoder := json.NewDecoder(strings.NewReader(got.stdout))
	for _, expectedScore := range []int{7, 0} {
		var report struct {
			Score    int
			MaxScore int `json:"max_score"`
			Tests    []struct{ Name, Status string }
		}
		err := decoder.Decode(&report)
		if err != nil || report.Score != expectedScore || report.MaxScore != 34 || len(report.Tests) != 34 {
			t.Fatalf("got %+v, %v; expected a score of %d", report, err, expectedScore)
		}
		if first := report.Tests[0]; !strings.HasPrefix(first.Name, "predict.js") || first.Status != "failed" {
			t.Errorf("the first test is %+v", first)
		}
	}
	got.expectOutput(t, 1, "timeout", "reconcile.js:3: SyntaxError", "Error: [2J", "2 of 2 submissions")

	rows, err := csv.NewReader(strings.NewReader(runCheck(root, "--format=csv", "=broken", "missing").stdout)).ReadAll()
	if err != nil || len(rows) != 3 || strings.Join(rows[1][:7], " ") != "'=broken 7 34 0 0 0 7" {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestWatchChecksAgainOnSave(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	directory := writeSubmission(t, t.TempDir(), map[string]string{"rewind.js": ""})
	watcher := startProgram(t, "exercise", "check", directory, "--watch", "--timeout=2m")
	watcher.WaitForText("Score: 27 of 34")
	writeSubmission(t, directory, nil)
	watcher.WaitForText("Score: 34 of 34")
	watcher.Must(watcher.Signal(os.Interrupt))
	watcher.ExpectExit(0)
}

func TestWatchFitsTheScreenAndExplainsTheSavedFile(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	directory := t.TempDir()
	runCommand(t, "exercise", "init", directory)
	watcher := startProgram(t, "exercise", "check", directory, "--watch", "--timeout=2m")
	watcher.WaitForText("Checked at")
	watcher.WaitForText("FAIL predict.js, 0 of 5: the first input")
	watcher.Must(os.WriteFile(filepath.Join(directory, "rewind.js"), []byte("let = = 1"), 0o600))
	watcher.WaitForText("rewind.js:1: SyntaxError")
	if screen := watcher.Screen(); screen.Contains("the first input") {
		t.Errorf("the previous report remains:\n%s", screen)
	}
}

func TestSimRunsOnTheExerciseDirectory(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	simulate := func(args ...string) result {
		return runCommand(t,
			append([]string{"sim", "--scene=duel", "--link=far", "--for=10s", "--format=json"}, args...)...)
	}
	readHits := func(r result) (hits struct {
		Seen      int `json:"hits_seen"`
		Confirmed int `json:"hits_confirmed"`
	}) {
		if err := json.Unmarshal([]byte(r.stdout), &hits); err != nil {
			t.Fatalf("%+v: %v", r, err)
		}
		return hits
	}
	if hits := readHits(simulate("--exercise", writeSubmission(t, t.TempDir(), nil))); hits != readHits(simulate()) {
		t.Errorf("solved: got %+v, expected the hits of the built-in code", hits)
	}
	noRewind := writeSubmission(t, t.TempDir(), map[string]string{"rewind.js": "const rewind = (h) => h.at(-1).state"})
	if hits := readHits(simulate("--exercise", noRewind)); hits.Confirmed >= hits.Seen {
		t.Errorf("without a rewind: got %+v, expected misses", hits)
	}
	throws := writeSubmission(t, t.TempDir(), map[string]string{"predict.js": "const predict = () => nothing"})
	simulate("--exercise", throws).expectOutput(t, 1, "predict.js:1: ReferenceError")
	simulate("--exercise", t.TempDir()).expectOutput(t, 1, "predict.js is missing")
}

func TestPlayScreenSaysThatStudentCodeIsRunning(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{}, "--exercise", writeSubmission(t, t.TempDir(), nil))
	host.WaitForText("You are playing on your own code.")
}

func TestStudentCodeTimeoutIsReportedAndPlayContinues(t *testing.T) {
	skipExerciseIfShort(t)
	t.Parallel()
	directory := writeSubmission(t, t.TempDir(), map[string]string{
		"predict.js": solutions["predict.js"] +
			"\nconst p = predict; predict = (c, seq, i) => { while (seq > 120); p(c, seq, i) }",
	})
	host, address := startHost(t, ptytest.Options{}, "--exercise", directory)
	guest := startGuest(t, address, "--zoom", "1")
	host.WaitForText("timeout: still running")
	host.Type("a")
	waitForGlyph(guest, 'H', left, middle)
	host.Must(host.Send(ptytest.CtrlC))
	host.ExpectExit(1)
}
