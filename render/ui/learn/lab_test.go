package learn_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/game/script"
	"lagarena/internal/golden"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
	"lagarena/render"
	"lagarena/render/terminal"
	"lagarena/render/ui/learn"
)

func runLabTest(t *testing.T, settings match.Settings, test func(*screenDriver)) {
	synctest.Test(t, func(t *testing.T) {
		setup := lab.Setup{Script: lab.Knockbacks, Settings: settings, Seed: 1}
		test(newScreenDriver(t, learn.NewLabScreen(setup, render.AutoZoom, false)))
	})
}

var far = match.DefaultSettings(netsim.Far)

func TestLabPausesAtFirstCorrectionAndStepsThroughIt(t *testing.T) {
	runLabTest(t, far, func(d *screenDriver) {
		d.runFor(1500 * time.Millisecond)
		golden.Check(t, "lab", d.screenText())
		d.runFor(3 * time.Second)
		d.requireText("PAUSED, step 1 of", "> 1 ack")
		d.pressKeys(terminal.Enter)
		golden.Check(t, "compare", d.screenText())
		for !strings.Contains(d.screenText(), "Enter resume") {
			d.pressKeys(terminal.Enter)
		}
		golden.Check(t, "replay", d.screenText())
		d.pressKeys(terminal.Enter)
		if wakeupCount := d.runFor(6 * time.Second); wakeupCount < 350 {
			t.Errorf("it stopped again after %d ticks", wakeupCount)
		}
		d.requireText("corrections 2")
		d.pressKeys(terminal.Enter)
		d.requireText("PAUSED, step 1 of")
	})
}

func TestReadmeRouteWorksAfterAnyNumberOfEnterPresses(t *testing.T) {
	for enterCount := range 20 {
		runLabTest(t, far, func(d *screenDriver) {
			d.runFor(5 * time.Second)
			d.requireText("PAUSED, step 1 of")
			for range enterCount {
				d.pressKeys(terminal.Enter)
			}
			for _, step := range []struct {
				key      terminal.Key
				expected string
			}{
				{'a', "A sees (you drive)"}, {'d', "A sees (you drive)"},
				{'1', "[1] prediction off"}, {'a', "[1] prediction off"}, {'1', "[1] prediction ON"},
				{'2', "[2] reconciliation off"}, {'d', "[2] reconciliation off"},
			} {
				d.pressKeys(step.key)
				if d.runFor(time.Second) == 0 {
					t.Fatalf("paused after %d Enter presses and %c:\n%s", enterCount, step.key, d.screenText())
				}
				d.requireText(step.expected)
			}
		})
	}
}

func TestPausedLabHasNoWakeupTimer(t *testing.T) {
	runLabTest(t, far, func(d *screenDriver) {
		for _, key := range []terminal.Key{'p', '?', '.', ','} {
			d.pressKeys(key)
			if d.Wakeup() != nil {
				t.Errorf("it waits on a timer after %c", key)
			}
			if key == 'p' || key == '?' {
				d.pressKeys('p')
			}
		}
	})
}

func TestStepsAndSlowMotion(t *testing.T) {
	runLabTest(t, far, func(d *screenDriver) {
		d.pressKeys('-', '-')
		if wakeupCount := d.runFor(time.Second); wakeupCount != 15 {
			t.Errorf("%d ticks in a second at a quarter of the speed", wakeupCount)
		}
		d.pressKeys('p')
		paused := d.screenText()
		d.pressKeys(',', ',')
		d.requireText("PAUSED, 2 back")
		d.pressKeys('.', '.')
		if d.screenText() != paused {
			t.Errorf("two steps back and two forward give\n%s", d.screenText())
		}
	})
}

func TestManualControlKnockbackAndPacketDropsApplyToB(t *testing.T) {
	runLabTest(t, far, func(d *screenDriver) {
		d.pressKeys(terminal.Tab, 'w')
		d.runFor(time.Second)
		d.requireText("A sees (script)", "B sees (you drive)")
		top := strings.Split(d.screenText(), "\n")[2]
		if strings.Count(top, "B") != 2 || !strings.Contains(top, "@") {
			t.Errorf("B is not at the top of all three panes:\n%s", d.screenText())
		}
		d.pressKeys('p', 'n')
		d.requireText("The next input packet from B will be lost")
		d.pressKeys('.', '.')
		d.requireText("You dropped the input packet from B")
		d.pressKeys('m', '.', '.')
		d.requireText("You dropped the snapshot for B")
		d.pressKeys('b', 'p')
		d.runFor(time.Second)
		d.requireText("A correction for B")
		d.pressKeys('g')
		d.requireText("B sees (script)")
	})
}

