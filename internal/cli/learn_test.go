package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

func TestLearnListsItsLessons(t *testing.T) {
	expected := "lag\nprediction\nreconciliation\nloss\ninterpolation\nbuffer\nrewind\ntrust\n" +
		"extrapolation\ncongestion\n"
	if got := runCommand(t, "learn", "--list"); got != (result{0, expected, ""}) {
		t.Errorf("got %+v", got)
	}
}

func TestInvalidLabAndLearnArgumentsGiveOneErrorLine(t *testing.T) {
	for _, c := range []struct {
		args         string
		status       int
		expectedText string
	}{
		{"learn predicton", 2, "lag, prediction"},
		{"learn --list --check", 2, "--check"},
		{"learn --pitfall no-ack", 2, "lab --pitfall"},
		{"learn --check", 1, "go run -tags exercise . learn --check"},
		{"learn --check loss", 2, "prediction, reconciliation"},
		{"learn --check --pitfall oops", 2, "trust-client"},
		{"learn --check --timeout 0s", 2, "--timeout"},
		{"lab --loss 101", 2, "--loss"},
		{"lab --clock-skew -100", 2, "--clock-skew"},
	} {
		got := runCommand(t, strings.Fields(c.args)...)
		if got.status != c.status || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 ||
			!strings.Contains(got.stderr, c.expectedText) {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
}

// expectNoNetworkSocket allows Unix sockets, which the terminal watchdog uses.
func expectNoNetworkSocket(t *testing.T, p ptytest.Test) {
	t.Helper()
	if runtime.GOOS != "linux" {
		return
	}
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.Pid()))
	local, err := os.ReadFile(fmt.Sprintf("/proc/%d/net/unix", p.Pid()))
	if len(files) == 0 || err != nil {
		t.Fatal("cannot list the program's files:", err)
	}
	for _, file := range files {
		target, _ := os.Readlink(file)
		if inode, socket := strings.CutPrefix(target, "socket:"); socket &&
			!slices.Contains(strings.Fields(string(local)), strings.Trim(inode, "[]")) {
			t.Errorf("%s is a network socket", file)
		}
	}
}

func TestTheLabOpensOnFarAndStopsAtACorrection(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "lab")
	p.WaitForText("far: 150ms")
	p.WaitForText("PAUSED, step 1")
	p.Tap(terminal.Enter)
	p.WaitForText("off by 2.00")
	expectNoNetworkSocket(t, p)
	p.Tap(terminal.Esc)
	p.ExpectExit(0)
}

func TestTheLabTakesTheLinkAndNetcodeFlags(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "lab", "--rtt", "80ms", "--no-rewind", "--pitfall", "trust-client", "--clock-skew", "25")
	for _, text := range []string{"80ms +-20 loss 5%", "rewind off", "A's clock +25%, pitfall trust-client"} {
		p.WaitForText(text)
	}
	p.Must(p.Send(ptytest.CtrlC))
	p.ExpectExit(0)
}

func TestALessonOpensByName(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "learn", "rewind")
	p.WaitForText("7 LAG COMPENSATION")
	p.Type("3")
	p.WaitForText("SERVER authoritative")
	expectNoNetworkSocket(t, p)
	p.Must(p.Send(ptytest.CtrlC))
	p.ExpectExit(0)
}

func TestMenuOpensAndClosesLabAndLessons(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "--listen", "127.0.0.1")
	for key, expectedText := range map[string]string{"3": "far: 150ms", "4": "LEARN"} {
		p.WaitForText("change name")
		p.Type(key)
		p.WaitForText(expectedText)
		p.Tap(terminal.Esc)
	}
	p.WaitForText("change name")
}

// buildWithExercises builds the program with these files in netcode/exercise, whatever is there now, and returns
// a function that runs learn --check on it.
func buildWithExercises(t *testing.T, files ...string) func(args ...string) result {
	t.Helper()
	skipExerciseIfShort(t)
	directory, err := filepath.Abs("../../netcode/exercise")
	if err != nil {
		t.Fatal(err)
	}
	replace := map[string]string{}
	present, _ := filepath.Glob(filepath.Join(directory, "*.go"))
	for _, file := range present {
		replace[file] = ""
	}
	for _, file := range files {
		if replace[filepath.Join(directory, filepath.Base(file))], err = filepath.Abs(file); err != nil {
			t.Fatal(err)
		}
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), "lagarena.exe")
	build := exec.Command("go", "build", "-tags=exercise", "-buildvcs=false", "-ldflags=-s", "-overlay",
		writeFile(t, "overlay.json", string(overlay)), "-o", program, "../..")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(args ...string) result {
		var stdout, stderr strings.Builder
		check := exec.Command(program, append([]string{"learn", "--check", "--timeout=5m"}, args...)...)
		check.Stdout, check.Stderr = &stdout, &stderr
		_ = check.Run() // the caller checks the exit status
		return result{check.ProcessState.ExitCode(), strings.Join(strings.Fields(stdout.String()), " "),
			stderr.String()}
	}
}

func (r result) expectOutput(t *testing.T, status int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if r.status != status || !strings.Contains(r.stdout+r.stderr, text) {
			t.Errorf("expected status %d and %q, got %+v", status, text, r)
		}
	}
}

func TestExerciseTemplatesFailWithHints(t *testing.T) {
	t.Parallel()
	templates, _ := filepath.Glob("../../netcode/exercise/testdata/*.go")
	got := buildWithExercises(t, templates...)()
	got.expectOutput(t, 1, "hint: You wait for the server", "rubber-bands", "the player jumps", "SKIP rewind",
		"prediction is not right yet")
	if strings.Count(got.stdout, "FAIL") != 3 || strings.Contains(got.stdout, "PASS") {
		t.Errorf("got %+v", got)
	}
}

func TestSolvedExercisesPass(t *testing.T) {
	t.Parallel()
	// The fourth exercise is still the template, as for a student who solved three before it existed.
	check := buildWithExercises(t, "testdata/solved.go", "../../netcode/exercise/testdata/rewind.go")
	check().expectOutput(t, 0, "SKIP rewind", "PASS together", "Well done")
	check("rewind").expectOutput(t, 1, "set SkipRewind to false")
	check("--pitfall", "no-ack", "reconciliation").expectOutput(t, 1, "replay only the inputs after the ack")
}

func TestSolvedRewindExercisePasses(t *testing.T) {
	t.Parallel()
	check := buildWithExercises(t, "testdata/solved.go", "testdata/solved_rewind.go")
	check().expectOutput(t, 0, "PASS rewind", "PASS together", "Well done")
}

func TestExerciseCrashesAndTimeoutsAreReported(t *testing.T) {
	t.Parallel()
	check := buildWithExercises(t, "testdata/broken.go")
	check("prediction").expectOutput(t, 1, "it crashed: stack overflow", "netcode/exercise/broken.go:", "FAIL")
	check("reconciliation", "--timeout=1s").expectOutput(t, 1, "still running after 1s", "Your code hangs", "FAIL")
	check("rewind").expectOutput(t, 1, "exit status 0", "exits the program", "FAIL")
	check("interpolation").expectOutput(t, 1, "it crashed: runtime error: index out of range",
		"netcode/exercise/broken.go:", "FAIL")
}
