package protocol

import (
	"slices"

	"lagarena/game"
)

// Delta compression: a player is sent as the difference from a prediction that both sides make, by extrapolating
// the baseline at constant velocity. A player who stands still or runs straight costs one bit.

// maxCoordinate bounds each component of a position or velocity that is read.
const maxCoordinate = game.MaxMapSize * game.Unit

// extrapolatePlayer sets p to the state of slot at tick now, had nothing changed since baseline.
func extrapolatePlayer(p *game.Player, baseline *game.World, slot int, now game.Tick) {
	if baseline == nil || slot >= len(baseline.Players) {
		*p = game.Player{}
		return
	}
	*p = baseline.Players[slot]
	age := int32(now - baseline.Tick)
	p.Pos = p.Pos.Add(game.Vec{X: p.Vel.X * age, Y: p.Vel.Y * age})
	p.RemoveExpiredShots(now)
}

// hasChanged reports whether p must be sent. PrivateState is left out: it goes to its owner in the header.
func hasChanged(p, predicted *game.Player) bool {
	return p.Pose != predicted.Pose || p.Status != predicted.Status || p.Score != predicted.Score ||
		p.LastDeath != predicted.LastDeath || p.Shots != predicted.Shots
}

// serializePlayer serializes p as its difference from predicted. When reading, p starts as a copy of predicted.
func (s *stream) serializePlayer(p, predicted *game.Player, now game.Tick) {
	turnAge := findTurnAge(p, predicted)
	var (
		motion         = p.Vel != predicted.Vel || p.Facing != predicted.Facing
		turn           = turnAge != 0
		x, y           = !turn && p.Pos.X != predicted.Pos.X, !turn && p.Pos.Y != predicted.Pos.Y
		shots          = p.Shots != predicted.Shots
		health         = p.Health != predicted.Health
		weapon         = p.Weapon != predicted.Weapon
		spawnProtected = p.SpawnProtected
		identity       = p.Generation != predicted.Generation || p.SpawnCount != predicted.SpawnCount ||
			p.Team != predicted.Team
		score = p.Score != predicted.Score
		death = p.LastDeath != predicted.LastDeath
	)
	s.serializeFlags(&motion, &turn, &x, &y, &shots, &health, &spawnProtected, &weapon, &identity, &score, &death)
	if motion {
		s.serializeMotion(&p.Pose)
	}
	if turn {
		serializeByte(s, &turnAge)
	}
	if s.reading {
		p.SpawnProtected = spawnProtected
		p.Pos = predicted.Pos.Add(p.Vel.Sub(predicted.Vel).Scale(int64(turnAge), 1))
	}
	if x {
		serializeDelta(s, &p.Pos.X, predicted.Pos.X)
	}
	if y {
		serializeDelta(s, &p.Pos.Y, predicted.Pos.Y)
	}
	if shots {
		s.serializeShots(p, predicted, now)
	}
	if health {
		serializeByte(s, &p.Health)
	}
	if weapon {
		serializeByte(s, &p.Weapon)
	}
	if identity {
		serializeByte(s, &p.Generation)
		serializeByte(s, &p.SpawnCount)
		serializeByte(s, &p.Team)
	}
	if score {
		serializeUvarint(s, &p.Kills)
		serializeUvarint(s, &p.Deaths)
		serializeUvarint(s, &p.Captures)
		serializeUvarint(s, &p.Ping)
	}
	if death {
		s.serializeDeathInfo(&p.LastDeath, now)
	}
	if s.reading {
		s.checkRange("weapon", int64(p.Weapon), 0, int64(game.WeaponCount)-1)
		s.checkRange("team", int64(p.Team), 0, int64(game.Blue))
		s.checkRange("health", int64(p.Health), 0, game.MaxHealth)
	}
}

// findTurnAge returns how many ticks ago a single change of velocity would explain p.Pos, or 0 if none does.
func findTurnAge(p, predicted *game.Player) uint8 {
	velocityChange, positionError := p.Vel.Sub(predicted.Vel), p.Pos.Sub(predicted.Pos)
	var ticks int32
	switch {
	case velocityChange.X != 0:
		ticks = positionError.X / velocityChange.X
	case velocityChange.Y != 0:
		ticks = positionError.Y / velocityChange.Y
	}
	if velocityChange.Scale(int64(uint8(ticks)), 1) != positionError {
		return 0
	}
	return uint8(ticks)
}

// runVelocities are the velocities along one axis of a player who runs, or slides along a wall.
var runVelocities = [...]int32{0, game.RunSpeed, -game.RunSpeed, diagonalSpeed, -diagonalSpeed}

var diagonalSpeed = game.SouthEast.Vec(game.RunSpeed).X

// serializeMotion serializes the facing and a pair of runVelocities in one byte. Any other velocity follows it.
func (s *stream) serializeMotion(p *game.Pose) {
	const facingCount, otherVelocity = int(game.NorthEast) + 1, len(runVelocities) * len(runVelocities)
	pairIndex := otherVelocity
	x, y := slices.Index(runVelocities[:], p.Vel.X), slices.Index(runVelocities[:], p.Vel.Y)
	if x >= 0 && y >= 0 {
		pairIndex = x*len(runVelocities) + y
	}
	code := uint8(pairIndex*facingCount + int(p.Facing))
	serializeByte(s, &code)
	pairIndex = int(code) / facingCount
	if pairIndex >= otherVelocity {
		s.serializeVec("velocity", &p.Vel, game.Vec{})
	} else if s.reading {
		p.Vel = game.Vec{X: runVelocities[pairIndex/len(runVelocities)], Y: runVelocities[pairIndex%len(runVelocities)]}
	}
	if s.reading {
		p.Facing = game.Direction(int(code) % facingCount)
	}
}

