package match_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

func (f *teamsFixture) joinOnTeam(name string, team game.Team) *sim.Client {
	hello := f.newHello(name)
	hello.Team = team
	client := f.joinClient(hello)
	f.Run(200 * time.Millisecond)
	return client
}

func (f *teamsFixture) sendEvent(client *sim.Client, event protocol.Event) {
	client.SendEvent(event, client.LocalTime(f.Now))
}

// requestSide runs for longer than the minimum time between changes.
func (f *teamsFixture) requestSide(client *sim.Client, side protocol.Side) {
	f.sendEvent(client, protocol.Event{Side: &side})
	f.Run(3 * time.Second)
}

func (f *teamsFixture) startRound(mode game.Mode) {
	f.Server.StartRound(f.Server.Arena().Map, game.Rules{Mode: mode})
	f.Run(time.Second)
}

func feedContains(client *sim.Client, text string) bool {
	return slices.ContainsFunc(client.View().Feed, func(n match.Notice) bool { return strings.Contains(n.Text, text) })
}

func checkClientTeams(t *testing.T, clients []*sim.Client, expected ...game.Team) {
	t.Helper()
	var got []game.Team
	for _, client := range clients {
		got = append(got, client.View().Local.Team)
	}
	if !slices.Equal(got, expected) {
		t.Errorf("teams = %v, expected %v", got, expected)
	}
}

func TestHumansWhoRequestOneTeamSwapWithBots(t *testing.T) {
	f := newTeamsFixture(t, bot.AutoCount, 0)
	clients := []*sim.Client{f.joinOnTeam("Ada", game.Blue), f.joinOnTeam("Bo", game.Blue)}
	f.Run(5 * time.Second)
	checkClientTeams(t, clients, game.Blue, game.Blue)
	f.startRound(game.FreeForAll)
	f.startRound(game.Teams)
	checkClientTeams(t, clients, game.Blue, game.Blue)
}

func TestRequestForFullTeamWaitsForASwap(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	clients := []*sim.Client{f.joinOnTeam("Ada", game.NoTeam), f.joinOnTeam("Bo", game.NoTeam)}
	f.requestSide(clients[0], protocol.Side{Team: game.Blue})
	f.startRound(game.Teams)
	checkClientTeams(t, clients, game.Red, game.Blue)
	if !feedContains(clients[0], "Blue is full") {
		t.Errorf("feed = %+v, expected the reason", clients[0].View().Feed)
	}
	f.requestSide(clients[1], protocol.Side{Team: game.Red})
	checkClientTeams(t, clients, game.Blue, game.Red)
}

func TestRequestsMadeInFreeForAllDecideTheFirstTeams(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	f.startRound(game.FreeForAll)
	f.joinHumans(4)
	f.requestSide(f.Clients[0], protocol.Side{Team: game.Red})
	f.requestSide(f.Clients[1], protocol.Side{Team: game.Red})
	f.startRound(game.Teams)
	checkClientTeams(t, f.Clients, game.Red, game.Red, game.Blue, game.Blue)
}

func TestUnknownTeamIsRefusedOrIgnored(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	if err := f.Server.CheckAdmission(protocol.Hello{Team: 9}); !errors.Is(err, protocol.ErrMalformed) {
		t.Errorf("CheckAdmission = %v, expected ErrMalformed", err)
	}
	f.requestSide(f.joinOnTeam("Ada", game.Red), protocol.Side{Team: 9})
	checkClientTeams(t, f.Clients, game.Red)
}

func TestSpectatingKeepsTheScoreAndPredictionResumesWithoutCorrections(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	ada, bo := f.joinOnTeam("Ada", game.Red), f.joinOnTeam("Bo", game.Blue)
	ada.Configure(match.DefaultSettings(netsim.Far), ada.LocalTime(f.Now))
	ada.Controller = bot.Run.NewController(0, "", 1)
	f.Server.Arena().Players[ada.ServerSide.Slot].Kills = 7
	f.Run(3 * time.Second)

	f.requestSide(ada, protocol.Side{Spectator: true})
	if !ada.View().Spectating || !slices.Equal(bo.View().Spectators, []string{"Ada"}) || f.Server.PlayerCount() != 1 {
		t.Fatalf("Spectating = %v, Spectators = %q", ada.View().Spectating, bo.View().Spectators)
	}
	f.joinOnTeam("Cy", game.NoTeam) // takes Ada's slot
	f.Run(time.Minute)
	f.requestSide(ada, protocol.Side{})
	before := *ada.View()
	f.Run(5 * time.Second)
	view := ada.View()
	if view.Spectating || view.LocalSlot != 2 || view.Details[2].Kills != 7 || len(bo.View().Spectators) != 0 {
		t.Errorf("slot %d has %+v; Spectators = %q", view.LocalSlot, view.Details, bo.View().Spectators)
	}
	if view.Counters.Corrections != before.Counters.Corrections || view.Local.ServerPos == before.Local.ServerPos {
		t.Errorf("went from %+v to %+v", before.Local, view.Local)
	}
}

