package match_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
)

func TestScoreIsRestoredByNameWithinARound(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	rejoinAndCheck := func(name string, expectedKills uint16) {
		t.Helper()
		client := f.joinClient(f.newHello(name))
		if got := f.getPlayer(client).Kills; got != expectedKills {
			t.Errorf("%s joined with %d kills, expected %d", name, got, expectedKills)
		}
		f.getPlayer(client).Kills += 3
		f.quitClient(client)
		f.Run(time.Second)
	}
	rejoinAndCheck("Moth", 0)
	rejoinAndCheck("Kite", 0)
	rejoinAndCheck("Moth", 3)
	rejoinAndCheck("moth", 6)
	f.Server.StartRound(game.FindMap("moat"), game.Rules{})
	rejoinAndCheck("Moth", 0)
}

func TestSameNameDoesNotTakeTheScoreOfATimedOutClient(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	hello := f.newHello("student")
	client := f.joinClient(hello)
	f.getPlayer(client).Kills = 7
	f.Remove(client)
	f.Run(20 * time.Second)
	other, reconnected := f.joinClient(f.newHello("student")), f.joinClient(hello)
	if got := [2]uint16{f.getPlayer(other).Kills, f.getPlayer(reconnected).Kills}; got != [2]uint16{0, 7} {
		t.Errorf("the new and the reconnected client have %v kills, expected [0 7]", got)
	}
}

func TestKickAndSavedScoreOutlastHundredsOfOtherClients(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	kicked := f.newHello("Moth")
	f.joinClient(kicked)
	f.Server.Kick("Moth")
	scorer := f.joinClient(f.newHello("Kite"))
	f.getPlayer(scorer).Kills = 2
	f.quitClient(scorer)
	for index := range 300 {
		f.quitClient(f.joinClient(f.newHello(fmt.Sprint("Guest ", index))))
		f.Run(50 * time.Millisecond)
	}
	if err := f.Server.CheckAdmission(kicked); !errors.Is(err, match.ErrKicked) {
		t.Errorf("got %v, expected ErrKicked", err)
	}
	if got := f.getPlayer(f.joinClient(f.newHello("Kite"))).Kills; got != 2 {
		t.Errorf("Kite rejoined with %d kills, expected 2", got)
	}
}
