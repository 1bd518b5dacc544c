package learn_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lagarena/game/lesson"
	"lagarena/internal/golden"
	"lagarena/render"
	"lagarena/render/terminal"
	"lagarena/render/ui/learn"
)

// stripLayout removes the characters that wrapping and highlighting change.
var stripLayout = strings.NewReplacer(" ", "", "\n", "", "\t", "", "*", "", "//", "").Replace

func TestEveryPageIsReachableAndFitsScreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newScreenDriver(t, learn.NewCourseScreen(learn.ProgressStore{}, render.AutoZoom, false))
		for _, l := range lesson.All() {
			d.pressKeys(terminal.Enter)
			for i, page := range l.Pages {
				wakeupCount := d.runFor(2 * time.Second)
				if live := page.Play != "" && !page.StepThrough; live != (wakeupCount > 0) {
					t.Errorf("%s, page %d was woken %d times", l.Name, i+1, wakeupCount)
				}
				d.requireText(page.Heading, fmt.Sprintf("%d/%d", i+1, len(l.Pages)))
				checkPageFits(d, page)
				for page.StepThrough && !strings.Contains(d.screenText(), "(was ") {
					d.pressKeys(terminal.Enter)
				}
				t.Log("\n" + d.screenText())
				d.pressKeys(terminal.Enter)
			}
		}
		golden.Check(t, "lessons", d.screenText())
	})
}

func checkPageFits(d *screenDriver, page lesson.Page) {
	d.t.Helper()
	parts := []string{page.ExpandText()}
	for _, option := range page.Options {
		parts = append(parts, option.Text)
	}
	for _, metric := range page.Metrics {
		parts = append(parts, metric.Label())
		for _, name := range page.Compare {
			parts = append(parts, name.Trial().Label, name.Trial().Results().Format(metric))
		}
	}
	for _, ref := range page.Code {
		excerpt, err := ref.Excerpt()
		if err != nil {
			d.t.Fatal(err)
		}
		parts = append(parts, strings.Split(strings.ReplaceAll(excerpt.Text, "//", "\n"), "\n")...)
		if got, expected := strings.Count(d.screenText(), "}"), strings.Count(excerpt.Text, "}"); got < expected {
			d.t.Errorf("%s does not fit on\n%s", ref, d.screenText())
		}
	}
	for _, part := range parts {
		if !strings.Contains(stripLayout(d.screenText()), stripLayout(part)) {
			d.t.Errorf("%q is truncated on\n%s", part, d.screenText())
		}
	}
}

func TestFirstTableAfterQuestionShowsAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newScreenDriver(t, learn.NewLessonScreen(0, learn.ProgressStore{}, render.AutoZoom, false))
		d.pressKeys(terminal.Enter)
		golden.Check(t, "guess", d.screenText())
		d.pressKeys('2', 'd')
		d.runFor(time.Second)
		golden.Check(t, "play", d.screenText())
		d.pressKeys(terminal.Enter, terminal.Enter)
		golden.Check(t, "measured", d.screenText())
		d.pressKeys(terminal.Backspace, terminal.Backspace, terminal.Backspace)
		d.pressKeys(terminal.Down, terminal.Enter, terminal.Enter, terminal.Enter)
		d.requireText("You guessed right: 150 ms")
		d.pressKeys(terminal.Esc)
		d.requireText("LEARN")
		d.pressKeys(terminal.Esc)
		if !d.done {
			t.Error("Esc did not leave the list")
		}
	})
}

func TestIdleLessonPausesUntilKeyPress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newScreenDriver(t, learn.NewLessonScreen(0, learn.ProgressStore{}, render.AutoZoom, false))
		d.pressKeys(terminal.Enter, '1')
		d.runFor(61 * time.Second)
		d.requireText("PAUSED")
		if d.Wakeup() != nil {
			t.Error("it waits on a timer")
		}
		d.pressKeys('d')
		if d.runFor(time.Second) == 0 {
			t.Error("a key did not start it again")
		}
	})
}

func TestProgressIsLoadedAndOnlyAFinishedLessonIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var saved []string
		store := learn.ProgressStore{
			Load: func() ([]string, error) { return []string{"prediction", "unknown", "lag"}, nil },
			Save: func(name string) error {
				saved = append(saved, name)
				return errors.New("the disk is full")
			},
		}
		d := newScreenDriver(t, learn.NewCourseScreen(store, render.AutoZoom, false))
		d.requireText("> 3  Reconciliation")
		d.pressKeys(terminal.Enter, terminal.Esc, '0')
		d.requireText("10 CONGESTION")
		for range lesson.All()[9].Pages {
			d.pressKeys(terminal.Enter)
		}
		d.requireText("The disk is full")
		if got := strings.Count(d.screenText(), " done"); got != 3 || len(saved) != 1 || saved[0] != "congestion" {
			t.Errorf("%d lessons are marked done, expected 3; saved %q, expected congestion", got, saved)
		}
	})
}
