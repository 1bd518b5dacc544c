package match_test

import (
	"fmt"
	"slices"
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

// A teamsFixture is a teams match with server-side bots, stepped in the same order as realtime.Server steps them.
type teamsFixture struct {
	*sim.Match
	t          rapid.TB
	tokenCount int
}

func newTeamsFixture(t rapid.TB, botCount, maxPlayers int) *teamsFixture {
	m := newMatch(match.ServerConfig{Mode: game.Teams, MaxPlayers: maxPlayers})
	pool := bot.Pool{Server: m.Server, Count: botCount}
	m.OnTick = func() {
		pool.Resize(m.Now)
		pool.Step(m.Now)
	}
	m.Run(time.Second)
	return &teamsFixture{Match: m, t: t}
}

// newHello returns a Hello with a new Token, as each realtime.Join does.
func (f *teamsFixture) newHello(name string) protocol.Hello {
	f.tokenCount++
	return protocol.Hello{Name: name, Token: fmt.Sprint("token ", f.tokenCount)}
}

func (f *teamsFixture) joinClient(hello protocol.Hello) *sim.Client {
	f.t.Helper()
	client, err := f.Join(sim.ClientConfig{Hello: hello, Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		f.t.Fatal(err)
	}
	return client
}

func (f *teamsFixture) joinHumans(count int) {
	f.t.Helper()
	for index := range count {
		f.joinClient(f.newHello(fmt.Sprint("Human ", index)))
		f.Run(100 * time.Millisecond)
	}
}

func (f *teamsFixture) quitClient(client *sim.Client) {
	client.Disconnect(client.LocalTime(f.Now))
	f.Remove(client)
}

func (f *teamsFixture) quitTeam(team game.Team) {
	for _, client := range slices.Clone(f.Clients) {
		if !client.ServerSide.Spectator && f.getPlayer(client).Team == team {
			f.quitClient(client)
		}
	}
}

func (f *teamsFixture) getPlayer(client *sim.Client) *game.Player {
	return &f.Server.Arena().Players[client.ServerSide.Slot]
}

// isIdlePlayer reports whether client has been silent for so long that it counts for neither team.
func isIdlePlayer(client *match.ClientConn) bool {
	return !client.Spectator && client.IdleTime() >= 6*time.Second
}

func (f *teamsFixture) countTeams() (red, blue int) {
	countTeam := func(team game.Team) int {
		return f.Server.CountClients(func(client *match.ClientConn) bool {
			return !client.Spectator && !isIdlePlayer(client) && f.Server.Arena().Players[client.Slot].Team == team
		})
	}
	return countTeam(game.Red), countTeam(game.Blue)
}

func (f *teamsFixture) requireTeamSizes(expectedRed, expectedBlue int) {
	f.t.Helper()
	if red, blue := f.countTeams(); red != expectedRed || blue != expectedBlue {
		f.t.Fatalf("Red has %d players and Blue %d, expected %d and %d", red, blue, expectedRed, expectedBlue)
	}
}

func (f *teamsFixture) requireNoNotices() {
	f.t.Helper()
	for _, client := range f.Clients {
		if got := listNotices(client.View(), match.ServerNotice); len(got) > 0 {
			f.t.Errorf("%s received %q, expected no notice", client.ServerSide.Name, got)
		}
	}
}

func TestHumansReplaceBotsWithoutUnbalancingTeams(t *testing.T) {
	f := newTeamsFixture(t, bot.AutoCount, 0)
	for range bot.MinPlayerCount {
		f.joinHumans(1)
		f.requireTeamSizes(2, 2)
		f.Run(5 * time.Second)
	}
	f.requireNoNotices()
}

func TestKillLimitExcludesReplaceableBots(t *testing.T) {
	f := newTeamsFixture(t, bot.AutoCount, 0)
	for index, expected := range []uint16{20, 20, 20, 20, 25, 30} {
		f.joinHumans(1)
		if got := f.Clients[0].View().Rules.ScoreLimit; got != expected {
			t.Errorf("the kill limit with %d humans is %d, expected %d", index+1, got, expected)
		}
	}
}

func TestHumansAreMovedAndNotifiedWhenATeamLeaves(t *testing.T) {
	f := newTeamsFixture(t, bot.AutoCount, 0)
	f.joinHumans(8)
	for _, client := range f.Clients {
		f.getPlayer(client).Kills = 3
	}
	f.quitTeam(game.Blue)
	f.Run(10 * time.Second)
	f.requireTeamSizes(2, 2)
	for _, client := range f.Clients {
		var expected []string
		if client.View().Local.Team == game.Blue {
			expected = []string{":The teams were uneven: you are now on Blue."}
		}
		if got := listNotices(client.View(), match.ServerNotice); !slices.Equal(got, expected) {
			t.Errorf("%s received %q, expected %q", client.ServerSide.Name, got, expected)
		}
		if got := f.getPlayer(client).Kills; got != 3 {
			t.Errorf("%s has %d kills, expected 3", client.ServerSide.Name, got)
		}
	}
}

func TestBotsAreMovedOrAddedBeforeHumansAreMoved(t *testing.T) {
	for botCount, expectedSize := range map[int]int{bot.AutoCount: 2, 4: 3} {
		f := newTeamsFixture(t, botCount, 0)
		f.joinHumans(4)
		f.quitTeam(game.Blue)
		f.Run(10 * time.Second)
		f.requireTeamSizes(expectedSize, expectedSize)
		f.requireNoNotices()
	}
}

func TestTeamsPersistIntoTheNextRound(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	f.joinHumans(3)
	f.quitClient(f.Clients[0])
	f.Run(time.Second)
	f.Server.StartRound(game.FindMap("moat"), game.DefaultRules(game.Teams, 2))
	if got := f.getPlayer(f.Clients[0]).Team; got != game.Blue {
		t.Errorf("the second player is on %v, expected Blue", got)
	}
}

func TestReconnectingClientChangesTeamOnlyForBalance(t *testing.T) {
	f := newTeamsFixture(t, 0, 0)
	f.joinHumans(2)
	hello := f.Clients[1].ServerSide.Hello
	f.quitClient(f.Clients[1])
	f.Run(time.Second)
	f.joinHumans(1) // joins Blue
	client := f.joinClient(hello)
	f.Run(time.Second)
	f.requireTeamSizes(1, 2)
	f.requireNoNotices()

	f.quitClient(client)
	f.quitTeam(game.Red)
	f.Run(time.Second)
	client = f.joinClient(hello)
	f.Run(time.Second)
	f.requireTeamSizes(1, 1)
	if got := listNotices(client.View(), match.ServerNotice); len(got) != 1 {
		t.Errorf("the client received %q, expected one notice of its new team", got)
	}
}

// A failure prints the -rapid.seed that reproduces it.
func TestTeamsBalanceWithinTenSecondsOfAnyJoinsAndLeaves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		botCount := rapid.SampledFrom([]int{bot.AutoCount, bot.AutoCount, 0, 1, 3}).Draw(t, "botCount")
		f := newTeamsFixture(t, botCount, rapid.SampledFrom([]int{3, 6, 12}).Draw(t, "maxPlayers"))
		f.joinHumans(rapid.IntRange(0, f.Server.MaxPlayers()-f.Server.ReservedSlotCount()).Draw(t, "humanCount"))
		f.monitorBalance(10 * game.TicksPerSecond)
		var hellos []protocol.Hello
		for range rapid.IntRange(1, 20).Draw(t, "actionCount") {
			for _, client := range f.Clients {
				hellos = append(hellos, client.ServerSide.Hello)
			}
			f.applyRandomAction(t, hellos)
			f.Run(rapid.SampledFrom([]time.Duration{0, 20, 200, 2000}).Draw(t, "pauseMillis") * time.Millisecond)
		}
		// Long enough for a silent client to time out, and for any imbalance after that to exceed the limit.
		f.Run(26 * time.Second)
	})
}

