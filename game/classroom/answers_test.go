package classroom_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
)

func TestFinalAnswersAreReportedOnceForEveryQuestionExit(t *testing.T) {
	c := classtest.New(t, 1)
	student := c.AddHuman("=Ada")
	c.AddHuman("Silent")
	c.Run(time.Second)
	answer := func(err error, choices ...int) {
		c.RequireNoError(err)
		for _, choice := range choices {
			c.Run(500 * ms)
			student.Student.SetAnswer(choice)
		}
		c.Run(500 * ms)
	}
	poll := classroom.Question{Text: "Which, then?", Choices: []string{"+1", "b"}}
	experiment := *classroom.Experiments[0]
	experiment.Guess = classroom.Question{Text: "Guess", Choices: []string{"x", "y"}, CorrectChoice: 2}

	answer(c.Room.AskQuestion(poll), 2, 1)
	c.Room.SkipPhase()
	answer(c.Room.AskQuestion(poll), 2)
	answer(c.Room.StartExperiment(&experiment), 1) // replaces the open poll
	c.Room.ReturnToFreePlay()
	answer(c.Room.StartExperiment(&experiment), 2)
	c.Room.SkipPhase()
	c.RunToPhase(classroom.Ready)
	c.Room.ReturnToFreePlay()

	var got strings.Builder
	for _, a := range c.Answers {
		got.Write(a.CSV())
	}
	const expected = `'=Ada,1,"Which, then?",1,'+1,,,
'=Ada,2,"Which, then?",2,b,,,
'=Ada,3,Guess,1,x,false,prediction,1
'=Ada,4,Guess,2,y,true,prediction,2
`
	if got.String() != expected {
		t.Errorf("got\n%swant\n%s", &got, expected)
	}
}
