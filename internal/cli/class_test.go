//go:build unix

package cli_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// readResults returns the rows of a results file, each by its columns' names.
func readResults(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// startClass starts a class with one student in it.
func startClass(t *testing.T, name string, args ...string) (instructor, student ptytest.Test) {
	t.Helper()
	args = append(onLoopback("class", "--port", "0", "--bots", "0"), args...)
	instructor = startProgramWith(t, ptytest.Options{Args: args, Dir: t.TempDir()}) // a class saves files there
	student = startGuest(t, waitForAddress(instructor, "lagarena join "), "--name", name)
	instructor.WaitForText(name)
	student.WaitForText("Class: lan link")
	return instructor, student
}

func TestHeadlessClassKeepsBotsUntilExperimentEnds(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "results.csv")
	instructor := startProgram(t, onLoopback("class", "--port", "0", "--run", "prediction", "--players", "4", "--for",
		"6s", "--results", file)...)
	address := waitForAddress(instructor, "msg=waiting address=")
	if bots := runCommand(t, "bots", address, "--count", "4", "--for", "3s"); bots.status != 0 {
		t.Fatalf("%+v", bots)
	}
	instructor.ExpectExit(0)
	instructor.WaitForText("key to own screen")
	rows := readResults(t, file)
	if len(rows) != 8 {
		t.Fatalf("rows %v", rows)
	}
	for _, row := range rows {
		response, err := strconv.ParseFloat(row["response_ms"], 64)
		if err != nil || row["technique"] == "off" && response < 150 || row["rating"]+row["terminal_ms"] != "" {
			t.Errorf("row %v", row)
		}
	}
}

func TestClassSavesResultsByDefaultAndPrintsThePath(t *testing.T) {
	t.Chdir(t.TempDir())
	instructor := startProgramWith(t, ptytest.Options{
		Args:  onLoopback("class", "--port", "0", "--run", "prediction", "--for", "2s"),
		Width: 300, // so that the path is not wrapped
	})
	runCommand(t, "bots", waitForAddress(instructor, "msg=waiting address="), "--count", "2", "--for", "3s")
	instructor.ExpectExit(0)
	files, _ := filepath.Glob("*")
	if len(files) != 1 || len(readResults(t, files[0])) != 4 {
		t.Fatalf("the working directory holds %q, expected one file of 4 rows", files)
	}
	instructor.WaitForText("Saved 4 rows of results in ")
	instructor.WaitForText(files[0])
}

func TestInstructorChangesSettingsPausesAndPolls(t *testing.T) {
	t.Parallel()
	instructor, student := startClass(t, "김민준")
	student.Type("p")
	student.WaitForText("Set by the lecturer")
	student.Type("6")
	instructor.Type("p1p")
	instructor.WaitForText("Everyone: lan link, prediction off")
	student.Type("v")
	if screen := student.WaitForText("Class: lan link, prediction off"); screen.Contains("rewind off") {
		t.Errorf("the student changed a switch:\n%s", screen)
	}
	instructor.Type(" ")
	student.WaitForText("Paused by the lecturer")
	instructor.Type(" q1Tea?\ryes\rno\r\r")
	student.WaitForText("Tea?")
	student.Type("2")
	instructor.WaitForText("1 (100%)")
	instructor.Must(instructor.Send(ptytest.CtrlC))
	instructor.ExpectExit(0)
	student.WaitForText("The host ended the game")
}

func TestExperimentHidesSettingsAndSavesEachHalfBeforeACrash(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "results.csv")
	instructor, student := startClass(t, "=1+1", "--for", "30m", "--results", file)
	student.Type("p")
	student.WaitForText("rtt ")
	instructor.Type("e1")
	student.WaitForText("what does it shorten?")
	student.Type("2")
	student.WaitForText("score 0")
	student.Type("pv?")
	if screen := student.WaitForText("Keys"); screen.Contains("rtt ") || screen.Contains("pending") ||
		screen.Contains("Set by") {
		t.Errorf("not blind:\n%s", screen)
	}
	student.Type("?")
	instructor.Type("p")
	instructor.WaitForText("An experiment is running")
	instructor.Tap(terminal.Enter)
	student.WaitForText("How did that half feel?")
	student.Type("4")
	student.WaitForText("Second half 1") // and the minutes that are left
	instructor.WaitUntil("the first half's row", func(ptytest.Screen) bool { return len(readResults(t, file)) > 0 })
	instructor.Must(instructor.Signal(syscall.SIGKILL))
	if rows := readResults(t, file); len(rows) != 1 || rows[0]["name"] != "'=1+1" || rows[0]["rating"] != "4" ||
		rows[0]["terminal_ms"] == "" {
		t.Errorf("rows %v", rows)
	}
}

func TestClassStartupErrorsLeaveFilesUnchanged(t *testing.T) {
	t.Parallel()
	existingFile, newFile := writeFile(t, "existingFile.csv", "last week's"), filepath.Join(t.TempDir(), "newFile.csv")
	for _, test := range []struct {
		args         []string
		status       int
		expectedText string
	}{
		{[]string{"--run", "rewind", "--results", existingFile}, 1, "already exists"},
		{[]string{"--run", "rewind", "--results", filepath.Join(newFile, "below.csv")}, 1, "cannot write the results"},
		{[]string{"--run", "magic", "--results", newFile}, 2, "prediction, interpolation, rewind"},
		{[]string{"--run", "rewind", "--players", "0"}, 2, "--players must be from 1 to 64"},
		{[]string{"--run", "rewind", "--players", "9", "--max-players", "10", "--bots", "2"}, 2, "from 1 to 8"},
		{[]string{"--run", "rewind", "--for", "0s"}, 2, "--for must be"},
		{[]string{"--players", "3"}, 2, "give --run"},
	} {
		got := runCommand(t, append(onLoopback("class", "--port", "0"), test.args...)...)
		if got.status != test.status || !strings.Contains(got.stderr, test.expectedText) ||
			strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("%v: %+v", test.args, got)
		}
	}
	text, _ := os.ReadFile(existingFile)
	if _, err := os.Stat(newFile); string(text) != "last week's" || err == nil {
		t.Errorf("the old file holds %q, and the new one: %v", text, err)
	}
}