func TestSpectatorReplacesABotButNotAHuman(t *testing.T) {
	f := newTeamsFixture(t, bot.AutoCount, 1)
	ada := f.joinClient(protocol.Hello{Name: "Ada", Spectator: true})
	bo := f.joinClient(protocol.Hello{Name: "Bo", Spectator: true})
	f.requestSide(ada, protocol.Side{})
	f.requestSide(bo, protocol.Side{})
	if !ada.View().Local.Alive() || !bo.View().Spectating || !feedContains(bo, "no room") {
		t.Errorf("Ada is %+v, and Bo's feed is %+v", ada.View().Local, bo.View().Feed)
	}
}

func TestFixedRolesRefusesASwitch(t *testing.T) {
	f := &teamsFixture{Match: newMatch(match.ServerConfig{FixedRoles: true}), t: t}
	ada := f.joinOnTeam("Ada", game.NoTeam)
	f.requestSide(ada, protocol.Side{Spectator: true})
	if ada.View().Spectating || !feedContains(ada, "leave and join again") {
		t.Errorf("Spectating = %v, feed = %+v", ada.View().Spectating, ada.View().Feed)
	}
}

func TestTeamChatReachesOnlyTheSendersSide(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	ada := f.joinOnTeam("Ada", game.Red)
	f.joinOnTeam("Bo", game.Blue)
	f.joinOnTeam("Cy", game.Red)
	spectator := f.joinClient(protocol.Hello{Name: "Di", Spectator: true})
	checkRecipients := func(sender *sim.Client, text string, expected ...string) {
		t.Helper()
		f.sendEvent(sender, protocol.Event{Chat: &protocol.Chat{Text: text, TeamOnly: true}})
		f.Run(time.Second)
		var got []string
		for _, client := range f.Clients {
			if feedContains(client, text) {
				got = append(got, client.ServerSide.Name)
			}
		}
		if !slices.Equal(got, expected) {
			t.Errorf("%q reached %q, expected %q", text, got, expected)
		}
	}
	checkRecipients(ada, "go left", "Ada", "Cy")
	checkRecipients(spectator, "behind him", "Di")
	f.startRound(game.FreeForAll)
	checkRecipients(ada, "too late")
}

func TestRandomSideRequestsConvergeToBalancedTeams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newTeamsFixture(t, 0, 0)
		f.joinHumans(rapid.IntRange(1, 4).Draw(t, "humans"))
		sides := []protocol.Side{{}, {Team: game.Red}, {Team: game.Blue}, {Spectator: true}}
		for range 6 {
			client := f.Clients[rapid.IntRange(0, len(f.Clients)-1).Draw(t, "client")]
			f.sendEvent(client, protocol.Event{Side: new(rapid.SampledFrom(sides).Draw(t, "side"))})
			f.Run(time.Duration(rapid.IntRange(0, 800).Draw(t, "ms")) * time.Millisecond)
		}
		f.Run(6 * time.Second)
		var sizes [game.Blue + 1]int
		for _, client := range f.Clients {
			view, serverSide := client.View(), client.ServerSide
			sizes[view.Local.Team]++
			if view.Spectating != serverSide.Spectator || view.Local.Alive() == view.Spectating {
				t.Fatalf("%s: Spectating = %v, Local = %+v", serverSide.Name, view.Spectating, view.Local)
			}
			if *view.Roster != *f.Clients[0].View().Roster {
				t.Fatalf("%s has a different roster", serverSide.Name)
			}
		}
		if difference := sizes[game.Red] - sizes[game.Blue]; difference < -1 || difference > 1 {
			t.Fatalf("team sizes %v", sizes)
		}
	})
}
