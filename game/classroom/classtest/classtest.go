// Package classtest runs a class in virtual time, for the tests of the class and of its screens.
// Only tests import it.
package classtest

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"lagarena/game/bot"
	"lagarena/game/classroom"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

// HalfDuration is how long each half of an experiment is played.
const HalfDuration = 10 * time.Second

// A Class is a Room beside a simulated match.
type Class struct {
	*sim.Match
	Room    *classroom.Room
	Writes  [][]classroom.Row // the rows of each finished half
	Answers []classroom.Answer

	tb        testing.TB
	students  map[*sim.Client]*TestStudent
	joinCount int
}

// A TestStudent is a simulated client and its Student. A bot controller supplies its input.
type TestStudent struct {
	*sim.Client
	Student      *classroom.Student
	Hello        protocol.Hello
	Unresponsive bool // Student.Step is no longer called
}

// New returns a class with no students.
func New(tb testing.TB, seed uint64) *Class {
	c := &Class{tb: tb, students: map[*sim.Client]*TestStudent{}}
	c.Room = classroom.NewRoom(classroom.Config{
		Settings: match.DefaultSettings(netsim.LAN), Duration: 2 * HalfDuration, Seed: seed,
		OnRows:   func(rows []classroom.Row) { c.Writes = append(c.Writes, rows) },
		OnAnswer: func(answer classroom.Answer) { c.Answers = append(c.Answers, answer) },
	})
	c.Match = sim.New(match.ServerConfig{OnExtension: c.Room.HandleExtension}, seed, time.Second)
	c.OnTick = func() { c.Room.Step(c.Server, c.Now) }
	c.OnFrame = func(client *sim.Client) {
		if student := c.students[client]; student != nil && !student.Unresponsive {
			student.Student.Step(client.Client, client.LocalTime(c.Now))
		}
	}
	return c
}

// Connect adds a client. A hello without a token is given one.
func (c *Class) Connect(hello protocol.Hello, logic *classroom.Student) *TestStudent {
	c.tb.Helper()
	c.joinCount++
	hello.Token = cmp.Or(hello.Token, fmt.Sprint("token ", c.joinCount))
	controller := logic.WrapController(bot.Brawl.NewController(c.joinCount, bot.Hard, 1))
	settings := match.DefaultSettings(netsim.LAN)
	client, err := c.Join(sim.ClientConfig{Hello: hello, Settings: settings, Controller: controller})
	c.RequireNoError(err)
	logic.Attach(client.Client)
	c.students[client] = &TestStudent{Client: client, Student: logic, Hello: hello}
	return c.students[client]
}

// AddHuman connects a new human student.
func (c *Class) AddHuman(name string) *TestStudent {
	return c.Connect(protocol.Hello{Name: name}, new(classroom.Student))
}

// AddStudents connects count humans or bots, under the bots' names, and runs for a second.
func (c *Class) AddStudents(count int, bots bool) (students []*TestStudent) {
	for index := range count {
		students = append(students, c.Connect(protocol.Hello{Name: bot.Name(index), Bot: bots}, new(classroom.Student)))
	}
	c.Run(time.Second)
	return students
}

// RequireNoError fails the test if err is not nil.
func (c *Class) RequireNoError(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

// RunUntil runs the class until condition is true, and fails the test after timeout.
func (c *Class) RunUntil(description string, timeout time.Duration, condition func() bool) {
	c.tb.Helper()
	for deadline := c.Now + timeout; !condition(); c.Run(5 * time.Millisecond) {
		if c.Now > deadline {
			c.tb.Fatalf("not within %v: %s", timeout, description)
		}
	}
}

// RunToPhase runs the class until it enters phase, and then a second more for the State to arrive.
func (c *Class) RunToPhase(phase classroom.Phase) {
	c.tb.Helper()
	c.RunUntil(fmt.Sprint("phase ", phase), 2*time.Minute, func() bool { return c.Room.Display().Phase == phase })
	c.Run(time.Second)
}

// StartFirstHalf starts experiment and runs it to its first half.
func (c *Class) StartFirstHalf(experiment *classroom.Experiment) {
	c.tb.Helper()
	c.RequireNoError(c.Room.StartExperiment(experiment))
	c.Room.SkipPhase()
	c.RunToPhase(classroom.Playing)
}

// RowsOf finds the rows that were written for a name.
func (c *Class) RowsOf(name string) (rows []classroom.Row) {
	for _, write := range c.Writes {
		for _, row := range write {
			if row.Name == name {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// HasPrediction reports whether the student's client has prediction on.
func (student *TestStudent) HasPrediction() bool { return !student.View().Settings.NoPrediction }
