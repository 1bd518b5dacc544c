package classserver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lagarena/game/classroom"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newResults(t *testing.T) *resultsFile {
	t.Helper()
	file, err := createResults(filepath.Join(t.TempDir(), "results.csv"))
	requireNoError(t, err)
	return file
}

func makeRows(names ...string) (rows []classroom.Row, csv string) {
	for _, name := range names {
		row := classroom.Row{Name: name, Group: classroom.A}
		rows, csv = append(rows, row), csv+string(row.CSV())
	}
	return rows, string(classroom.CSVHeader()) + csv
}

func checkFileContent(t *testing.T, path, expected string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != expected {
		t.Errorf("the file holds %q (%v), expected %q", got, err, expected)
	}
}

func TestEachHalfIsSavedBeforeTheNext(t *testing.T) {
	file := newResults(t)
	rows, all := makeRows("Ada", "Bo")
	_, first := makeRows("Ada")
	file.addRows(rows[:1])
	file.flush()
	checkFileContent(t, file.path, first)
	file.addRows(rows[1:])
	requireNoError(t, file.close())
	checkFileContent(t, file.path, all)
}

func TestExistingFileIsRefusedAndUnchanged(t *testing.T) {
	for _, content := range []string{"last week's", ""} {
		path := filepath.Join(t.TempDir(), "results.csv")
		requireNoError(t, os.WriteFile(path, []byte(content), 0o644))
		if _, err := createResults(path); err == nil || !strings.Contains(err.Error(), "already exists") {
			t.Errorf("got %v", err)
		}
		checkFileContent(t, path, content)
	}
}

func TestFileWithoutRowsIsRemoved(t *testing.T) {
	file := newResults(t)
	requireNoError(t, file.close())
	if _, err := os.Stat(file.path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestFailedWriteIsRetriedWithoutLosingRows(t *testing.T) {
	file := newResults(t)
	requireNoError(t, os.RemoveAll(filepath.Dir(file.path))) // as when a USB stick is pulled
	rows, expected := makeRows("Ada", "Bo")
	file.addRows(rows)
	file.flush()
	if file.saveStatus().Err == nil || file.saveStatus().RowCount != 0 {
		t.Errorf("with no directory: %+v", file.saveStatus())
	}
	if unsaved, is := errors.AsType[*UnsavedError](file.close()); !is || string(unsaved.CSV) != expected {
		t.Errorf("closing gave %v", unsaved)
	}
	requireNoError(t, os.Mkdir(filepath.Dir(file.path), 0o755))
	file.flush()
	if file.saveStatus().Err != nil || file.saveStatus().RowCount != 2 {
		t.Errorf("with the directory back: %+v", file.saveStatus())
	}
	checkFileContent(t, file.path, expected)
}
