package classroom_test

import (
	"fmt"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

func TestLateStudentJoinsSmallerGroupAndSwapsWithIt(t *testing.T) {
	c := classtest.New(t, 1)
	with := 0
	early := c.AddStudents(3, false)
	c.StartFirstHalf(prediction)
	for _, p := range early {
		if p.HasPrediction() {
			with++
		}
	}
	late := c.AddHuman("Late")
	c.Run(time.Second)
	if late.HasPrediction() != (with == 1) || late.View().Settings.Link != netsim.Far || !late.Student.View().Blind {
		t.Errorf("%d of 3 predict, and the latecomer has %+v", with, late.View().Settings)
	}
	c.RunToPhase(classroom.Rating)
	later := c.AddHuman("Later")
	c.Run(time.Second)
	if later.Student.SetAnswer(3) {
		t.Error("someone could rate a half that they missed")
	}
	c.RunToPhase(classroom.Revealed)
	rows := c.RowsOf("Late")
	if len(rows) != 2 || rows[0].TechniqueOn == rows[1].TechniqueOn || rows[0].Duration > halfDuration-2*time.Second ||
		len(c.RowsOf("Later")) != 1 {
		t.Errorf("rows %+v and %+v", rows, c.RowsOf("Later"))
	}
}

func TestReconnectedStudentKeepsGroupAndRows(t *testing.T) {
	returns := map[string]func(c *classtest.Class, p *testStudent) *testStudent{
		"the link was lost": func(c *classtest.Class, p *testStudent) *testStudent {
			c.Run(3 * time.Second)
			return c.Connect(p.Hello, p.Student)
		},
		"the program quit": func(c *classtest.Class, p *testStudent) *testStudent {
			p.Disconnect(p.LocalTime(c.Now))
			c.Run(time.Second)
			return c.AddHuman(p.Hello.Name)
		},
		"the program crashed, and the server has not noticed": func(c *classtest.Class, p *testStudent) *testStudent {
			return c.AddHuman(p.Hello.Name)
		},
	}
	for how, reconnect := range returns {
		for n := range 2 {
			t.Run(fmt.Sprint(how, " ", n), func(t *testing.T) {
				c := classtest.New(t, 1)
				humans := []*testStudent{c.AddHuman("Twelve chars"), c.AddHuman("김민준")}
				c.Run(time.Second)
				c.StartFirstHalf(prediction)
				// With the other gone too, the smaller group says nothing about where to go.
				humans[1-n].Disconnect(humans[1-n].LocalTime(c.Now))
				had := humans[n].View().Settings
				c.Remove(humans[n].Client)
				back := reconnect(c, humans[n])
				c.Run(2500 * ms)
				if back.View().Settings != had {
					t.Errorf("came back with %+v, not %+v", back.View().Settings, had)
				}
				c.RunToPhase(classroom.Revealed)
				rows := c.RowsOf(humans[n].Hello.Name)
				if len(c.Writes[0]) != 2 || len(c.Writes[1]) != 1 || len(rows) != 2 || rows[0].Metrics.Players != 1 ||
					rows[0].Metrics.DownBytes <= 0 {
					t.Errorf("rows %+v", c.Writes)
				}
			})
		}
	}
}

func TestDuplicateNamesGetSeparateRosterEntries(t *testing.T) {
	c := classtest.New(t, 1)
	for range 5 {
		c.AddHuman("student")
		c.Run(30 * ms)
	}
	c.Run(200 * ms)
	names := map[string]bool{}
	for _, s := range c.Room.Display().Students {
		names[s.Name] = true
	}
	if len(names) != 5 {
		t.Errorf("the roster is %v", names)
	}
}

func TestDisconnectedStudentGetsEmptyRowWithoutDelay(t *testing.T) {
	c := classtest.New(t, 1)
	gone := c.AddStudents(2, true)[0]
	c.StartFirstHalf(prediction)
	gone.Disconnect(gone.LocalTime(c.Now))
	c.RunUntil("the first half's rows", halfDuration+3*time.Second, func() bool { return len(c.Writes) == 1 })
	if rows := c.RowsOf("Moth"); len(rows) != 1 || rows[0].Result != (classroom.Result{}) {
		t.Errorf("rows %+v", rows)
	}
}

func TestServerBotsAreNotStudents(t *testing.T) {
	c := classtest.New(t, 1)
	_, err := c.Join(sim.ClientConfig{Bot: true, Settings: match.DefaultSettings(netsim.LAN)})
	c.RequireNoError(err)
	c.Run(time.Second)
	if len(c.Room.Display().Students) != 0 {
		t.Errorf("the roster is %v", c.Room.Display().Students)
	}
}

func TestOwnSettingsAreRestoredOnServerWithoutClass(t *testing.T) {
	c := classtest.New(t, 1)
	p := c.AddStudents(1, false)[0]
	c.StartFirstHalf(prediction)
	ordinary := classtest.New(t, 2)
	ordinary.OnTick = nil
	back := ordinary.Connect(p.Hello, p.Student)
	ordinary.Run(6 * time.Second)
	if view := back.Student.View(); view.InClass() || back.View().Settings != match.DefaultSettings(netsim.LAN) {
		t.Errorf("view %+v, settings %+v", view, back.View().Settings)
	}
}