func TestStepperDescribesEachIncorrectReconciler(t *testing.T) {
	for expected, configure := range map[string]func(*match.Settings){
		"pending inputs are undone":      func(s *match.Settings) { s.NoReconciliation = true },
		"WRONG: every input in its":      func(s *match.Settings) { s.Pitfall = pitfall.NoAckName },
		"> 4 replay  11 pending inputs,": func(s *match.Settings) { s.Pitfall = pitfall.ComparePresentName },
	} {
		settings := far
		configure(&settings)
		runLabTest(t, settings, func(d *screenDriver) {
			d.runFor(2 * time.Second)
			d.pressKeys('.', '.', '.')
			d.requireText("step 4 of 4", expected)
		})
	}
}

func TestLabDescribesWhatTheExerciseTemplatesDo(t *testing.T) {
	templates, err := script.Load("../../../assets/exercise", script.Files...)
	if err != nil {
		t.Fatal(err)
	}
	unsolved, predicting := far, far
	unsolved.StudentCode = &match.StudentCode{Techniques: templates.Techniques, Err: templates.Err}
	predicting.StudentCode = new(*unsolved.StudentCode)
	predicting.StudentCode.Techniques.Predictor = match.ReferenceTechniques().Predictor

	runLabTest(t, predicting, func(d *screenDriver) {
		d.runFor(2 * time.Second)
		d.pressKeys('.', '.', '.')
		d.requireText("step 4 of 4", "pending inputs move nothing")
	})
	runLabTest(t, unsolved, func(d *screenDriver) {
		d.runFor(6 * time.Second)
		d.requireText("The knockback caused no correction")
	})
}

func TestKeysSelectSettingsAndEveryPitfall(t *testing.T) {
	runLabTest(t, far, func(d *screenDriver) {
		d.pressKeys('1', 'l')
		d.requireText("[1] prediction off", "awful: 300ms")
		for _, name := range pitfall.All {
			d.pressKeys('9')
			d.requireText("pitfall " + string(name))
		}
		d.requireText("Press k")
		d.pressKeys('k')
		d.requireText("A's clock +50%, pitfall trust-client", "[1] prediction off")
		d.pressKeys('o', '[', '-')
		d.requireText("snapshot rate       30/s")
		d.pressKeys(terminal.Esc)
		if d.done {
			t.Error("Esc closed more than the panel")
		}
		d.pressKeys(terminal.Esc)
		if !d.done {
			t.Error("Esc did not leave")
		}
	})
}

func TestTotalPacketLossShowsTimeoutMessage(t *testing.T) {
	runLabTest(t, match.DefaultSettings(netsim.Profile{Loss: 100}), func(d *screenDriver) {
		d.requireText("No snapshot has arrived")
		d.runFor(20 * time.Second)
		d.requireText("The server timed out", "r to start over")
		d.pressKeys('b', 'l', 'r')
		d.requireText("@>")
	})
}

func TestRandomKeySequenceKeepsScreenValid(t *testing.T) {
	keys := append([]terminal.Key("wasdx fpbnmgklro?,.-+[]123456789"), terminal.Enter, terminal.Tab)
	runLabTest(t, far, func(d *screenDriver) {
		sequence := rapid.SliceOfN(rapid.SampledFrom(keys), 1000, 1000).Example(1)
		for i, key := range sequence {
			d.pressKeys(key)
			d.runFor(time.Duration(i%8) * 40 * time.Millisecond)
			screen := d.screenText()
			hasNonASCII := strings.ContainsFunc(screen, func(r rune) bool { return r > '~' })
			if !strings.HasPrefix(screen, "LAB") || hasNonASCII || strings.Contains(screen, "%!") {
				t.Fatalf("after %d keys:\n%s", i+1, screen)
			}
		}
	})
}
