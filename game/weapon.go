package game

// A Weapon is a weapon type.
type Weapon uint8

// The weapons. Bolt is the default; the others are pickups with limited ammunition.
const (
	Bolt   Weapon = iota // slow enough to dodge
	Rail                 // hitscan
	Disc                 // ricochets
	Rocket               // splash damage and knockback
	WeaponCount
)

// A WeaponSpec holds the parameters of a weapon.
type WeaponSpec struct {
	Name         string
	Damage       uint8
	Cooldown     uint8 // inputs from one shot to the next
	Ammo         uint8
	Speed        int32 // distance per step
	MaxSteps     uint8 // lifetime; a step is a tick, but a rail takes all its steps in one tick
	Knockback    int32 // distance that a hit displaces the victim
	SplashRadius int32 // 0 for no splash damage
}

var weaponSpecs = [WeaponCount]WeaponSpec{
	Bolt: {
		Name: "bolt", Damage: 25, Cooldown: 16,
		Speed: 26 * Unit / TicksPerSecond, MaxSteps: 60, Knockback: Unit / 2,
	},
	Rail: {Name: "rail", Damage: 55, Cooldown: 54, Ammo: 4, Speed: Unit / 4, MaxSteps: 160, Knockback: Unit},
	Disc: {
		Name: "disc", Damage: 40, Cooldown: 24, Ammo: 10,
		Speed: 24 * Unit / TicksPerSecond, MaxSteps: 110, Knockback: Unit / 2,
	},
	Rocket: {
		Name: "rocket", Damage: 70, Cooldown: 45, Ammo: 5,
		Speed: 20 * Unit / TicksPerSecond, MaxSteps: 80, Knockback: 3 * Unit, SplashRadius: 3 * Unit,
	},
}

// Spec returns the parameters of w.
func (w Weapon) Spec() *WeaponSpec { return &weaponSpecs[w] }

func (w Weapon) String() string { return w.Spec().Name }
