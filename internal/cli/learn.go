package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"lagarena/game/lab"
	"lagarena/game/lesson"
	"lagarena/game/match"
	"lagarena/internal/config"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
	"lagarena/render/ui"
	"lagarena/render/ui/learn"
)

var progressStore = learn.ProgressStore{Load: config.LoadCompletedLessons, Save: config.SaveCompletedLesson}

// newMenuEntries returns the entries of the start menu after Host and Join.
func newMenuEntries() []ui.MenuEntry {
	description := "how netcode works, in short lessons that you play"
	if _, hasExercises := match.StudentTechniques(); hasExercises {
		description = "the lessons; Host, Join and Lab run on YOUR CODE"
	}
	return []ui.MenuEntry{
		{Label: "Lab", Description: "two screens and the server's state, tick by tick", Open: func(app *ui.App) {
			settings := app.Settings
			if settings.Link == netsim.LAN {
				settings.Link = netsim.Far
			}
			setup := lab.Setup{Script: lab.Knockbacks, Settings: settings, Seed: 1}
			app.Open(learn.NewLabScreen(setup, app.Zoom, app.Releases()))
		}},
		{Label: "Learn", Description: description, Open: func(app *ui.App) {
			app.Open(learn.NewCourseScreen(progressStore, app.Zoom, app.Releases()))
		}},
	}
}

// runScreen runs one screen without the start menu, which would open discovery sockets.
func (f *keysFlag) runScreen(newScreen func(reportsReleases bool) ui.Screen) error {
	return runApp(f.Keys, ui.Options{}, func(app *ui.App) error {
		app.Open(newScreen(app.Releases()))
		return nil
	})
}

type labCommand struct {
	Seed      uint64  `group:"Lab" default:"1" help:"The same seed gives the same delays and drops."`
	ClockSkew float64 `group:"Lab" placeholder:"PERCENT" help:"How fast player A's clock runs against the server's."`

	keysFlag
	zoomFlag
	netFlags `set:"link=far"`
}

func (c *labCommand) Run() error {
	settings, err := c.settings()
	err = cmp.Or(err, checkClockSkew(c.ClockSkew))
	if err != nil {
		return err
	}
	setup := lab.Setup{Script: lab.Knockbacks, Settings: settings, ClockSkew: c.ClockSkew, Seed: c.Seed}
	return c.runScreen(func(reportsReleases bool) ui.Screen {
		return learn.NewLabScreen(setup, c.Zoom, reportsReleases)
	})
}

type learnCommand struct {
	Lesson string `arg:"" optional:"" help:"A lesson's name or number, or with --check an exercise's name. Default: all of them."`
	List   bool   `xor:"mode" help:"Print the lessons' names."`
	Check  bool   `xor:"mode" help:"Test your code in netcode/exercise. Needs a build with -tags exercise."`

	Pitfall pitfall.Name  `placeholder:"NAME" help:"With --check, add a classic mistake to see how it is caught."`
	Timeout time.Duration `default:"10s" help:"With --check, the time limit for each exercise."`

	keysFlag
	zoomFlag
}

func (c *learnCommand) Run(out output) error {
	switch {
	case c.Check:
		return c.checkGoExercises(out)
	case c.Pitfall != "":
		return usageError{errors.New("learn takes --pitfall only with --check; " +
			"to watch one, run lagarena lab --pitfall NAME")}
	case c.List:
		for _, l := range lesson.All() {
			fmt.Fprintln(out.stdout, l.Name)
		}
		return nil
	case c.Lesson == "":
		return c.runScreen(func(reportsReleases bool) ui.Screen {
			return learn.NewCourseScreen(progressStore, c.Zoom, reportsReleases)
		})
	}
	index, found := lesson.Find(c.Lesson)
	if !found {
		names := joinNames(lesson.All(), func(l *lesson.Lesson) string { return l.Name })
		return usageError{fmt.Errorf("there is no lesson %q; choose one of %s", c.Lesson, names)}
	}
	return c.runScreen(func(reportsReleases bool) ui.Screen {
		return learn.NewLessonScreen(index, progressStore, c.Zoom, reportsReleases)
	})
}
