package sim_test

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

var (
	ctfRounds  = flag.Int("ctf.rounds", 1, "rounds of capture the flag on each map")
	ctfPlayers = flag.Int("ctf.players", 8, "bots in those rounds")
)

// minRoundsForBalance is the sample size below which a fair map would often exceed the limit by chance.
const minRoundsForBalance = 100

func TestBotsCaptureAndTeamsAreBalancedOnEveryFlagMap(t *testing.T) {
	for _, m := range game.CaptureTheFlag.BuiltinMaps() {
		t.Run(m.Name, func(t *testing.T) {
			t.Parallel()
			var wins [game.Blue + 1]int // a draw counts for NoTeam
			var eventCounts [game.FlagCaptured + 1]int
			var playTime time.Duration
			for seed := range uint64(*ctfRounds) {
				winner, duration := playFlagRound(t, m, seed+1, func(event game.FlagEvent) { eventCounts[event]++ })
				wins[winner]++
				playTime += duration
			}
			t.Logf("Red %d, Blue %d, drawn %d; mean %v; taken %d, returned %d, timed out %d, captured %d",
				wins[game.Red], wins[game.Blue], wins[game.NoTeam],
				(playTime / time.Duration(*ctfRounds)).Round(time.Second),
				eventCounts[game.FlagTaken], eventCounts[game.FlagReturned], eventCounts[game.FlagTimedOut],
				eventCounts[game.FlagCaptured])
			if eventCounts[game.FlagCaptured] == 0 || eventCounts[game.FlagReturned] == 0 {
				t.Error("the bots never captured, or never returned, a flag")
			}
			if *ctfRounds >= minRoundsForBalance {
				checkRange(t, "percent won by one team", 100*max(wins[game.Red], wins[game.Blue]) / *ctfRounds, 0, 65)
			}
		})
	}
}

// playFlagRound plays one round with the default rules and bots, and calls onEvent for each flag event.
func playFlagRound(
	t *testing.T, m *game.Map, seed uint64, onEvent func(game.FlagEvent),
) (winner game.Team, duration time.Duration) {
	scene, err := sim.NewScene(sim.Config{
		Scene: bot.Brawl, Players: *ctfPlayers, Seed: seed, Settings: match.DefaultSettings(netsim.LAN),
		Maps: []*game.Map{m}, Mode: game.CaptureTheFlag, Level: bot.Mixed,
	})
	if err != nil {
		t.Fatal(err)
	}
	arena := scene.Server.Arena()
	scene.OnTick = func() {
		for _, team := range game.BothTeams {
			if arena.Flags[team].Tick == arena.Tick {
				onEvent(arena.Flags[team].Event)
			}
		}
	}
	for ; arena.Phase == game.Playing; duration += time.Second {
		scene.Run(time.Second)
	}
	for _, team := range game.BothTeams {
		if arena.TeamScores[team] > arena.TeamScores[team.Opponent()] {
			winner = team
		}
	}
	return winner, duration
}

// newFlagRunFixture returns a match in which a Red bot runs flags unopposed, and an idle Blue client observes.
func newFlagRunFixture(t *testing.T, link netsim.Profile) (f fixture, runner, observer *sim.Client) {
	m := game.MustParseMap("run",
		"S.R"+strings.Repeat(".", 30)+"B..\n"+strings.Repeat("\n", 4)+strings.Repeat(".", 35)+"S")
	f = newFixture(t, m, game.Rules{Mode: game.CaptureTheFlag, WeaponsDisabled: true})
	return f, f.joinClient(link, bot.NewFighter(bot.Hard, 0, 1)), f.joinClient(link, nil)
}

func TestCarryingFlagCausesNoCorrection(t *testing.T) {
	for _, link := range netsim.Presets {
		f, runner, _ := newFlagRunFixture(t, link)
		f.Run(time.Minute)
		checkRange(t, link.Name+": captures", f.getServerPlayer(runner).Captures, 6, 12)
		checkRange(t, link.Name+": corrections", runner.View().Counters.Corrections, 0, 0)
		checkRange(t, link.Name+": replays", runner.View().Counters.Replays, 0, 0)
	}
}

func TestRemoteFlagEventIsRenderedWhenCarrierReachesFlag(t *testing.T) {
	f, runner, observer := newFlagRunFixture(t, netsim.Far)
	view := observer.View()
	f.runUntil("the observer sees the flag taken", 10*time.Second,
		func() bool { return view.Flags[game.Blue].IsCarried() })
	distance := view.Players[runner.ServerSide.Slot].Pos.Sub(view.Map.FlagBases[game.Blue].Center()).Length()
	checkRange(t, "rendered distance from the carrier to the base", distance, 0, game.Unit)
}

func TestFeedReportsEachFlagEventOnceAndNoneFromBeforeJoining(t *testing.T) {
	f, runner, observer := newFlagRunFixture(t, netsim.Awful)
	listFlagEvents := func(client *sim.Client) (events []game.FlagEvent) {
		for _, notice := range client.View().Feed {
			if notice.Kind == match.FlagNotice && notice.Actor.Slot == runner.ServerSide.Slot {
				events = append(events, notice.FlagEvent)
			}
		}
		return events
	}
	f.runUntil("a capture", 15*time.Second, func() bool { return f.getServerPlayer(runner).Captures == 1 })
	f.Run(1500 * ms)
	latecomer := f.joinClient(netsim.LAN, nil)
	f.Run(300 * ms)
	for _, client := range []*sim.Client{runner, observer} {
		if got, expected := listFlagEvents(client),
			[]game.FlagEvent{game.FlagTaken, game.FlagCaptured}; !slices.Equal(got, expected) {
			t.Errorf("flag events %v, expected %v", got, expected)
		}
	}
	if got := listFlagEvents(latecomer); len(got) != 0 {
		t.Errorf("a client that joined later has flag events %v", got)
	}
}
