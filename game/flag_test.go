package game_test

import (
	"strings"
	"testing"

	"lagarena/game"
)

const flagMap = "S.R..............B.S\n....................\n"

var (
	redBase, blueBase = game.Tile{X: 2}, game.Tile{X: 17}
	midfield          = game.Tile{X: 10, Y: 1}
)

// newFlagArena returns an arena with Red in slot 0 and Blue in slot 1, both away from the flags.
func newFlagArena() *game.Arena {
	return newArena(flagMap, game.Rules{Mode: game.CaptureTheFlag, ScoreLimit: 2}, game.Tile{X: 6}, game.Tile{X: 13})
}

// teleport puts slot on tile, and advances one second.
func teleport(a *game.Arena, slot game.Slot, tile game.Tile) {
	a.Players[slot].Pos = tile.Center()
	advanceTicks(a, game.TicksPerSecond)
}

func checkFlagEvent(t *testing.T, a *game.Arena, team game.Team, expected game.FlagEvent) {
	t.Helper()
	if got := a.Flags[team].Event; got != expected {
		t.Fatalf("%s's flag has event %d, expected %d", team, got, expected)
	}
}

func TestCapturesScoreAndEndRoundAtLimit(t *testing.T) {
	a := newFlagArena()
	for captureCount := uint16(1); captureCount <= 2; captureCount++ {
		if a.Phase != game.Playing {
			t.Fatalf("the round ended before capture %d", captureCount)
		}
		teleport(a, 0, blueBase)
		checkFlagEvent(t, a, game.Blue, game.FlagTaken)
		teleport(a, 0, redBase)
		checkFlagEvent(t, a, game.Blue, game.FlagCaptured)
		if a.TeamScores[game.Red] != captureCount || a.Players[0].Captures != captureCount {
			t.Fatalf("team scores %v and %d captures, expected %d", a.TeamScores, a.Players[0].Captures, captureCount)
		}
	}
	checkFlagEvent(t, a, game.Red, game.NoFlagEvent)
	if a.Phase != game.RoundOver {
		t.Error("the round continues at the score limit")
	}
}

func TestCaptureWaitsUntilOwnFlagIsReturned(t *testing.T) {
	a := newFlagArena()
	teleport(a, 0, blueBase)
	teleport(a, 1, redBase)
	teleport(a, 1, midfield)
	teleport(a, 0, redBase)
	checkFlagEvent(t, a, game.Blue, game.FlagTaken)
	a.RemovePlayer(1)
	teleport(a, 0, redBase)
	checkFlagEvent(t, a, game.Blue, game.FlagTaken)
	teleport(a, 0, midfield)
	checkFlagEvent(t, a, game.Red, game.FlagReturned)
	teleport(a, 0, redBase)
	checkFlagEvent(t, a, game.Blue, game.FlagCaptured)
}

func TestCarrierDropsFlagOnDeathDisconnectOrTeamSwitch(t *testing.T) {
	for name, interrupt := range map[string]func(*game.Arena){
		"death":       func(a *game.Arena) { fireShot(a, game.East) },
		"disconnect":  func(a *game.Arena) { a.RemovePlayer(1) },
		"team switch": func(a *game.Arena) { a.SwitchTeam(1, game.Red) },
	} {
		a := newFlagArena()
		teleport(a, 1, redBase)
		teleport(a, 1, game.Tile{X: 10})
		a.Players[1].Health = 1
		interrupt(a)
		if flag := a.Flags[game.Red]; !flag.IsDropped() || flag.DropPos.Tile() != (game.Tile{X: 10}) {
			t.Errorf("after a %s the flag is %+v", name, flag)
		}
	}
}

func TestKillsDoNotScoreInCaptureTheFlag(t *testing.T) {
	a := newFlagArena()
	a.Players[0].Kills, a.Players[1].Health = 1, 1
	fireShot(a, game.East)
	if a.Players[0].Kills != 2 || a.TeamScores[game.Red] != 0 || a.Phase != game.Playing {
		t.Errorf("%d kills gave team scores %v and phase %d", a.Players[0].Kills, a.TeamScores, a.Phase)
	}
}

func TestDroppedFlagTimesOutExcludingPauses(t *testing.T) {
	a := newFlagArena()
	teleport(a, 1, redBase)
	teleport(a, 1, midfield)
	a.RemovePlayer(1)
	a.SetPaused(true)
	advanceTicks(a, 2*game.FlagTimeoutTicks)
	a.SetPaused(false)
	advanceTicks(a, game.FlagTimeoutTicks)
	checkFlagEvent(t, a, game.Red, game.FlagDropped)
	advanceTicks(a, 1)
	checkFlagEvent(t, a, game.Red, game.FlagTimedOut)
}

func TestTakingFlagEndsSpawnProtection(t *testing.T) {
	a := newFlagArena()
	a.Players[0].Pos, a.Players[0].SpawnProtected = blueBase.Center(), true
	advanceTicks(a, 1)
	if a.Flags.CarriedBy(0) != game.Blue || a.Players[0].SpawnProtected {
		t.Errorf("flags %+v, status %+v", a.Flags, a.Players[0].Status)
	}
}

func TestFlagsAreInertInOtherModes(t *testing.T) {
	a := newArena(flagMap, game.Rules{Mode: game.Teams}, blueBase)
	advanceTicks(a, game.TicksPerSecond)
	checkFlagEvent(t, a, game.Blue, game.NoFlagEvent)
}

func TestMapChangeResetsFlagsAndSpawnsEachTeamInItsHalf(t *testing.T) {
	a := newFlagArena()
	teleport(a, 0, blueBase)
	for range 6 {
		a.AddPlayer()
	}
	a.ChangeMap(a.Map)
	checkFlagEvent(t, a, game.Blue, game.NoFlagEvent)
	for slot, p := range a.Players {
		if isLeft := p.Pos.Tile().X < midfield.X; isLeft != (p.Team == game.Red) {
			t.Errorf("slot %d of %s spawned at %v", slot, p.Team, p.Pos.Tile())
		}
	}
}

func TestMapFlagsSurviveTextInEitherCase(t *testing.T) {
	m := game.MustParseMap("test", strings.ToLower(flagMap))
	if !m.HasFlags || m.FlagBases[game.Red] != redBase || m.FlagBases[game.Blue] != blueBase || m.Text() != flagMap {
		t.Errorf("flag bases %v, text %q", m.FlagBases, m.Text())
	}
}

func TestInvalidFlagMapsGetSpecificErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"S.R.":  "pond.txt:1:3: the map has a flag for Red only, so add B",
		"SRB.B": "pond.txt:1:5: the map already has a flag for Blue",
		"S...":  `the map "pond" has no flags, which ctf needs; put an R and a B in it, or use one of moat, trenches`,
		"SR~BS": `the map "pond" has no path from R to B`,
	} {
		m, err := game.ReadMap("pond.txt", strings.NewReader(text))
		if err == nil {
			err = game.CaptureTheFlag.CheckMap(m)
		}
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %q", text, err, expected)
		}
	}
}

func TestCaptureTheFlagRotationHasOnlyFlagMaps(t *testing.T) {
	for playerCount := range game.MaxPlayers + 1 {
		m := game.FindMap("warren")
		for range game.BuiltinMaps() {
			m = game.NextMap(game.CaptureTheFlag, m, playerCount)
			if err := game.CaptureTheFlag.CheckMap(m); err != nil {
				t.Fatalf("with %d players: %v", playerCount, err)
			}
		}
	}
}
