package game_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lagarena/game"
)

var openMap = game.MustParseMap("field", "S"+strings.Repeat(strings.Repeat(".", 59)+"\n", 60))

func newBodyAt(x, y int) game.Body {
	return game.Body{Pos: game.Tile{X: x, Y: y}.Center(), Facing: game.East}
}

func repeatInput(m *game.Map, b game.Body, in game.Input, count int) game.Body {
	for range count {
		b = game.Move(m, b, in)
	}
	return b
}

func TestRunSpeedIsEqualInEveryDirection(t *testing.T) {
	for dir := game.East; dir <= game.NorthEast; dir++ {
		from := newBodyAt(30, 30)
		to := repeatInput(openMap, from, game.Input{Move: dir}, game.TicksPerSecond)
		displacement := to.Pos.Sub(from.Pos)
		units := float64(displacement.Length()) / game.Unit
		if math.Abs(units-12) > 0.05 || displacement.Angle().Direction() != dir || to.Facing != dir {
			t.Errorf("direction %d: went %v, facing %d", dir, displacement, to.Facing)
		}
	}
}

func TestMoveSlidesAlongWallIntoOneTileGap(t *testing.T) {
	m := game.MustParseMap("door", "S.......\n#####.##\n#####.##\n")
	got := repeatInput(m, newBodyAt(0, 0), game.Input{Move: game.SouthEast}, 90).Pos.Tile()
	if got != (game.Tile{X: 5, Y: 2}) {
		t.Errorf("ended at %v", got)
	}
}

func TestDashDistanceAndCooldown(t *testing.T) {
	from := newBodyAt(5, 5)
	dashed := repeatInput(openMap, from, game.Input{Dash: true}, game.DashCooldown)
	if units := float64(dashed.Pos.X-from.Pos.X) / game.Unit; units != 4.2 {
		t.Errorf("dashing for one cooldown moved %v units", units)
	}
	if again := game.Move(openMap, dashed, game.Input{Dash: true}); again.Pos == dashed.Pos {
		t.Error("no second dash after the cooldown")
	}
}

func TestWeaponRevertsToBoltAtZeroAmmo(t *testing.T) {
	b, shotCount := newBodyAt(5, 5), 0
	b.Weapon, b.Ammo = game.Rail, 3
	for fire := (game.Input{Fire: true}); b.Weapon == game.Rail; b = game.Move(openMap, b, fire) {
		if b.WillFire(fire) {
			shotCount++
		}
	}
	if shotCount != 3 || b.Weapon != game.Bolt {
		t.Errorf("%d shots, then a %v", shotCount, b.Weapon)
	}
}

func TestPlayersAndProjectilesNeverEnterWalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.SampledFrom(game.BuiltinMaps()).Draw(t, "map")
		b := game.Body{Pos: m.Spawns[0].Center(), Facing: game.East, Weapon: game.Disc}
		for range 40 {
			in := game.Input{Move: game.Direction(rapid.IntRange(0, 8).Draw(t, "move")), Aimed: true}
			in.Dash = rapid.Bool().Draw(t, "dash")
			in.Aim = game.Angle(rapid.Byte().Draw(t, "aim"))
			b.ApplyKnockback(in.Aim, game.Rocket.Spec().Knockback)
			for range 12 {
				b = game.Move(m, b, in)
				if m.At(b.Pos.Tile()) != game.Floor {
					t.Fatalf("a player at %v", b.Pos)
				}
			}
			for projectile := b.NewShot(in, 0, 1).Launch(); !projectile.Finished; projectile.Step(m) {
				if m.At(projectile.Pos().Tile()) == game.Wall {
					t.Fatalf("a shot at %v", projectile.Pos())
				}
			}
		}
	})
}

func TestAnglesMatchFloatingPointTrigonometry(t *testing.T) {
	for i := range 256 {
		angle, radians := game.Angle(i), float64(i)*math.Pi/128
		v := angle.Vec(10000)
		distance := math.Hypot(float64(v.X)-10000*math.Cos(radians), float64(v.Y)-10000*math.Sin(radians))
		if v.Angle() != angle || distance > 25 {
			t.Errorf("angle %d is %v, which reads back as %d", i, v, v.Angle())
		}
	}
}
