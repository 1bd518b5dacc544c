package classserver

import (
	"os"
	"path/filepath"
	"testing"

	"lagarena/game/classroom"
)

func TestAnswersFileSharesResultsDirectoryAndNeverOverwrites(t *testing.T) {
	directory := t.TempDir()
	earlier := filepath.Join(directory, "out-answers.csv")
	requireNoError(t, os.WriteFile(earlier, []byte("earlier"), 0o600))
	file := newAnswersFile(filepath.Join(directory, "out.csv"))
	answer := classroom.Answer{Name: "Ada", Question: &classroom.RatingQuestion, Choice: 1}
	file.addLine(answer.CSV())
	requireNoError(t, file.close())
	checkFileContent(t, earlier, "earlier")
	expected := append(classroom.AnswersCSVHeader(), answer.CSV()...)
	checkFileContent(t, filepath.Join(directory, "out-answers-2.csv"), string(expected))
}
