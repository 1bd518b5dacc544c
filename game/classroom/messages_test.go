package classroom_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

const invalidState = `{"Revision":1,"Phase":5,"HasTargets":true,"TimeLeft":-5,"Title":"\u001b[2J@","Text":"a\u202e\u0007b",
	"Choices":["\r\n","2","3","4","5","6","7"],"Settings":{"Buffer":-1,"InputRate":1000000,"SnapshotRate":0,
	"Threshold":-9,"Pitfall":"trust-client","Link":{"Name":"\u001b]0;x","RoundTrip":9000000000000000000,
	"Jitter":9000000000000000000,"Loss":1e300,"Duplicates":-3,"Burst":-1,"ServerDelay":-7}}}`

func FuzzStudentSanitizesAnyState(f *testing.F) {
	for _, seed := range []string{
		invalidState, `null`, `7`, `{"Revision":1,"Phase":200}`, `{"Revision":1,"Group":9}`,
		`{"Revision":1,"Phase":1,"Text":"` + strings.Repeat("long ", 2000) + `"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if !json.Valid(encoded) {
			return // the event as a whole is then refused
		}
		c := classtest.New(t, 1)
		c.OnTick = nil
		p := c.AddHuman("Ada")
		c.Server.SendEvent(p.ServerSide, protocol.Event{Extension: encoded})
		c.Run(300 * ms)
		view, s := p.Student.View(), p.View().Settings
		words := view.Title + view.Text + strings.Join(view.Choices, "") + s.Link.Name + view.Group.String()
		if strings.ContainsFunc(words, func(r rune) bool { return r == '@' || !unicode.IsGraphic(r) }) ||
			len(view.Text) > 400*16 {
			t.Errorf("would show %q", words)
		}
		if len(view.Choices) > classroom.MaxChoices || view.Phase > classroom.Revealed || view.TimeLeft < 0 {
			t.Errorf("view %+v", view)
		}
		if s.Link.RoundTrip > 2*time.Second || s.Link.Loss > 100 || s.InterpolationDelay < netcode.AutoDelay ||
			s.InputRate > 60 ||
			s.SnapshotRate < match.MinRate && s.SnapshotRate != netcode.AutoRate || s.Pitfall == "trust-client" {
			t.Errorf("settings %+v", s)
		}
	})
}

func TestImplausibleMetricsAreDiscardedAndOnlyFirstResultCounts(t *testing.T) {
	for result, expected := range map[string]float64{
		`{"players":1,"rtt_ms":150}`:                      150,
		`{"players":1,"rtt_ms":1e300}`:                    0,
		`{"players":1,"rtt_ms":-4}`:                       0,
		`{"players":900,"rtt_ms":150}`:                    0,
		`{"players":1,"rtt_ms":150,"hits_confirmed":3}`:   0,
		`{"players":1,"rtt_ms":150,"uneven_percent":101}`: 0,
		`{"players":1,"rtt_ms":"NaN"}`:                    99, // not read at all, so the next is the first
	} {
		c := classtest.New(t, 1)
		p := c.AddStudents(1, false)[0]
		c.StartFirstHalf(prediction)
		half := p.Student.View().HalfID
		p.Unresponsive = true
		sendReply(p, `{"HalfID":%d,"Result":{"Metrics":{"players":1,"rtt_ms":1}}}`, half) // before the half is over
		c.RunToPhase(classroom.Rating)
		sendReply(p, `{"HalfID":%d,"Result":{"Metrics":{"players":1,"rtt_ms":2}}}`, half+1)
		sendReply(p, `{"HalfID":%d,"Result":{"Metrics":%s}}`, half, result)
		sendReply(p, `{"HalfID":%d,"Result":{"Metrics":{"players":1,"rtt_ms":99}}}`, half)
		c.RunToPhase(classroom.Ready)
		if rows := c.Writes[0]; len(rows) != 1 || rows[0].Metrics.RoundTrip != expected {
			t.Errorf("%s gave %+v", result, rows)
		}
	}
}

func TestInvalidRepliesChangeNeitherStateNorTally(t *testing.T) {
	c := classtest.New(t, 1)
	p := c.AddStudents(1, false)[0]
	spectator := c.Connect(protocol.Hello{Spectator: true}, new(classroom.Student))
	c.RequireNoError(c.Room.AskQuestion(classroom.RatingQuestion))
	c.RunToPhase(classroom.QuestionOpen)
	before, questionID := c.Room.Display(), p.Student.View().QuestionID
	for _, answer := range []int{-1, 0, 6, 1 << 30} {
		sendReply(p, `{"QuestionID":%d,"Answer":%d}`, questionID, answer)
	}
	sendReply(p, `{"QuestionID":%d,"Answer":1}`, questionID-1)
	sendReply(spectator, `{"QuestionID":%d,"Answer":1}`, questionID)
	sendReply(p, "%s", invalidState)
	p.SendEvent(protocol.Event{Extension: []byte(invalidState)}, p.LocalTime(c.Now))
	c.Run(time.Second)
	if after := c.Room.Display(); after.Revision != before.Revision || *after.GroupSettings != *before.GroupSettings ||
		after.Tally.Total() != 0 {
		t.Errorf("from %+v to %+v", before, after)
	}
}

func TestBuiltInQuestionsFitLimits(t *testing.T) {
	questions := append([]classroom.Question{classroom.RatingQuestion}, classroom.Questions...)
	for _, e := range classroom.Experiments {
		questions = append(questions, e.Guess)
	}
	for _, q := range questions {
		if len(q.Text) > classroom.MaxQuestionWidth || len(q.Choices) > classroom.MaxChoices ||
			q.CorrectChoice > len(q.Choices) || (q.CorrectChoice > 0) != (q.Explanation != "") {
			t.Errorf("%+v", q)
		}
		for _, choice := range q.Choices {
			if len(choice) > classroom.MaxChoiceWidth {
				t.Errorf("%q is too long", choice)
			}
		}
	}
}