// monitorBalance fails the test once the team sizes have differed by more than one for over maxTicks.
func (f *teamsFixture) monitorBalance(maxTicks int) {
	stepBots, unevenTicks := f.OnTick, 0
	f.OnTick = func() {
		stepBots()
		red, blue := f.countTeams()
		unevenTicks++
		if max(red-blue, blue-red) <= 1 {
			unevenTicks = 0
		}
		playerCount := f.Server.PlayerCount() - f.Server.CountClients(isIdlePlayer)
		if unevenTicks > maxTicks || red+blue != playerCount {
			f.t.Fatalf("Red has %d and Blue %d of %d players, uneven for %d ticks", red, blue, playerCount, unevenTicks)
		}
	}
}

func (f *teamsFixture) applyRandomAction(t *rapid.T, previousHellos []protocol.Hello) {
	joinIfAdmitted := func(hello protocol.Hello) {
		if f.Server.CheckAdmission(hello) == nil {
			f.joinClient(hello)
		}
	}
	actions := []string{"join"}
	if len(f.Clients) > 0 {
		actions = append(actions, "reconnect", "rejoin", "quit", "quit team", "time out", "kick", "next round")
	}
	action := rapid.SampledFrom(actions).Draw(t, "action")
	drawClient := func() *sim.Client { return f.Clients[rapid.IntRange(0, len(f.Clients)-1).Draw(t, "clientIndex")] }
	switch action {
	case "join":
		hello := f.newHello("")
		hello.Bot, hello.Spectator = rapid.Bool().Draw(t, "bot"), rapid.IntRange(0, 5).Draw(t, "spectator") == 5
		joinIfAdmitted(hello)
	case "reconnect":
		joinIfAdmitted(rapid.SampledFrom(previousHellos).Draw(t, "hello"))
	case "rejoin":
		joinIfAdmitted(f.newHello(rapid.SampledFrom(previousHellos).Draw(t, "hello").Name))
	case "quit":
		f.quitClient(drawClient())
	case "quit team":
		f.quitTeam(rapid.SampledFrom([]game.Team{game.Red, game.Blue}).Draw(t, "team"))
	case "time out":
		f.Remove(drawClient())
	case "kick":
		f.Server.Kick(drawClient().ServerSide.Name)
	case "next round":
		f.Server.StartRound(f.Server.Arena().Map, f.Server.Arena().Rules)
	}
	f.Clients = slices.DeleteFunc(
		f.Clients,
		func(client *sim.Client) bool { return !slices.Contains(f.Server.Clients(), client.ServerSide) },
	)
}

func TestTeamsBalanceWithinTenSecondsOfConnectionLoss(t *testing.T) {
	f := newTeamsFixture(t, 0, game.MaxPlayers)
	f.joinHumans(8)
	for _, client := range slices.Clone(f.Clients) {
		if f.getPlayer(client).Team == game.Blue {
			f.Remove(client)
		}
	}
	f.Run(10 * time.Second)
	sizes := map[game.Team]int{}
	for _, client := range f.Clients {
		sizes[f.getPlayer(client).Team]++
	}
	if sizes[game.Red] != 2 || sizes[game.Blue] != 2 {
		t.Errorf("team sizes %v, expected 2 and 2", sizes)
	}
}
