package game

const (
	// HitRadius is the distance within which a shot hits. It is large because keys aim in only eight directions.
	HitRadius = Unit * 7 / 10
	// ShotLingerTicks is how long a finished shot stays in snapshots, so that its tracer or explosion is rendered.
	ShotLingerTicks Tick = 14

	subunitCount = 64 // a projectile's extra precision over a position, which preserves its angle
)

// A ShotID is the low byte of the sequence number of the input that fired. With the owner's slot it identifies a
// shot, so a client can match the authoritative shot to the one that it predicted.
type ShotID uint8

// A Shot is the initial state of a projectile. The trajectory follows from it and the map, so nothing more is sent
// unless it hits a player.
type Shot struct {
	SpawnTick Tick // zero for no shot
	Origin    Vec
	ID        ShotID
	Weapon    Weapon
	Angle     Angle
	HitStep   uint8 // the step at which it damaged a player, or 0
}

// Expired reports whether both the flight and the visual effect have ended at tick now.
func (s *Shot) Expired(now Tick) bool {
	if s.Weapon == Rail {
		return now > s.SpawnTick+2*ShotLingerTicks
	}
	return now > s.SpawnTick+Tick(s.Weapon.Spec().MaxSteps)+ShotLingerTicks
}

// A Projectile is a Shot after Steps steps.
type Projectile struct {
	Shot
	Steps    uint8
	Finished bool
	pos, vel Vec
}

// Launch returns the projectile of s at step 0.
func (s Shot) Launch() Projectile {
	velocity := s.Angle.Vec(s.Weapon.Spec().Speed * subunitCount)
	return Projectile{Shot: s, pos: s.Origin.Scale(subunitCount, 1), vel: velocity}
}

// Pos returns the current position.
func (p *Projectile) Pos() Vec { return Vec{p.pos.X / subunitCount, p.pos.Y / subunitCount} }

// Vel returns the displacement of the next step.
func (p *Projectile) Vel() Vec { return p.vel.Scale(1, subunitCount) }

// Step advances p by one step. A wall reflects a disc and stops any other projectile.
func (p *Projectile) Step(m *Map) {
	isBlocked := func(step Vec) bool {
		to := p.pos.Add(step)
		return m.At(Tile{FloorDiv(to.X, Unit*subunitCount), FloorDiv(to.Y, Unit*subunitCount)}) == Wall
	}
	blockedX, blockedY := isBlocked(Vec{X: p.vel.X}), isBlocked(Vec{Y: p.vel.Y})
	collides := isBlocked(p.vel) || blockedX && blockedY
	switch {
	case !collides:
		p.pos = p.pos.Add(p.vel)
	case p.Weapon != Disc:
		p.Finished = true
	case blockedX == blockedY:
		p.vel = Vec{-p.vel.X, -p.vel.Y}
	case blockedX:
		p.vel.X = -p.vel.X
	default:
		p.vel.Y = -p.vel.Y
	}
	p.Steps++
	p.Finished = p.Finished || p.Steps == p.Weapon.Spec().MaxSteps || p.Steps == p.HitStep
}

// AdvanceTo advances p until it has taken steps steps or is finished.
func (p *Projectile) AdvanceTo(m *Map, steps int) {
	for !p.Finished && int(p.Steps) < steps {
		p.Step(m)
	}
}

// FindHit returns the nearest target within HitRadius that p can damage and has line of sight to.
func (p *Projectile) FindHit(m *Map, owner Slot, targets []PlayerSnapshot) (victim Slot, hit bool) {
	pos, nearestSquare := p.Pos(), int64(HitRadius*HitRadius+1)
	for slot := range targets {
		square := targets[slot].Pos.Sub(pos).LengthSquared()
		isCandidate := square < nearestSquare && CanDamage(owner, Slot(slot), targets)
		if isCandidate && m.HasLineOfSight(pos, targets[slot].Pos) {
			victim, hit, nearestSquare = Slot(slot), true, square
		}
	}
	return victim, hit
}

// Raycast advances p to the first target on its path, or to the end. The server uses it for a rail's hit detection,
// and a client to test the same shot against what it rendered.
func (p *Projectile) Raycast(m *Map, owner Slot, targets []PlayerSnapshot) (Slot, bool) {
	for !p.Finished {
		p.Step(m)
		if victim, hit := p.FindHit(m, owner, targets); hit {
			p.Finished = true
			return victim, true
		}
	}
	return 0, false
}

// CanDamage reports whether victim is a living enemy of owner without spawn protection.
func CanDamage(owner, victim Slot, players []PlayerSnapshot) bool {
	if victim == owner || int(owner) >= len(players) {
		return false
	}
	target := &players[victim]
	return target.Alive() && !target.SpawnProtected && (target.Team == NoTeam || target.Team != players[owner].Team)
}
