package game

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// RespawnDelay is the time from a death to the respawn.
	RespawnDelay Tick = 3 * TicksPerSecond / 2

	spawnProtectionTicks Tick = 3 * TicksPerSecond / 2
	pickupRespawnTicks   Tick = 7 * TicksPerSecond
	pickupRadius              = Unit
	healthPerPickup           = 50
)

// An Arena is the authoritative World, with the server-only state that simulates it.
type Arena struct {
	World
	Map   *Map
	Rules Rules

	projectiles      []serverProjectile
	targets          []PlayerSnapshot
	safeSpawns       []Tile // reused by selectRespawn
	random           rand.PCG
	generations      [MaxPlayers]uint8
	spawnTicks       [MaxPlayers]Tick
	knockbacks       [MaxPlayers][]knockback // oldest first
	pickupRespawnAt  [MaxPickups]Tick
	flagDropAges     [Blue + 1]Tick
	pausedAt         Tick
	phaseBeforePause Phase
}

// AddPlayer adds a player in the first free slot, on the smaller team. It returns false at MaxPlayers.
func (a *Arena) AddPlayer() (Slot, bool) {
	index := slices.IndexFunc(a.Players, func(p Player) bool { return !p.Present() })
	if index < 0 {
		index = len(a.Players)
		if index == MaxPlayers {
			return 0, false
		}
		a.Players = append(a.Players, Player{})
	}
	a.generations[index] = a.generations[index]%math.MaxUint8 + 1
	a.Players[index].Status = Status{Generation: a.generations[index], Team: a.findSmallerTeam()}
	a.spawnPlayer(Slot(index))
	return Slot(index), true
}

// RemovePlayer clears slot and removes its projectiles.
func (a *Arena) RemovePlayer(slot Slot) {
	a.dropFlag(slot)
	a.Players[slot] = Player{}
	a.removeProjectiles(slot)
	for len(a.Players) > 0 && !a.Players[len(a.Players)-1].Present() {
		a.Players = a.Players[:len(a.Players)-1]
	}
}

// ApplyInput runs Move on the server, and spawns the authoritative projectile if the input fires.
func (a *Arena) ApplyInput(slot Slot, in Input, id ShotID, lag ShotLag) {
	p := &a.Players[slot]
	if p.WillFire(in) && !a.Rules.WeaponsDisabled {
		shot := p.NewShot(in, id, a.Tick)
		shot.Origin = a.predictedPos(slot, lag.SnapshotAge)
		a.spawnProjectile(slot, shot, lag)
		p.SpawnProtected = false
	}
	p.Body = Move(a.Map, p.Body, in)
	a.advanceKnockbacks(slot, in)
}

// Advance finishes the tick, once its inputs have been applied.
func (a *Arena) Advance(history PlayerHistory) {
	if a.Phase == Playing {
		a.advanceProjectiles(history)
		a.updatePickups()
		a.updateFlags()
		a.checkRoundEnd()
	}
	for slot := range a.Players {
		p := &a.Players[slot]
		p.RemoveExpiredShots(a.Tick)
		p.SpawnProtected = p.SpawnProtected && a.Tick < a.spawnTicks[slot]+spawnProtectionTicks
		if p.Present() && !p.Alive() && a.Phase == Playing && a.Tick >= p.LastDeath.Tick+RespawnDelay {
			a.spawnNear(Slot(slot), a.selectRespawn(Slot(slot)))
		}
	}
}

func (a *Arena) spawnPlayer(slot Slot) { a.spawnNear(slot, a.findFarthestSpawn(slot)) }

func (a *Arena) spawnNear(slot Slot, spawn Tile) {
	p := &a.Players[slot]
	// A character cell is half a tile wide, so its center is a quarter of a tile from the tile's.
	pos := a.findVacantTile(spawn).Center().Sub(Vec{X: Unit / 4})
	p.Body = Body{Pos: pos, Facing: East, Weapon: a.Rules.SpawnWeapon}
	if pos.X > int32(a.Map.Width)*Unit/2 {
		p.Facing = West
	}
	p.SpawnCount++
	p.Health, p.SpawnProtected = MaxHealth, true
	p.Frozen = a.Phase != Playing
	a.spawnTicks[slot] = a.Tick
	a.knockbacks[slot] = a.knockbacks[slot][:0]
}

func (a *Arena) updatePickups() {
	for i, pickup := range a.Map.Pickups {
		bit := uint64(1) << i
		if a.Tick < a.pickupRespawnAt[i] {
			continue
		}
		a.TakenPickups &^= bit
		canUse := func(p *Player) bool { return p.canUse(pickup.Item) }
		if slot, found := a.findNearestPlayer(pickup.Center(), pickupRadius, canUse); found {
			a.Players[slot].applyItem(pickup.Item)
			a.TakenPickups |= bit
			a.pickupRespawnAt[i] = a.Tick + pickupRespawnTicks
		}
	}
}

// findNearestPlayer returns the nearest living player within radius of pos who passes accept.
func (a *Arena) findNearestPlayer(pos Vec, radius int64, accept func(*Player) bool) (nearest Slot, found bool) {
	nearestSquare := radius*radius + 1
	for i := range a.Players {
		// The first index rotates with the tick, so that an exact tie favors no slot.
		slot := Slot((a.Tick + Tick(i)) % Tick(len(a.Players)))
		p := &a.Players[slot]
		square := p.Pos.Sub(pos).LengthSquared()
		if square < nearestSquare && p.Alive() && accept(p) {
			nearest, found, nearestSquare = slot, true, square
		}
	}
	return nearest, found
}

// CanTake reports whether p is close enough to take pickup, and has a use for it.
func (p *Player) CanTake(pickup Pickup) bool {
	return p.Alive() && p.canUse(pickup.Item) && p.Pos.Sub(pickup.Center()).Within(pickupRadius)
}

func (p *Player) canUse(item Item) bool {
	if weapon, isWeapon := item.Weapon(); isWeapon {
		return p.Weapon != weapon || p.Ammo < weapon.Spec().Ammo
	}
	return p.Health < MaxHealth
}

func (p *Player) applyItem(item Item) {
	if weapon, isWeapon := item.Weapon(); isWeapon {
		p.Weapon, p.Ammo = weapon, weapon.Spec().Ammo
	} else {
		p.Health = min(p.Health+healthPerPickup, MaxHealth)
	}
}
