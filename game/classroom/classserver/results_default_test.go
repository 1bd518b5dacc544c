package classserver

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

var classDate = time.Date(2027, time.January, 8, 9, 0, 0, 0, time.UTC)

func TestDefaultResultsNeverShareOrOverwriteAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	requireNoError(t, os.WriteFile("class-2027-01-08.csv", []byte("the earlier class"), 0o644))
	first, err := newDefaultResults(classDate)
	requireNoError(t, err)
	second, err := newDefaultResults(classDate)
	requireNoError(t, err)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("before any rows the directory holds %v, expected only the earlier file", entries)
	}
	for i, file := range []*resultsFile{first, second} {
		name := []string{"class-2027-01-08-2.csv", "class-2027-01-08-3.csv"}[i]
		rows, expected := makeRows(name, "Bo")
		file.addRows(rows[:1])
		file.flush()
		file.addRows(rows[1:])
		requireNoError(t, file.close())
		checkFileContent(t, name, expected)
		if got := filepath.Base(file.saveStatus().Path); got != name {
			t.Errorf("the reported name is %q, expected %q", got, name)
		}
	}
	checkFileContent(t, "class-2027-01-08.csv", "the earlier class")
}

func TestDefaultResultsUseHomeIfWorkingDirectoryIsUnusable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot remove the working directory")
	}
	home, workingDirectory := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Chdir(workingDirectory)
	requireNoError(t, os.Remove(workingDirectory))
	file, err := newDefaultResults(classDate)
	requireNoError(t, err)
	rows, expected := makeRows("Ada")
	file.addRows(rows)
	requireNoError(t, file.close())
	checkFileContent(t, filepath.Join(home, "class-2027-01-08.csv"), expected)
}
