package instructor

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/render/terminal"
)

func newSimulatedConsole(c *classtest.Class) *consoleScreen {
	return &consoleScreen{withRoom: func(command func(*classroom.Room)) { command(c.Room) }}
}

// typeKeys presses space-separated keys within one frame, then runs the class for a second.
func typeKeys(c *classtest.Class, console *consoleScreen, keys string) {
	namedKeys := map[string]terminal.Key{"Enter": terminal.Enter, "Esc": terminal.Esc, "Tab": terminal.Tab}
	for name := range strings.FieldsSeq(keys) {
		key, named := namedKeys[name]
		if !named {
			key = terminal.Key(name[0])
		}
		console.Handle(terminal.Event{Kind: terminal.KeyDown, Key: key})
	}
	c.Run(time.Second)
	console.refreshDisplay()
}

func TestDocumentedLessonPlanWorksKeyForKey(t *testing.T) {
	lan, far := match.DefaultSettings(netsim.LAN), match.DefaultSettings(netsim.Far)
	awful := match.DefaultSettings(netsim.Awful)
	noPrediction, noRedundancy := far, awful
	noPrediction.NoPrediction, noRedundancy.NoRedundancy = true, true
	plan := map[string]struct {
		phase          classroom.Phase
		screenText     string
		groupA, groupB match.Settings
	}{
		"0":  {classroom.FreePlay, "Free play", lan, lan},
		"5":  {classroom.FreePlay, "far link, prediction off", noPrediction, noPrediction},
		"8":  {classroom.QuestionOpen, "How soon do you see", noPrediction, noPrediction},
		"9":  {classroom.QuestionClosed, "<- right", noPrediction, noPrediction},
		"10": {classroom.Revealed, "With prediction", noPrediction, noPrediction},
		"16": {classroom.FreePlay, "far link", far, far},
		"20": {classroom.QuestionOpen, "The server corrects", far, far},
		"21": {classroom.QuestionClosed, "<- right", far, far},
		"22": {classroom.Revealed, "With interpolation", far, far},
		"27": {classroom.Revealed, "With rewind", far, far},
		"32": {classroom.FreePlay, "far link", far, far},
		"34": {classroom.QuestionOpen, "You reach cover", far, far},
		"35": {classroom.QuestionClosed, "<- right", far, far},
		"36": {classroom.FreePlay, "awful link", awful, noRedundancy},
		"39": {classroom.QuestionOpen, "One packet of inputs", awful, noRedundancy},
		"40": {classroom.QuestionClosed, "<- right", awful, noRedundancy},
		"41": {classroom.QuestionClosed, "<- right", awful, noRedundancy},
	}
	c := classtest.New(t, 1)
	c.AddStudents(4, false)
	console := newSimulatedConsole(c)
	manual, err := os.ReadFile("../../../docs/teaching.md")
	c.RequireNoError(err)
	rows := regexp.MustCompile(`(?m)^\| (\d+) \|([^|]*)\|`).FindAllStringSubmatch(string(manual), -1)
	if len(rows) != len(plan) {
		t.Fatalf("the plan has %d rows, expected %d", len(rows), len(plan))
	}
	for _, row := range rows {
		minute, keys := row[1], strings.ReplaceAll(row[2], "`", "")
		typeKeys(c, console, keys)
		if console.Phase.IsExperiment() {
			c.RunToPhase(classroom.Revealed)
			console.refreshDisplay()
		}
		expected, screen := plan[minute], renderText(console.Draw)
		isIdle := console.dialog == nil && console.notice == ""
		if console.Phase != expected.phase || !isIdle || !strings.Contains(screen, expected.screenText) {
			t.Fatalf("minute %s: phase %d, expected phase %d and %q with no dialog:\n%s",
				minute, console.Phase, expected.phase, expected.screenText, screen)
		}
		groups := console.GroupSettings
		if groups[classroom.A] != expected.groupA || groups[classroom.B] != expected.groupB {
			t.Fatalf("minute %s: settings %+v, expected %+v", minute, groups[classroom.A:], expected)
		}
	}
	if len(c.Writes) != 6 {
		t.Errorf("%d halves were saved, expected 6", len(c.Writes))
	}
}

func TestMenuKeysWorkWhileSettingsPanelsAreOpen(t *testing.T) {
	for keys, expected := range map[string]classroom.Phase{
		"p q 3": classroom.QuestionOpen, "p e 1": classroom.Guessing,
	} {
		c := classtest.New(t, 1)
		c.AddStudents(2, false)
		console := newSimulatedConsole(c)
		typeKeys(c, console, keys)
		if console.Phase != expected || console.GroupSettings[classroom.A] != match.DefaultSettings(netsim.LAN) {
			t.Errorf("%s: phase %d with settings %+v, expected phase %d with the defaults",
				keys, console.Phase, console.GroupSettings[classroom.A], expected)
		}
	}
}
