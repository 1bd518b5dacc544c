package classroom_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
)

func TestSettingsChangeReachesEveryClientInTime(t *testing.T) {
	t.Parallel()
	for on, within := range map[netsim.Profile]time.Duration{netsim.LAN: 100 * ms, netsim.Far: 2 * time.Second} {
		c, settings := classtest.New(t, 1), match.DefaultSettings(on)
		c.RequireNoError(c.Room.SetSettings(classroom.Everyone, settings))
		students := c.AddStudents(32, true)
		for range 6 {
			settings.NoRewind = !settings.NoRewind
			c.RequireNoError(c.Room.SetSettings(classroom.Everyone, settings))
			c.RunUntil("new settings on "+on.Name, within, func() bool {
				return !slices.ContainsFunc(students,
					func(p *testStudent) bool { return p.View().Settings != settings })
			})
		}
		c.RunUntil("everyone's confirmation", within, func() bool { return c.Room.Display().AckLatency > 0 })
	}
}

func TestEachGroupGetsItsOwnSettingsAndCannotChangeThem(t *testing.T) {
	c := classtest.New(t, 1)
	students := c.AddStudents(6, false)
	c.RequireNoError(c.Room.SetSettings(classroom.B, match.DefaultSettings(netsim.Awful)))
	c.Run(time.Second)
	for _, p := range students {
		p.Configure(match.DefaultSettings(netsim.WiFi), p.LocalTime(c.Now))
	}
	c.Run(50 * ms)
	links := map[string]int{}
	for _, p := range students {
		links[p.Student.View().Group.String()+" "+p.View().Settings.Link.Name]++
	}
	if links["A lan"] != 3 || links["B awful"] != 3 {
		t.Errorf("groups and links: %v", links)
	}
}

func TestSetBlindHidesGroupsUntilRevealed(t *testing.T) {
	c := classtest.New(t, 1)
	p := c.AddStudents(2, false)[0]
	c.RequireNoError(c.Room.SetSettings(classroom.B, match.DefaultSettings(netsim.Far)))
	c.RequireNoError(c.Room.SetBlind(true))
	c.Run(time.Second)
	if d, view := c.Room.Display(), p.Student.View(); d.GroupSettings != nil ||
		d.Students[0].Group != classroom.Everyone || !view.Blind || view.Group != classroom.Everyone {
		t.Errorf("display %+v, view %+v", d, view)
	}
	if err := c.Room.SetSettings(classroom.A, match.DefaultSettings(netsim.Far)); !errors.Is(err, classroom.ErrBlind) {
		t.Errorf("SetSettings while blind: %v", err)
	}
	had := p.View().Settings
	c.RequireNoError(c.Room.SetBlind(false))
	c.Run(time.Second)
	if c.Room.Display().GroupSettings[p.Student.View().Group] != had {
		t.Error("the reveal does not say what the student had")
	}
}

func TestExperimentNeedsStudentsAndBlocksOtherCommands(t *testing.T) {
	c := classtest.New(t, 1)
	if err := c.Room.StartExperiment(prediction); !errors.Is(err, classroom.ErrNoStudents) {
		t.Errorf("in an empty room: %v", err)
	}
	c.AddStudents(2, true)
	c.StartFirstHalf(prediction)
	for _, err := range []error{c.Room.StartExperiment(prediction), c.Room.AskQuestion(classroom.RatingQuestion),
		c.Room.SetBlind(false), c.Room.SetSettings(classroom.A, match.Settings{})} {
		if !errors.Is(err, classroom.ErrBusy) {
			t.Errorf("during an experiment: %v", err)
		}
	}
}

func TestServerEnforcesPauseWithAtMostTwoCorrections(t *testing.T) {
	c := classtest.New(t, 1)
	c.RequireNoError(c.Room.SetSettings(classroom.Everyone, match.DefaultSettings(netsim.Far)))
	students := c.AddStudents(4, true)
	for n, p := range students {
		p.Controller = bot.Run.NewController(n, "", 1)
	}
	c.Run(3 * time.Second)
	students[0].Unresponsive = true // their program no longer applies States
	getPositions := func() (all []game.Vec) {
		for _, p := range c.Server.Arena().Players {
			all = append(all, p.Pos)
		}
		return all
	}
	before := students[0].View().Counters.Corrections
	c.Room.SetPaused(true)
	c.Run(20 * ms)
	stopped := getPositions()
	c.Run(10 * time.Second)
	if !slices.Equal(getPositions(), stopped) {
		t.Fatal("someone moved during the pause")
	}
	c.Room.SetPaused(false)
	c.Run(5 * time.Second)
	if slices.Equal(getPositions(), stopped) {
		t.Fatal("nobody moved after it")
	}
	if corrections := students[0].View().Counters.Corrections - before; corrections > 2 {
		t.Errorf("%d corrections", corrections)
	}
}

func TestEachStudentHasOneAnswerUntilTheQuestionCloses(t *testing.T) {
	c := classtest.New(t, 1)
	humans := c.AddStudents(3, false)
	c.RequireNoError(c.Room.AskQuestion(classroom.Questions[3]))
	c.RunToPhase(classroom.QuestionOpen)
	for _, answer := range []int{1, 2, 2, 3} {
		humans[0].Student.SetAnswer(answer)
		c.Run(100 * ms)
	}
	humans[1].Student.SetAnswer(3)
	if humans[2].Student.SetAnswer(4) {
		t.Error("a fourth choice of three was taken")
	}
	c.Run(100 * ms)
	c.Room.SkipPhase()
	humans[2].Student.SetAnswer(1)
	c.RunToPhase(classroom.QuestionClosed)
	if c.Room.Display().Tally != (classroom.Tally{2: 2}) {
		t.Errorf("tally %v", c.Room.Display().Tally)
	}
	c.RequireNoError(c.Room.AskQuestion(classroom.RatingQuestion))
	c.Run(time.Second)
	if c.Room.Display().Tally.Total() != 0 || humans[0].Student.View().Answer != 0 {
		t.Error("an old answer stood for a new question")
	}
}
