package game_test

import (
	"math/rand/v2"
	"testing"

	"lagarena/game"
)

func TestRoundStartSpreadsPlayersOverSpawns(t *testing.T) {
	for _, m := range append([]*game.Map{game.MustParseMap("single", "S.......\n........\n")}, game.BuiltinMaps()...) {
		a := new(game.Arena)
		a.StartRound(m, game.Rules{})
		playerCount := min(max(16, 2*len(m.Spawns)), game.MaxPlayers)
		for range playerCount {
			a.AddPlayer()
		}
		a.StartRound(m, game.Rules{})
		occupied := map[game.Tile]bool{}
		for _, p := range a.Players {
			if tile := p.Pos.Tile(); occupied[tile] || m.At(tile) != game.Floor {
				t.Errorf("%s: tile %v is shared or is not floor", m.Name, tile)
			}
			occupied[p.Pos.Tile()] = true
		}
		if m.Name != "crossfire" {
			continue
		}
		for _, spawn := range m.Spawns {
			got := 0
			for tile := range occupied {
				if tile.Center().Sub(spawn.Center()).Within(game.Unit) {
					got++
				}
			}
			if got != 2 {
				t.Errorf("spawn %v has %d players, expected 2", spawn, got)
			}
		}
	}
}

func TestRespawnsVaryAmongSafeSpawns(t *testing.T) {
	m := game.FindMap("crossfire")
	a := newArena(m.Text(), game.Rules{}, m.Spawns[0], m.Spawns[1])
	respawnCounts := map[game.Tile]int{}
	for range 20 {
		victim := &a.Players[1]
		victim.Health, victim.LastDeath.Tick = 0, a.Tick
		advanceTicks(a, game.RespawnDelay)
		if !victim.Alive() || victim.Pos.Sub(a.Players[0].Pos).Within(11*game.Unit) {
			t.Fatalf("health %d at %v, with the enemy at %v", victim.Health, victim.Pos, a.Players[0].Pos)
		}
		respawnCounts[victim.Pos.Tile()]++
	}
	if len(respawnCounts) < 4 {
		t.Errorf("respawn counts are %v, expected at least 4 tiles", respawnCounts)
	}
}

// diagonalWall is divided in two by walls that touch only at their corners.
const diagonalWall = "S..#.\n..#S.\n.#...\n#....\n"

func TestNoDamageThroughWallsThatTouchAtACorner(t *testing.T) {
	for weapon := range game.WeaponCount {
		for _, shooter := range []game.Tile{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
			for aim := range 256 {
				rules := game.Rules{SpawnWeapon: weapon}
				a := newArena(diagonalWall, rules, shooter, game.Tile{X: 2, Y: 2}, game.Tile{X: 3, Y: 1})
				a.Players[1].Pos.X -= game.Unit / 4 // as near to the joint as movement allows
				a.Tick++
				a.ApplyInput(0, game.Input{Fire: true, Aimed: true, Aim: game.Angle(aim)}, 1, game.ShotLag{})
				advanceTicks(a, 120)
				if got := min(a.Players[1].Health, a.Players[2].Health); got != game.MaxHealth {
					t.Fatalf("%v from %v at angle %d: health %d, expected %d",
						weapon, shooter, aim, got, game.MaxHealth)
				}
			}
		}
	}
}

func TestLineOfSightAlongADiagonalWall(t *testing.T) {
	m := game.MustParseMap("diagonal", "S..#\n..#.\n.#..\n#...\n")
	random := rand.New(rand.NewPCG(1, 1))
	const step = game.Unit / 4 // a coarse grid makes segments through exact corners frequent
	for range 50_000 {
		from := game.Vec{X: random.Int32N(16) * step, Y: random.Int32N(16) * step}
		to := game.Vec{X: random.Int32N(16) * step, Y: random.Int32N(16) * step}
		fromDiagonal, toDiagonal := from.Tile().X+from.Tile().Y, to.Tile().X+to.Tile().Y
		switch {
		case fromDiagonal < 3 && toDiagonal > 3 && (m.HasLineOfSight(from, to) || m.HasLineOfSight(to, from)):
			t.Fatalf("%v and %v are on opposite sides, and have line of sight", from, to)
		case max(fromDiagonal, toDiagonal) < 2 && !m.HasLineOfSight(from, to):
			t.Fatalf("%v and %v are on open floor, and have no line of sight", from, to)
		}
	}
}

func TestNearestPlayerTakesPickup(t *testing.T) {
	for nearest := range 2 {
		a := newArena("S.!..", game.Rules{}, game.Tile{X: 1}, game.Tile{X: 3})
		a.Players[nearest].Pos = game.Tile{X: 2}.Center().Add(game.Vec{X: game.Unit / 2})
		advanceTicks(a, 1)
		if a.Players[nearest].Weapon != game.Rail || a.Players[1-nearest].Weapon != game.Bolt {
			t.Errorf("slot %d is nearest, and the weapons are %v and %v",
				nearest, a.Players[0].Weapon, a.Players[1].Weapon)
		}
	}
}

func TestPickupTieFavorsNoSlot(t *testing.T) {
	winCount := 0
	for tick := range game.Tick(10) {
		a := newArena("S.!..", game.Rules{}, game.Tile{X: 1}, game.Tile{X: 3})
		a.Tick = tick
		advanceTicks(a, 1)
		if a.Players[0].Weapon == game.Rail {
			winCount++
		}
	}
	if winCount != 5 {
		t.Errorf("slot 0 won %d of 10 ties, expected 5", winCount)
	}
}

func TestShotHitsNearestOfTwoTargets(t *testing.T) {
	a := newArena("S.......", game.Rules{}, game.Tile{}, game.Tile{X: 5}, game.Tile{X: 5})
	a.Players[2].Pos.X--
	fireShot(a, game.East)
	if a.Players[1].Health != game.MaxHealth || a.Players[2].Health == game.MaxHealth {
		t.Errorf("health is %d and %d, expected only the second reduced", a.Players[1].Health, a.Players[2].Health)
	}
}
