package game

// FineUnit is the side of a tile in the coordinates of Projectile.FinePos.
const FineUnit = Unit * subunitCount

// FinePos returns the position at full precision, at which it changes by the same amount in each step.
func (p *Projectile) FinePos() Vec { return p.pos }

// FineVel returns the displacement of the next step, in the coordinates of FinePos.
func (p *Projectile) FineVel() Vec { return p.vel }

// SetFineState places p without simulating it, as a recording does.
func (p *Projectile) SetFineState(pos, vel Vec) { p.pos, p.vel = pos, vel }
