package classroom_test

import (
	"slices"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
)

func TestRevealAveragesBotsOnlyIfNoStudentPlayed(t *testing.T) {
	c := classtest.New(t, 1)
	c.AddStudents(3, false)
	c.AddStudents(4, true)
	c.StartFirstHalf(prediction)
	c.RunToPhase(classroom.Revealed)
	mixed := c.Room.Display().Outcome
	students, bots := *mixed, *mixed
	students.Rows = slices.DeleteFunc(slices.Clone(mixed.Rows), func(row classroom.Row) bool { return row.Bot })
	bots.Rows = slices.DeleteFunc(slices.Clone(mixed.Rows), func(row classroom.Row) bool { return !row.Bot })
	if got, expected := mixed.Table(), students.Table(); !slices.EqualFunc(got, expected, slices.Equal) {
		t.Errorf("table %q, expected the students' own %q", got, expected)
	}
	if line := bots.Table()[1]; slices.Contains(line, "-") {
		t.Errorf("a rehearsal with bots shows %q, expected their figures", line)
	}
	for outcome, expected := range map[*classroom.Outcome]string{
		mixed:     "Figures of 3 students, without the 4 bots.",
		&students: "Figures of 3 students.",
		&bots:     "Figures of 4 bots: no student played.",
	} {
		if got := outcome.DescribeSample(); got != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}

func TestLateStudentJoinsGroupWithFewerStudents(t *testing.T) {
	for seed := range uint64(8) {
		c := classtest.New(t, seed)
		c.AddStudents(3, true)
		first := c.AddHuman("Ada")
		c.Run(time.Second)
		c.StartFirstHalf(prediction)
		late := c.AddHuman("Bo")
		c.Run(time.Second)
		if first.HasPrediction() == late.HasPrediction() {
			t.Errorf("seed %d: both students are in one group", seed)
		}
	}
}
