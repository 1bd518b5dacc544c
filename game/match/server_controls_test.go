package match_test

import (
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

func TestRotationPlaysItsMapsInOrderForTheRoundTime(t *testing.T) {
	maps := []*game.Map{game.MustParseMap("pond", "S..S"), game.FindMap("warren"), game.MustParseMap("yard", "S.S")}
	m := newMatch(match.ServerConfig{Maps: maps, RoundTime: 2 * time.Second})
	client := joinClient(t, m, protocol.Hello{Name: "Ada"})
	m.Run(time.Second)
	for _, expected := range []string{"pond", "warren", "yard", "pond"} {
		if got := client.View().Map.Name; got != expected {
			t.Fatalf("at %v the map is %s, expected %s", m.Now, got, expected)
		}
		m.Run(2*time.Second + game.TimeOf(game.IntermissionTicks))
	}
}

func TestLimitsOverrideTheDefaultRules(t *testing.T) {
	for _, test := range []struct {
		config   match.RoundConfig
		expected game.Rules
	}{
		{match.RoundConfig{}, game.DefaultRules(game.FreeForAll, 6)},
		{
			match.RoundConfig{Mode: game.Teams, RoundTime: 5 * time.Minute, ScoreLimit: 7},
			game.Rules{Mode: game.Teams, TimeLimit: 300 * game.TicksPerSecond, ScoreLimit: 7},
		},
		{
			match.RoundConfig{Mode: game.Teams, RoundTime: match.NoLimit, ScoreLimit: match.NoLimit},
			game.Rules{Mode: game.Teams},
		},
		{match.RoundConfig{Mode: game.Teams, RoundTime: match.NoLimit}, game.Rules{Mode: game.Teams, ScoreLimit: 30}},
	} {
		m := newMatch(match.ServerConfig{RoundConfig: test.config})
		for range 6 {
			joinClient(t, m, protocol.Hello{})
		}
		if got := m.Clients[0].View().Rules; got != test.expected {
			t.Errorf("%+v gives %+v, expected %+v", test.config, got, test.expected)
		}
	}
}

func TestEveryModeChangeKeepsClientsAndSelectsAPlayableMap(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	joinClient(t, m, protocol.Hello{Name: "Ada"})
	joinClient(t, m, protocol.Hello{Name: "Bob"})
	for _, mode := range []game.Mode{game.CaptureTheFlag, game.FreeForAll, game.Teams, game.CaptureTheFlag,
		game.Teams} {
		m.Server.Reconfigure(match.RoundConfig{Mode: mode})
		m.Run(time.Second)
		for _, client := range m.Clients {
			view := client.View()
			hasTeam := view.Local.Team != game.NoTeam
			if view.Closed || view.Rules.Mode != mode || mode.CheckMap(view.Map) != nil || hasTeam != mode.HasTeams() {
				t.Fatalf("%s: closed %v, mode %s, map %s, team %v",
					mode, view.Closed, view.Rules.Mode, view.Map.Name, view.Local.Team)
			}
		}
	}
}

func TestNewLimitsApplyToAPausedRoundAndKeepItsScores(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	client := joinClient(t, m, protocol.Hello{Name: "Ada"})
	arena := m.Server.Arena()
	arena.Players[0].Kills = 3
	m.Server.TogglePause()
	m.Run(20 * time.Second)
	m.Server.Reconfigure(match.RoundConfig{RoundTime: time.Minute, ScoreLimit: 5})
	m.Run(20 * time.Second)
	if view := client.View(); view.RoundState.Phase != game.Paused || view.Rules.ScoreLimit != 5 {
		t.Errorf("phase %v and score limit %d, expected paused and 5", view.RoundState.Phase, view.Rules.ScoreLimit)
	}
	m.Server.TogglePause()
	if ticksLeft := arena.PhaseEndTick - arena.Tick; ticksLeft != 60*game.TicksPerSecond ||
		arena.Players[0].Kills != 3 {
		t.Errorf("%d ticks left and %d kills, expected 3600 and 3", ticksLeft, arena.Players[0].Kills)
	}
}

func TestRemovingTheRoundTimeDoesNotCutTheIntermission(t *testing.T) {
	m := newMatch(match.ServerConfig{RoundTime: time.Second})
	m.Run(2 * time.Second)
	m.Server.Reconfigure(match.RoundConfig{RoundTime: match.NoLimit})
	m.Run(time.Second)
	if phase := m.Server.Arena().Phase; phase != game.RoundOver {
		t.Errorf("phase %v, expected the intermission", phase)
	}
}

func TestRestartAndSkipResetScoresAndAreAnnounced(t *testing.T) {
	m := newMatch(match.ServerConfig{Maps: []*game.Map{game.FindMap("moat"), game.FindMap("warren")}})
	client := joinClient(t, m, protocol.Hello{Name: "Ada"})
	m.Server.Arena().Players[0].Kills = 3
	m.Server.TogglePause()
	m.Server.RestartRound()
	if arena := m.Server.Arena(); arena.Players[0].Kills != 0 || arena.Map.Name != "moat" || m.Server.IsPaused() {
		t.Errorf("after a restart: %d kills on %s, phase %v", arena.Players[0].Kills, arena.Map.Name, arena.Phase)
	}
	m.Server.SkipMap()
	m.Run(time.Second)
	expected := []string{":The host paused the game.", ":The host restarted the round.", ":The host skipped to warren."}
	if got := listNotices(client.View(), match.ServerNotice); !slices.Equal(got, expected) ||
		client.View().Map.Name != "warren" {
		t.Errorf("notices %q on %s, expected %q on warren", got, client.View().Map.Name, expected)
	}
	m.Server.Reconfigure(match.RoundConfig{Maps: []*game.Map{game.FindMap("warren")}})
	if m.Server.SkipMap() {
		t.Error("SkipMap succeeded in a rotation of one map")
	}
}

func TestHostControlsCauseFewCorrectionsOnALossyLink(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	client, err := m.Join(sim.ClientConfig{
		Settings: match.DefaultSettings(netsim.Far), Controller: bot.Run.NewController(0, "", 1),
	})
	if err != nil {
		t.Fatal(err)
	}
	changeMode := func() { m.Server.Reconfigure(match.RoundConfig{Mode: game.CaptureTheFlag}) }
	skipMap := func() { m.Server.SkipMap() }
	m.Run(3 * time.Second)
	for index, control := range []func(){
		m.Server.TogglePause, m.Server.TogglePause, m.Server.RestartRound, skipMap, changeMode,
	} {
		before := client.View().Counters.Corrections
		control()
		m.Run(3 * time.Second)
		if count := client.View().Counters.Corrections - before; count > 1 || client.View().Closed {
			t.Errorf("control %d: %d corrections, expected at most 1; closed = %v", index, count, client.View().Closed)
		}
	}
}
