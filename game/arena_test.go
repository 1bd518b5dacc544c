package game_test

import (
	"testing"
	"time"

	"lagarena/game"
)

type emptyHistory struct{}

func (emptyHistory) SnapshotAt(game.Slot, time.Duration) (game.PlayerSnapshot, bool) {
	return game.PlayerSnapshot{}, false
}

// newArena returns an arena with a player on each of tiles, without spawn protection.
func newArena(text string, rules game.Rules, tiles ...game.Tile) *game.Arena {
	a := new(game.Arena)
	a.StartRound(game.MustParseMap("test", text), rules)
	for _, tile := range tiles {
		slot, _ := a.AddPlayer()
		a.Players[slot].Pos, a.Players[slot].SpawnProtected = tile.Center(), false
	}
	return a
}

func advanceTicks(a *game.Arena, ticks game.Tick) {
	for range ticks {
		a.Tick++
		a.Advance(emptyHistory{})
	}
}

// fireShot fires from slot 0, and advances until the shot has finished.
func fireShot(a *game.Arena, aim game.Direction) {
	a.Tick++
	a.Players[0].Cooldown = 0
	a.ApplyInput(0, game.Input{Fire: true, Aimed: true, Aim: aim.Angle()}, 1, game.ShotLag{})
	advanceTicks(a, 60)
}

func TestHitDetectionForEachWeapon(t *testing.T) {
	const mapText = "S.......\n...#....\n........\n...~....\n"
	for _, c := range []struct {
		name            string
		weapon          game.Weapon
		shooter, target game.Tile
		aim             game.Direction
		expectedDamage  bool
	}{
		{"a bolt crosses water", game.Bolt, game.Tile{Y: 3}, game.Tile{X: 6, Y: 3}, game.East, true},
		{"a wall stops a bolt", game.Bolt, game.Tile{Y: 1}, game.Tile{X: 4, Y: 1}, game.East, false},
		{"a wall stops a rail", game.Rail, game.Tile{Y: 1}, game.Tile{X: 4, Y: 1}, game.East, false},
		{"a bolt does not bounce", game.Bolt, game.Tile{X: 2, Y: 1}, game.Tile{Y: 1}, game.East, false},
		{"a disc bounces past its owner", game.Disc, game.Tile{X: 2, Y: 1}, game.Tile{Y: 1}, game.East, true},
		{"splash damages beside a wall", game.Rocket, game.Tile{Y: 1}, game.Tile{X: 2, Y: 3}, game.East, true},
		{"a wall blocks splash", game.Rocket, game.Tile{Y: 1}, game.Tile{X: 4, Y: 1}, game.East, false},
	} {
		a := newArena(mapText, game.Rules{SpawnWeapon: c.weapon}, c.shooter, c.target)
		fireShot(a, c.aim)
		target := a.Players[1]
		damaged := target.Health < game.MaxHealth
		if damaged != c.expectedDamage || damaged != (target.ImpulseInputs > 0) ||
			a.Players[0].Health != game.MaxHealth {
			t.Errorf("%s: the target has %+v", c.name, target.Status)
		}
	}
}

func TestRespawnIsProtectedAndFarFromEnemies(t *testing.T) {
	a := newArena("S...S........S", game.Rules{SpawnWeapon: game.Rail}, game.Tile{}, game.Tile{X: 3})
	fireShot(a, game.East)
	fireShot(a, game.East)
	victim := &a.Players[1]
	if victim.Alive() || victim.Deaths != 1 || a.Players[0].Kills != 1 || victim.LastDeath.Weapon != game.Rail {
		t.Fatalf("after two rails: %+v", victim)
	}
	advanceTicks(a, game.RespawnDelay-59)
	fireShot(a, game.East)
	if victim.Pos.Tile().X != 13 || victim.Health != game.MaxHealth {
		t.Errorf("after a respawn and a third: %+v", victim)
	}
	advanceTicks(a, game.TicksPerSecond)
	fireShot(a, game.East)
	if a.Players[1].Health == game.MaxHealth {
		t.Error("spawn protection never ended")
	}
}

func TestShotsIgnoreTeammatesAndTeamScoreEndsRound(t *testing.T) {
	rules := game.Rules{Mode: game.Teams, ScoreLimit: 1, SpawnWeapon: game.Rail}
	a := newArena("S.........", rules, game.Tile{}, game.Tile{X: 8}, game.Tile{X: 4})
	fireShot(a, game.East)
	fireShot(a, game.East)
	if a.Players[2].Health != game.MaxHealth || a.TeamScores[game.Red] != 1 || a.Phase != game.RoundOver ||
		!a.Players[0].Frozen || a.RoundFinished() {
		t.Fatalf("%+v", a.World)
	}
	advanceTicks(a, game.IntermissionTicks)
	if !a.RoundFinished() {
		t.Error("the intermission never ended")
	}
}

func TestHealthPickupRequiresDamageAndRespawns(t *testing.T) {
	a := newArena("S+", game.Rules{}, game.Tile{X: 1})
	advanceTicks(a, 1)
	if a.TakenPickups != 0 {
		t.Error("taken at full health")
	}
	a.Players[0].Health = 10
	advanceTicks(a, 60)
	if a.TakenPickups != 1 || a.Players[0].Health != 60 {
		t.Errorf("health %d after one pickup", a.Players[0].Health)
	}
	advanceTicks(a, 10*game.TicksPerSecond)
	if a.Players[0].Health != game.MaxHealth {
		t.Errorf("health %d after the pickup respawned", a.Players[0].Health)
	}
}

func TestPauseStopsRoundTimer(t *testing.T) {
	a := newArena("S", game.Rules{TimeLimit: 100}, game.Tile{})
	a.SetPaused(true)
	advanceTicks(a, 500)
	frozen := a.Players[0].Frozen
	a.SetPaused(false)
	advanceTicks(a, 99)
	if !frozen || a.Players[0].Frozen || a.Phase != game.Playing {
		t.Fatalf("frozen %v, then %+v", frozen, a.RoundState)
	}
	advanceTicks(a, 1)
	if a.Phase != game.RoundOver {
		t.Error("the time limit did not end the round")
	}
}
