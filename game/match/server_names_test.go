package match_test

import (
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
)

func TestReplaceableBotGivesUpItsNameToAJoiningClient(t *testing.T) {
	for index := range bot.MinPlayerCount {
		f := newTeamsFixture(t, bot.AutoCount, 0)
		client := f.joinOnTeam(bot.Name(index), game.NoTeam)
		f.Run(time.Second)
		if name, count := client.View().LocalName, f.Server.PlayerCount(); name != bot.Name(index) || count != bot.MinPlayerCount {
			t.Errorf("joined as %q among %d players, expected %q among %d", name, count, bot.Name(index), bot.MinPlayerCount)
		}
	}
}

func TestRestartedProgramKeepsItsNameButALiveNamesakeDoesNot(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	f.Remove(f.joinOnTeam("Ada", game.NoTeam)) // a crash: the server is not told
	f.Run(2 * time.Second)
	for _, expected := range []string{"Ada", "Ada 2"} {
		if got := f.joinOnTeam("Ada", game.NoTeam).View().LocalName; got != expected {
			t.Errorf("joined as %q, expected %q", got, expected)
		}
	}
}
