package game

import "cmp"

const (
	// RunSpeed is 12 tiles a second, in each of the eight directions.
	RunSpeed = 12 * Unit / TicksPerSecond
	// DashCooldown is how many inputs must pass from one dash to the next.
	DashCooldown = 90

	dashSpeed       = 3 * RunSpeed
	dashInputs      = 7
	knockbackInputs = 6
)

// An Input is a player's controls for one tick. It holds no position and no duration, so a client cannot
// falsify either.
type Input struct {
	Move       Direction
	Fire, Dash bool
	Aimed      bool // Aim is valid; otherwise the player faces in the direction of Move
	Aim        Angle
}

// A Body is the part of a player's state that their own inputs determine, and so the part that is predicted.
type Body struct {
	Pose
	PrivateState
}

// Pose is the part of a Body that is sent to every client.
type Pose struct {
	Pos    Vec
	Vel    Vec // the displacement by the last input, after collisions
	Facing Direction
	Weapon Weapon
}

// PrivateState is the part of a Body that is sent only to its owner. Its timers count inputs, not ticks: the server
// may apply an input a tick late, and a timer that counted ticks would then be mispredicted.
type PrivateState struct {
	Impulse       Vec   // a dash or a knockback
	ImpulseInputs uint8 // remaining duration of Impulse, in inputs
	Ammo          uint8 // 0 for unlimited ammunition
	Cooldown      uint8
	DashCooldown  uint8 // inputs until the next dash
	Frozen        bool  // dead, paused or between rounds
}

// Move returns b after one input. The client and the server run this same function.
func Move(m *Map, b Body, in Input) Body {
	if b.Frozen {
		return b
	}
	fires := b.WillFire(in)
	b.Facing = b.nextFacing(in)
	b.Cooldown, b.DashCooldown = decrementToZero(b.Cooldown), decrementToZero(b.DashCooldown)
	if fires {
		b.consumeShot()
	}
	if in.Dash && b.DashCooldown == 0 {
		b.DashCooldown = DashCooldown
		b.Impulse, b.ImpulseInputs = cmp.Or(in.Move, b.Facing).Vec(dashSpeed), dashInputs
	}

	step := b.Impulse
	if b.DashCooldown <= DashCooldown-dashInputs {
		step = step.Add(in.Move.Vec(RunSpeed))
	}
	b.ImpulseInputs = decrementToZero(b.ImpulseInputs)
	if b.ImpulseInputs == 0 {
		b.Impulse = Vec{}
	}
	to := m.moveAndSlide(b.Pos, step)
	b.Pos, b.Vel = to, to.Sub(b.Pos)
	return b
}

// WillFire reports whether applying in to b fires a shot.
func (b Body) WillFire(in Input) bool { return in.Fire && b.Cooldown <= 1 && !b.Frozen }

// NewShot returns the shot that in fires. Its origin is the position before the move, which the client rendered.
func (b Body) NewShot(in Input, id ShotID, spawnTick Tick) Shot {
	shot := Shot{SpawnTick: spawnTick, Origin: b.Pos, ID: id, Weapon: b.Weapon, Angle: b.nextFacing(in).Angle()}
	if in.Aimed {
		shot.Angle = in.Aim
	}
	return shot
}

// ApplyKnockback displaces b by distance over its next knockbackInputs inputs.
func (b *Body) ApplyKnockback(angle Angle, distance int32) {
	b.Impulse, b.ImpulseInputs = angle.Vec(distance/knockbackInputs), knockbackInputs
}

func (b Body) nextFacing(in Input) Direction {
	if in.Aimed {
		return in.Aim.Direction()
	}
	return cmp.Or(in.Move, b.Facing)
}

func (b *Body) consumeShot() {
	b.Cooldown = b.Weapon.Spec().Cooldown
	if b.Ammo == 1 {
		b.Weapon = Bolt
	}
	b.Ammo = decrementToZero(b.Ammo)
}

func decrementToZero(n uint8) uint8 { return max(n, 1) - 1 }

// moveAndSlide moves one axis at a time, so a wall blocks only the component of step that collides with it.
//
// A player collides as a point, and so fits any gap that their glyph fits and catches on no corner. They stop at the
// center of the last character cell, so that the first step away is visible as soon as any other.
func (m *Map) moveAndSlide(from, step Vec) Vec {
	from.X += m.clipStep(from.Tile(), Tile{X: 1}, from.X%Unit, step.X, Unit/4)
	from.Y += m.clipStep(from.Tile(), Tile{Y: 1}, from.Y%Unit, step.Y, Unit/2)
	return from
}

// clipStep shortens step along axis, starting at offset within tile, so that it ends margin before an obstacle.
func (m *Map) clipStep(tile, axis Tile, offset, step, margin int32) int32 {
	sign, clearance := int32(1), Unit-offset-margin
	if step < 0 {
		sign, clearance, axis = -1, offset-margin, Tile{-axis.X, -axis.Y}
	}
	for tile = tile.Add(axis); clearance < sign*step && m.At(tile) == Floor; tile = tile.Add(axis) {
		clearance += Unit
	}
	return sign * min(sign*step, max(clearance, 0))
}
