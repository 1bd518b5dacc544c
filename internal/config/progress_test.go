package config_test

import (
	"os"
	"slices"
	"testing"

	"lagarena/internal/config"
)

func TestCompletedLessonsAreSavedOnceAndSurviveEditing(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	saveAndCheck := func(name string, expected ...string) {
		t.Helper()
		if err := config.SaveCompletedLesson(name); err != nil {
			t.Fatal(err)
		}
		if got, err := config.LoadCompletedLessons(); err != nil || !slices.Equal(got, expected) {
			t.Errorf("after saving %s: got %q, %v; expected %q", name, got, err, expected)
		}
	}
	saveAndCheck("lag", "lag")
	saveAndCheck("lag", "lag")

	path, err := config.FindPath("completed-lessons.txt")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("\ufeffloss\r\ntrust"), 0o600); err != nil { // as Notepad saves it
		t.Fatal(err)
	}
	saveAndCheck("lag", "loss", "trust", "lag")
}
