//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

const sampleRecording = "../../game/recording/testdata/version1.lagrec"

func TestReplayKeysSeekStepAndExplainAKill(t *testing.T) {
	t.Parallel()
	replay := startProgram(t, "replay", sampleRecording, "--zoom", "1")
	replay.WaitForText("Following")
	replay.Tap(' ', '2')
	replay.WaitForText("0:10.00 / 0:50.00")
	replay.Tap('.')
	replay.WaitForText("0:10.01 /")
	replay.Tap(terminal.Right, terminal.Tab)
	replay.WaitForText("0:15.01 /")
	replay.WaitForText("deaths")
	replay.Tap(terminal.Tab, 'c')
	replay.WaitForText("0:18.43 /")
	replay.WaitForText("Following Jinx")
	replay.Tap(terminal.End, 'n')
	replay.WaitForText("No later kill.")
	replay.Tap('b', 'r')
	replay.WaitForText("The host judged")
	replay.Tap(terminal.Enter, 'q')
	replay.ExpectExit(0)
}

func TestRecordingDoesNotChangeSimAndNeverOverwrites(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "game.lagrec")
	args := []string{"sim", "--scene", "brawl", "--for", "6s", "--record", path}
	if got, expected := runCommand(t, args...), runCommand(t, args[:5]...); got != expected || got.status != 0 {
		t.Fatalf("got %+v, expected %+v", got, expected)
	}
	for _, again := range [][]string{args, onLoopback("serve", "--port", "0", "--record", path)} {
		if got := runCommand(t, again...); got.status != 1 || !strings.Contains(got.stderr, "never overwrites") {
			t.Errorf("%s: got %+v, expected a refusal", again[0], got)
		}
	}
	got := runCommand(t, "replay", path, "--format", "json")
	if !strings.HasPrefix(got.stdout, `{"seconds":6,"complete":true,"rounds":[{`) {
		t.Errorf("got %+v, expected a complete recording of 6 s", got)
	}
}

func TestReplayReportsTruncatedAndForeignFiles(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(sampleRecording)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path           string
		expectedStatus int
		expected       string
	}{
		{writeFile(t, "cut", string(data[:len(data)/2])), 0, "cut short"},
		{writeFile(t, "damaged", string(data[:9000])+"x"+string(data[9000:])), 1, "damaged at byte"},
		{writeFile(t, "map.txt", "#S#"), 1, "not a Lag Arena recording"},
		{t.TempDir(), 1, "not a regular file"},
	} {
		got := runCommand(t, "replay", c.path, "--format", "json")
		if got.status != c.expectedStatus || !strings.Contains(got.stderr, c.expected) {
			t.Errorf("got %+v, expected status %d and %q", got, c.expectedStatus, c.expected)
		}
	}
}

func TestHostRecordsAndSavesLastRound(t *testing.T) {
	directory := t.TempDir()
	t.Chdir(directory)
	host, _ := startHost(t, ptytest.Options{}, "--record", "game.lagrec")
	host.Tap(terminal.Esc)
	chooseMenuItem(host, "Save the last round")
	host.WaitForText("Watch it with: lagarena replay lagarena-")
	host.Must(host.Send("\x03"))
	host.ExpectExit(0)
	paths, _ := filepath.Glob(filepath.Join(directory, "*.lagrec"))
	if len(paths) != 2 {
		t.Fatalf("got files %q, expected 2", paths)
	}
	for _, path := range paths {
		if got := runCommand(t, "replay", path, "--format", "json"); !strings.Contains(got.stdout,
			`"complete":true,"rounds":[{"map":"yard"`) {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}
