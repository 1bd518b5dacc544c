package recording_test

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"lagarena/game/recording"
)

func TestSaveNumbersRecordingsOfTheSameSecond(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		firstPath, firstErr := recording.Save([]byte("first"))
		secondPath, secondErr := recording.Save([]byte("second"))
		expectedPath := strings.TrimSuffix(firstPath, recording.Extension) + "-2" + recording.Extension
		if firstErr != nil || secondErr != nil || secondPath != expectedPath {
			t.Fatalf("got %q, %v, %v; expected %q", secondPath, firstErr, secondErr, expectedPath)
		}
		if data, err := os.ReadFile(firstPath); string(data) != "first" {
			t.Errorf("%s contains %q, %v; expected the first recording", firstPath, data, err)
		}
	})
}
