package ui

import (
	"testing"
	"testing/synctest"
	"time"

	"lagarena/render/terminal"
)

func TestKeyGuardDiscardsAHeldKeyUntilItStopsRepeating(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var guard keyGuard
		press := terminal.Event{Kind: terminal.KeyDown, Key: 'q', Text: "q"}
		guard.activate()
		time.Sleep(660 * time.Millisecond)
		for repeat := range 100 {
			if !guard.discardEvent(press) {
				t.Fatalf("repeat %d reached the screen", repeat)
			}
			time.Sleep(40 * time.Millisecond)
		}
		if guard.discardEvent(terminal.Event{Kind: terminal.Resize}) {
			t.Error("a resize was discarded")
		}
		<-guard.expiry()
		if guard.discardEvent(press) || guard.expiry() != nil {
			t.Error("the guard is still active after its timeout")
		}
	})
}
