package ui_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/internal/golden"
	"lagarena/netcode/netsim"
	"lagarena/render/terminal"
	"lagarena/render/ui"
	"lagarena/render/ui/student"
)

func TestStudentScreenInEachPhase(t *testing.T) {
	class := classtest.New(t, 1)
	first := class.AddStudents(6, false)[0]
	checkScreen := func(name string, keys ...terminal.Key) {
		t.Helper()
		golden.Check(t, name, ui.RenderPlayScreen(first.View(), student.NewOverrides(first.Student.View()), keys...))
	}
	noPrediction := match.DefaultSettings(netsim.Far)
	noPrediction.NoPrediction = true
	class.RequireNoError(class.Room.SetSettings(classroom.Everyone, noPrediction))
	class.Run(time.Second)
	checkScreen("class-set")
	checkScreen("class-settings-panel", 'p')

	class.RequireNoError(class.Room.StartExperiment(classroom.FindExperiment("prediction")))
	class.RunToPhase(classroom.Guessing)
	first.Student.SetAnswer(2)
	checkScreen("class-guess")
	class.RunToPhase(classroom.Playing)
	checkScreen("class-chase")
	class.RunToPhase(classroom.Revealed)
	checkScreen("class-reveal")
}

func TestBlindScreenIsIndependentOfSettingsAndLatency(t *testing.T) {
	class := classtest.New(t, 1)
	first := class.AddStudents(4, false)[0]
	class.RequireNoError(class.Room.SetBlind(true))
	class.Run(time.Second)
	checkScreens := func() {
		t.Helper()
		overrides := student.NewOverrides(first.Student.View())
		var changed match.View
		changed.CopyFrom(first.View())
		changed.Settings = match.Settings{Link: netsim.Awful, NoPrediction: true, NoRewind: true}
		changed.RoundTrip, changed.Loss = time.Second, 50
		for i := range changed.Details {
			changed.Details[i].Ping = 999
		}
		for _, key := range []terminal.Key{0, terminal.Tab, 'v', 'p'} {
			expected := ui.RenderPlayScreen(first.View(), overrides, key)
			got := ui.RenderPlayScreen(&changed, overrides, key)
			if got != expected || !strings.Contains(got, "blind trial") {
				t.Errorf("after key %q, got\n%s\nexpected\n%s", key, got, expected)
			}
		}
	}
	checkScreens()
	class.RequireNoError(class.Room.StartExperiment(classroom.FindExperiment("rewind")))
	for _, phase := range []classroom.Phase{classroom.Ready, classroom.Playing, classroom.Rating} {
		class.RunToPhase(phase)
		checkScreens()
	}
}
