package game

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// safeRadius is the distance from every enemy at which a spawn is safe: one second of running.
	safeRadius = RunSpeed * TicksPerSecond
	// crowdRadius is the distance within which a player counts as occupying a spawn.
	crowdRadius = 3 * Unit
)

// listSpawns returns the spawns that slot may use. In CaptureTheFlag those are the ones nearer to its own flag than
// to the enemy's, if there are any.
func (a *Arena) listSpawns(slot Slot) []Tile {
	if a.Rules.Mode != CaptureTheFlag {
		return a.Map.Spawns
	}
	team := a.Players[slot].Team
	ownBase, enemyBase := a.Map.FlagBases[team].Center(), a.Map.FlagBases[team.Opponent()].Center()
	ownSpawns := slices.DeleteFunc(slices.Clone(a.Map.Spawns), func(spawn Tile) bool {
		return spawn.Center().Sub(ownBase).LengthSquared() >= spawn.Center().Sub(enemyBase).LengthSquared()
	})
	if len(ownSpawns) == 0 {
		return a.Map.Spawns
	}
	return ownSpawns
}

// selectRespawn returns a random safe spawn, so that an enemy cannot predict it, or else the farthest one.
func (a *Arena) selectRespawn(slot Slot) Tile {
	team := a.Players[slot].Team
	a.safeSpawns = append(a.safeSpawns[:0], a.listSpawns(slot)...)
	safeSpawns := slices.DeleteFunc(a.safeSpawns, func(spawn Tile) bool {
		return slices.ContainsFunc(a.Players, func(p Player) bool {
			isEnemy := team == NoTeam || p.Team != team
			return isEnemy && p.Alive() && p.Pos.Sub(spawn.Center()).Within(safeRadius)
		})
	})
	if len(safeSpawns) == 0 {
		return a.findFarthestSpawn(slot)
	}
	// Seeding from the world's state keeps a simulation reproducible.
	a.random.Seed(uint64(a.Tick), uint64(slot))
	return safeSpawns[rand.New(&a.random).IntN(len(safeSpawns))]
}

// findFarthestSpawn returns, of the spawns with the fewest occupants, the one farthest from any living player.
func (a *Arena) findFarthestSpawn(slot Slot) Tile {
	return slices.MinFunc(a.listSpawns(slot), func(s, t Tile) int {
		sCount, sSquare := a.measureCrowding(s)
		tCount, tSquare := a.measureCrowding(t)
		return cmp.Or(cmp.Compare(sCount, tCount), cmp.Compare(tSquare, sSquare))
	})
}

// measureCrowding counts the living players within crowdRadius, and returns the squared distance to the nearest.
func (a *Arena) measureCrowding(spawn Tile) (occupantCount int, nearestSquare int64) {
	nearestSquare = math.MaxInt64
	for i := range a.Players {
		if p := &a.Players[i]; p.Alive() {
			offset := p.Pos.Sub(spawn.Center())
			nearestSquare = min(nearestSquare, offset.LengthSquared())
			if offset.Within(crowdRadius) {
				occupantCount++
			}
		}
	}
	return occupantCount, nearestSquare
}

// findVacantTile returns the nearest tile that is reachable from spawn and has no living player, or else spawn.
func (a *Arena) findVacantTile(spawn Tile) Tile {
	for tile := range a.Map.reachableTiles(spawn) {
		if !slices.ContainsFunc(a.Players, func(p Player) bool { return p.Alive() && p.Pos.Tile() == tile }) {
			return tile
		}
	}
	return spawn
}
