package match_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
)

// finishRound plays a free-for-all round in which only winners have a kill.
func (f *teamsFixture) finishRound(winners ...*sim.Client) {
	arena := f.Server.Arena()
	f.Server.StartRound(arena.Map, game.Rules{Mode: game.FreeForAll, TimeLimit: 1})
	for _, winner := range winners {
		arena.Players[winner.ServerSide.Slot].Kills = 1
	}
	f.Run(time.Second)
}

func checkWins(t *testing.T, client *sim.Client, expected ...string) {
	t.Helper()
	var got []string
	for _, row := range client.View().Standings.Rows {
		got = append(got, fmt.Sprint(row.Name, ": ", row.Wins))
	}
	if !slices.Equal(got, expected) {
		t.Errorf("wins = %q, expected %q", got, expected)
	}
}

func TestStandingsEqualTheSumOfTheRounds(t *testing.T) {
	f := newTeamsFixture(t, 4, 0)
	spectator := f.joinClient(protocol.Hello{Spectator: true})
	arena := f.Server.Arena()
	var expected protocol.Totals
	for _, round := range []struct {
		mode        game.Mode
		winnerCount uint16
	}{{game.Teams, 2}, {game.FreeForAll, 1}, {game.Teams, 0}} {
		f.Server.StartRound(arena.Map, game.Rules{Mode: round.mode, ScoreLimit: 4})
		isCutShort := round.winnerCount == 0
		for arena.Phase == game.Playing && (!isCutShort || arena.TeamScores[game.Red] == 0) {
			f.Run(game.TickInterval)
		}
		expected.Wins += round.winnerCount
		for _, player := range arena.Players {
			expected.Add(protocol.Totals{Kills: player.Kills, Deaths: player.Deaths})
		}
	}
	f.startRound(game.FreeForAll)
	latecomer := f.joinOnTeam("Ada", game.NoTeam)
	for _, client := range []*sim.Client{spectator, latecomer} {
		var got protocol.Totals
		standings := client.View().Standings
		for _, row := range standings.Rows {
			got.Add(row.Totals)
		}
		expected.BestStreak = max(1, got.BestStreak)
		if got != expected || standings.RoundCount != 2 {
			t.Errorf("got %+v after %d rounds, expected %+v after 2", got, standings.RoundCount, expected)
		}
	}
}

func TestDrawAwardsNoWin(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	ada, bo := f.joinOnTeam("Ada", game.NoTeam), f.joinOnTeam("Bo", game.NoTeam)
	f.finishRound(ada, bo)
	f.finishRound(bo)
	checkWins(t, ada, "Bo: 1")
}

func TestStandingsSurviveReconnectsAndRestarts(t *testing.T) {
	for name, rejoin := range map[string]func(*teamsFixture, *sim.Client) protocol.Hello{
		"reconnect": func(_ *teamsFixture, ada *sim.Client) protocol.Hello { return ada.ServerSide.Hello },
		"quit": func(f *teamsFixture, ada *sim.Client) protocol.Hello {
			ada.Disconnect(ada.LocalTime(f.Now))
			return f.newHello("ADA")
		},
		"crash, before the server's timeout": func(f *teamsFixture, _ *sim.Client) protocol.Hello {
			return f.newHello("Ada")
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newTeamsFixture(t, 0, 0)
			ada := f.joinOnTeam("Ada", game.NoTeam)
			f.finishRound(ada)
			hello := rejoin(f, ada)
			f.Remove(ada)
			f.Run(time.Second)
			ada = f.joinClient(hello)
			f.finishRound(ada)
			checkWins(t, ada, ada.View().LocalName+": 2")
		})
	}
}

func TestSimultaneousPlayersOfOneNameHaveSeparateRows(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	first := f.joinOnTeam("Ada", game.NoTeam)
	f.finishRound(first)
	second := f.joinOnTeam("Ada", game.NoTeam)
	f.finishRound(second)
	f.finishRound(second)
	checkWins(t, first, "Ada 2: 2", "Ada: 1")
}

func TestRecordEvictionKeepsAWinner(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	ada := f.joinOnTeam("Ada", game.NoTeam)
	f.finishRound(ada)
	f.quitClient(ada)
	for index := range 300 {
		f.quitClient(f.joinClient(f.newHello(bot.Name(index))))
		f.Run(2 * game.TickInterval)
	}
	bo := f.joinOnTeam("Bo", game.NoTeam)
	f.finishRound()
	checkWins(t, bo, "Ada: 1")
}

func TestStandingsAndSpectatorsFromTheServerAreBoundedAndSanitized(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	ada := f.joinOnTeam("Ada", game.NoTeam)
	const name = "\x1b[2J@ and a long name"
	rows := slices.Repeat([]protocol.StandingRow{{Name: name}}, 500)
	f.Server.Broadcast(protocol.Event{Standings: &protocol.Standings{Rows: rows},
		Spectators: slices.Repeat([]string{name}, 99)})
	f.Run(time.Second)
	view, expected := ada.View(), protocol.SanitizeText(name, protocol.MaxNameWidth)
	if len(view.Standings.Rows) != protocol.MaxStandingsRows || view.Standings.Rows[0].Name != expected ||
		len(view.Spectators) != match.MaxSpectators || view.Spectators[0] != expected {
		t.Errorf("got %d rows like %+v, and spectators %q",
			len(view.Standings.Rows), view.Standings.Rows[0], view.Spectators)
	}
}
