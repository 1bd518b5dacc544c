package game

import (
	"cmp"
	"math"
	"slices"
)

// Unit is the side of one map tile, in fixed-point position coordinates.
const Unit = 240

// A Vec is a position or a displacement. X grows to the right and Y downward.
type Vec struct{ X, Y int32 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v*numerator/denominator, rounded to the nearest integer.
func (v Vec) Scale(numerator, denominator int64) Vec {
	return Vec{divideRounded(int64(v.X)*numerator, denominator), divideRounded(int64(v.Y)*numerator, denominator)}
}

// LengthSquared returns the squared length of v.
func (v Vec) LengthSquared() int64 { return int64(v.X)*int64(v.X) + int64(v.Y)*int64(v.Y) }

// Length returns the length of v, rounded down.
func (v Vec) Length() int32 { return int32(math.Sqrt(float64(v.LengthSquared()))) }

// Within reports whether the length of v is at most distance.
func (v Vec) Within(distance int32) bool { return v.LengthSquared() <= int64(distance)*int64(distance) }

func (v Vec) cross(w Vec) int64 { return int64(v.X)*int64(w.Y) - int64(v.Y)*int64(w.X) }

func divideRounded(n, divisor int64) int32 {
	if n < 0 {
		return -int32((divisor/2 - n) / divisor)
	}
	return int32((n + divisor/2) / divisor)
}

// An Angle is measured in 256ths of a turn, clockwise from east.
type Angle uint8

const sineScale = 1 << 16

// Vec returns the vector of the given length at angle a.
func (a Angle) Vec(length int32) Vec {
	return Vec{(a + 64).sine(), a.sine()}.Scale(int64(length), sineScale)
}

// sine is Bhaskara's approximation: accurate to 0.002, and identical on every processor.
func (a Angle) sine() int32 {
	x := int64(a % 128)
	parabola := 4 * x * (128 - x)
	sine := divideRounded(4*parabola*sineScale, 5*128*128-parabola)
	if a >= 128 {
		return -sine
	}
	return sine
}

// Angle returns the angle of v, found by binary search.
func (v Vec) Angle() Angle {
	crossWith := func(a Angle) int64 { return a.Vec(sineScale).cross(v) }
	var a Angle
	if v.Y < 0 || v.Y == 0 && v.X < 0 {
		a = 128
	}
	for step := Angle(64); step > 0; step /= 2 {
		if crossWith(a+step) >= 0 {
			a += step
		}
	}
	if -crossWith(a+1) < crossWith(a) {
		a++
	}
	return a
}

// Direction returns the nearest of the eight directions.
func (a Angle) Direction() Direction { return Direction((a+16)/32) + East }

// A Direction is one of eight directions, or none.
type Direction uint8

// The directions, clockwise.
const (
	NoDirection Direction = iota
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
	North
	NorthEast
)

var directionSigns = [...]Tile{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// DirectionOf returns the direction that has the signs of x and y.
func DirectionOf(x, y int) Direction {
	return Direction(slices.Index(directionSigns[:], Tile{cmp.Compare(x, 0), cmp.Compare(y, 0)}))
}

// Signs returns the offset of the adjacent tile in direction d.
func (d Direction) Signs() Tile { return directionSigns[d] }

// Angle converts d to an angle.
func (d Direction) Angle() Angle { return Angle(d-East) * 32 }

// Turn returns d rotated clockwise by octants times 45 degrees.
func (d Direction) Turn(octants int) Direction { return (d.Angle() + Angle(octants*32)).Direction() }

// Vec returns the vector of the given length in direction d.
func (d Direction) Vec(length int32) Vec {
	signs := d.Signs()
	if signs.X != 0 && signs.Y != 0 {
		length = divideRounded(int64(length)*70711, 100000)
	}
	return Vec{int32(signs.X) * length, int32(signs.Y) * length}
}

// A Tile is a column and row of the map's grid.
type Tile struct{ X, Y int }

// Tile returns the tile that contains v.
func (v Vec) Tile() Tile { return Tile{FloorDiv(v.X, Unit), FloorDiv(v.Y, Unit)} }

// Add returns t+u.
func (t Tile) Add(u Tile) Tile { return Tile{t.X + u.X, t.Y + u.Y} }

// Center returns the position of the center of t.
func (t Tile) Center() Vec { return Vec{int32(t.X)*Unit + Unit/2, int32(t.Y)*Unit + Unit/2} }

// FloorDiv returns n/divisor, rounded toward negative infinity.
func FloorDiv(n, divisor int32) int {
	if n < 0 {
		n -= divisor - 1
	}
	return int(n / divisor)
}