func (s *stream) serializeVec(field string, v *game.Vec, reference game.Vec) {
	serializeDelta(s, &v.X, reference.X)
	serializeDelta(s, &v.Y, reference.Y)
	s.checkVec(field, *v)
}

func (s *stream) checkVec(field string, v game.Vec) {
	if s.reading && (max(v.X, v.Y) > maxCoordinate || min(v.X, v.Y) < -maxCoordinate) {
		s.failf("%s %v, expected coordinates within ±%d", field, v, maxCoordinate)
	}
}

// serializeShots serializes a header byte for each shot that has changed, followed by the fields that it flags.
func (s *stream) serializeShots(p, predicted *game.Player, now game.Tick) {
	const indexMask, weaponShift, isNew, hasHit, hasMore = 7, 3, 1 << 5, 1 << 6, 1 << 7
	findChangedShot := func(i int) int {
		for i < game.MaxShots && p.Shots[i] == predicted.Shots[i] {
			i++
		}
		return i
	}
	for i, header := -1, uint8(hasMore); header&hasMore != 0 && s.err == nil; {
		if !s.reading {
			i = findChangedShot(i + 1)
			shot, old := p.Shots[i], predicted.Shots[i]
			old.HitStep = shot.HitStep
			header = uint8(i) | uint8(shot.Weapon)<<weaponShift | boolToBit(shot != old && shot.SpawnTick != 0)*isNew |
				boolToBit(shot.HitStep != 0)*hasHit | boolToBit(findChangedShot(i+1) < game.MaxShots)*hasMore
		}
		serializeByte(s, &header)
		s.checkRange("shot index", int64(header&indexMask), 0, game.MaxShots-1)
		shot := &p.Shots[header&indexMask%game.MaxShots]
		if s.reading && header&(isNew|hasHit) != hasHit {
			*shot = game.Shot{Weapon: game.Weapon(header >> weaponShift & 3)}
		}
		if header&isNew != 0 {
			s.serializeShot(shot, &p.Pose, now)
		}
		if header&hasHit != 0 {
			serializeByte(s, &shot.HitStep)
		}
	}
}

func (s *stream) serializeShot(shot *game.Shot, owner *game.Pose, now game.Tick) {
	age := uint8(now - shot.SpawnTick)
	serializeByte(s, &age)
	if s.reading {
		shot.SpawnTick = now - game.Tick(age)
	}
	serializeByte(s, &shot.ID)
	serializeByte(s, &shot.Angle)
	s.serializeVec("shot origin", &shot.Origin, owner.Pos.Sub(owner.Vel.Scale(int64(age)+1, 1)))
}

func (s *stream) serializeDeathInfo(death *game.DeathInfo, now game.Tick) {
	serializeDelta(s, &death.Tick, now)
	serializeByte(s, &death.Killer)
	serializeByte(s, &death.Weapon)
	serializeUvarint(s, &death.ViewDelay)
	serializeUvarint(s, &death.Rewind)
	s.checkRange("player slot", int64(death.Killer), 0, game.MaxPlayers-1)
	s.checkRange("killer's weapon", int64(death.Weapon), 0, int64(game.WeaponCount)-1)
	if death.Tick > now {
		s.failf("death tick %d, expected at most the snapshot's %d", death.Tick, now)
	}
}

// serializePrivateState serializes a byte of flags, then each field that is not zero.
func (s *stream) serializePrivateState(state *game.PrivateState) {
	impulse, ammo := state.ImpulseInputs != 0, state.Ammo != 0
	cooldown, dash := state.Cooldown != 0, state.DashCooldown != 0
	s.serializeFlags(&impulse, &ammo, &cooldown, &dash, &state.Frozen)
	if impulse {
		serializeByte(s, &state.ImpulseInputs)
		s.serializeVec("impulse", &state.Impulse, game.Vec{})
		if !state.Impulse.Within(game.Unit) {
			s.failf("impulse %v, expected a length of at most %d", state.Impulse, game.Unit)
		}
	}
	if ammo {
		serializeByte(s, &state.Ammo)
	}
	if cooldown {
		serializeByte(s, &state.Cooldown)
	}
	if dash {
		serializeByte(s, &state.DashCooldown)
	}
}

func (s *stream) serializeRoundState(round *game.RoundState, now game.Tick) {
	serializeByte(s, &round.Phase)
	timed := round.PhaseEndTick != 0
	hasRedFlag, hasBlueFlag := round.Flags[game.Red] != game.Flag{}, round.Flags[game.Blue] != game.Flag{}
	s.serializeFlags(&timed, &hasRedFlag, &hasBlueFlag)
	if s.reading {
		round.Flags = game.Flags{}
	}
	if hasRedFlag {
		s.serializeTeamFlag(&round.Flags[game.Red], now)
	}
	if hasBlueFlag {
		s.serializeTeamFlag(&round.Flags[game.Blue], now)
	}
	if timed {
		serializeDelta(s, &round.PhaseEndTick, now)
	} else if s.reading {
		round.PhaseEndTick = 0
	}
	serializeUvarint(s, &round.TeamScores[game.Red])
	serializeUvarint(s, &round.TeamScores[game.Blue])
	s.checkRange("phase", int64(round.Phase), 0, int64(game.Paused))
}
