//go:build unix

package cli_test

import (
	"testing"
	"time"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

func TestMenuAsksBeforeEndingAHostedGame(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	guest := startGuest(t, address)
	host.Tap(terminal.Esc)
	host.WaitForText("Kick someone")
	host.Type("21")
	for _, key := range []string{"q", "x"} {
		host.WaitForText("x stop hosting")
		host.Type(key)
		host.WaitForText("> 1  Keep hosting")
		host.Tap(terminal.Enter)
	}
	host.WaitForText("still running at " + address)
	host.Type("q2")
	host.ExpectExit(0)
	guest.WaitForText("The host ended the game")
}

func TestAHeldMovementKeyDoesNotQuitWhenTheHostEndsTheGame(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	guest := startGuest(t, address)
	host.Must(host.Send(ptytest.CtrlC))
	repeat := time.NewTicker(30 * time.Millisecond)
	defer repeat.Stop()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); <-repeat.C {
		ended := guest.Screen().Contains("The host ended the game")
		guest.Type("q")
		if ended {
			break
		}
	}
	guest.WaitForText("q quit")
	guest.Type("2")
	guest.WaitForText("Games on this network")
}
