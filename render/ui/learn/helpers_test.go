package learn_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// A screenDriver runs a screen as App.Open does. Use it inside a synctest bubble.
type screenDriver struct {
	ui.Screen
	t    *testing.T
	done bool
}

func newScreenDriver(t *testing.T, s ui.Screen) *screenDriver {
	return &screenDriver{s, t, s.Update(time.Now())}
}

func (d *screenDriver) pressKeys(keys ...terminal.Key) {
	for _, key := range keys {
		event := terminal.Event{Kind: terminal.KeyDown, Key: key}
		if key > 0 {
			event.Text = string(rune(key))
		}
		d.Handle(event)
		d.done = d.Update(time.Now())
	}
}

// runFor advances virtual time by duration, and returns the number of wakeups.
func (d *screenDriver) runFor(duration time.Duration) (wakeupCount int) {
	for end := time.After(duration + game.TickInterval/3); ; wakeupCount++ {
		select {
		case <-end:
			return wakeupCount
		case <-d.Wakeup():
			d.done = d.Update(time.Now())
		}
	}
}

func (d *screenDriver) screenText() string {
	c := canvas.New(ui.MinWidth, ui.MinHeight)
	d.Draw(c)
	return c.String()
}

func (d *screenDriver) requireText(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if screen := d.screenText(); !strings.Contains(screen, text) {
			d.t.Fatalf("no %q on\n%s", text, screen)
		}
	}
}
