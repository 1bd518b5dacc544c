package game

import (
	"cmp"
	"slices"
	"time"
)

// Lag compensation: a shooter aims at a past state, while the target dodges in the present.
//
// A rail cannot be dodged, so it favors the shooter: targets are rewound to the shooter's render time. So does a
// projectile for its first 200 ms, in which nobody can react to it. After that, each tick of flight shortens the
// rewind by a tick, so a projectile that the target can see coming is tested against their current position.

// fullRewindSteps is how many steps a projectile keeps its full rewind.
const fullRewindSteps = TicksPerSecond / 5

// ShotLag is the age of the shooter's view when it fired, and how much of that the server compensates.
type ShotLag struct {
	ViewDelay, Rewind time.Duration
	SnapshotAge       time.Duration // of the snapshot that the shooter predicted from; at most Rewind
}

// A PlayerHistory holds the players' past states, for lag compensation.
type PlayerHistory interface {
	// SnapshotAt returns the state of slot at age before the current tick, or false if it is not recorded.
	SnapshotAt(slot Slot, age time.Duration) (PlayerSnapshot, bool)
}

type serverProjectile struct {
	Projectile
	owner     Slot
	shotIndex int // in the owner's Shots
	lag       ShotLag
}

func (a *Arena) spawnProjectile(owner Slot, shot Shot, lag ShotLag) {
	shots := a.Players[owner].Shots[:]
	oldest := slices.MinFunc(shots, func(s, t Shot) int { return cmp.Compare(s.SpawnTick, t.SpawnTick) })
	shotIndex := slices.Index(shots, oldest)
	a.projectiles = slices.DeleteFunc(a.projectiles, func(p serverProjectile) bool {
		return p.owner == owner && p.shotIndex == shotIndex
	})
	shots[shotIndex] = shot
	a.projectiles = append(a.projectiles, serverProjectile{shot.Launch(), owner, shotIndex, lag})
}

func (a *Arena) removeProjectiles(owner Slot) {
	a.projectiles = slices.DeleteFunc(a.projectiles, func(p serverProjectile) bool { return p.owner == owner })
}

func (a *Arena) advanceProjectiles(history PlayerHistory) {
	for i := range a.projectiles {
		projectile := &a.projectiles[i]
		if projectile.Expired(a.Tick) { // the server was suspended during its flight
			projectile.Finished = true
			continue
		}
		if projectile.Steps >= fullRewindSteps {
			projectile.lag.Rewind = max(0, projectile.lag.Rewind-TickInterval)
		}
		a.advanceProjectile(projectile, history)
	}
	a.projectiles = slices.DeleteFunc(a.projectiles, func(p serverProjectile) bool { return p.Finished })
}

func (a *Arena) advanceProjectile(projectile *serverProjectile, history PlayerHistory) {
	targets, spec := a.rewindPlayers(history, projectile.lag.Rewind), projectile.Weapon.Spec()
	var victim Slot
	var hit bool
	if projectile.Weapon == Rail {
		victim, hit = projectile.Raycast(a.Map, projectile.owner, targets)
	} else {
		projectile.Step(a.Map)
		victim, hit = projectile.FindHit(a.Map, projectile.owner, targets)
	}
	if hit {
		projectile.Finished = true
		a.applyDamage(victim, projectile, spec.Damage, projectile.Vel().Angle(), spec.Knockback)
	}
	if !projectile.Finished || spec.SplashRadius == 0 {
		return
	}
	for slot, target := range targets {
		offset := target.Pos.Sub(projectile.Pos())
		falloff := spec.SplashRadius - offset.Length()
		direct := hit && Slot(slot) == victim
		exposed := falloff > 0 && !direct && CanDamage(projectile.owner, Slot(slot), targets)
		if exposed && a.Map.HasLineOfSight(projectile.Pos(), target.Pos) {
			damage := max(1, int32(spec.Damage)*falloff/spec.SplashRadius)
			distance := spec.Knockback * falloff / spec.SplashRadius
			a.applyDamage(Slot(slot), projectile, uint8(damage), offset.Angle(), distance)
		}
	}
}

// rewindPlayers returns the players' states at age before now. A player who has died or spawned since cannot be hit.
func (a *Arena) rewindPlayers(history PlayerHistory, age time.Duration) []PlayerSnapshot {
	a.targets = a.targets[:0]
	for slot := range a.Players {
		target := a.Players[slot].Snapshot()
		if age > 0 && target.Alive() {
			previous, found := history.SnapshotAt(Slot(slot), age)
			if found && previous.SameSpawn(target.Status) {
				target = previous
			} else if found {
				target.Health = 0
			}
		}
		a.targets = append(a.targets, target)
	}
	return a.targets
}

// applyDamage kills victim, or knocks them back by distance at angle.
func (a *Arena) applyDamage(victim Slot, projectile *serverProjectile, damage uint8, angle Angle, distance int32) {
	p, killer := &a.Players[victim], &a.Players[projectile.owner]
	killer.Shots[projectile.shotIndex].HitStep = projectile.Steps
	if p.Health > damage {
		p.Health -= damage
		a.recordKnockback(victim)
		p.ApplyKnockback(angle, distance)
		return
	}
	p.Health = 0
	p.freeze()
	a.dropFlag(victim)
	p.Deaths++
	p.LastDeath = DeathInfo{
		Tick: a.Tick, Killer: projectile.owner, Weapon: projectile.Weapon,
		ViewDelay: MillisOf(projectile.lag.ViewDelay), Rewind: MillisOf(projectile.lag.Rewind),
	}
	killer.Kills++
	if a.Rules.Mode == Teams {
		a.TeamScores[killer.Team]++
	}
}

func (p *Player) freeze() { p.Frozen, p.Vel = true, Vec{} }
