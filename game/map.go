package game

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
)

const (
	// MaxMapSize bounds a map's width and height.
	MaxMapSize = 256
	// MaxPickups bounds a map's pickups.
	MaxPickups = 64
)

// Terrain is what a tile is made of. Its value is its character in a map file.
type Terrain byte

// The terrain types.
const (
	Floor Terrain = '.'
	Wall  Terrain = '#'
	Water Terrain = '~' // stops players, but not shots
)

// An Item is the type of a pickup. Its value is its character in a map file and on the screen.
type Item byte

// The items.
const (
	HealthItem Item = '+'
	RailItem   Item = '!'
	DiscItem   Item = '%'
	RocketItem Item = '*'
)

const spawnSymbol = 'S'

// FlagSymbol is the character of t's flag in a map file.
func (t Team) FlagSymbol() byte { return t.String()[0] }

// Weapon returns the weapon that i gives, or false if it gives none.
func (i Item) Weapon() (Weapon, bool) {
	weapon := slices.Index([]Item{Rail: RailItem, Disc: DiscItem, Rocket: RocketItem}, i)
	return Weapon(max(weapon, 0)), weapon > 0
}

// A Pickup is the tile on which an item spawns.
type Pickup struct {
	Tile
	Item Item
}

// A Map is a grid of terrain with spawn points and pickups. It is immutable.
type Map struct {
	Name          string
	Width, Height int
	Spawns        []Tile // at least one
	Pickups       []Pickup
	HasFlags      bool
	FlagBases     [Blue + 1]Tile // by team, if HasFlags
	terrain       []Terrain
}

// At returns the terrain of t. Every tile out of bounds is Wall.
func (m *Map) At(t Tile) Terrain {
	if !m.Contains(t) {
		return Wall
	}
	return m.terrain[m.Index(t)]
}

// Contains reports whether t is in bounds.
func (m *Map) Contains(t Tile) bool { return uint(t.X) < uint(m.Width) && uint(t.Y) < uint(m.Height) }

// Index returns the row-major index of t.
func (m *Map) Index(t Tile) int { return t.Y*m.Width + t.X }

// HasLineOfSight reports whether no wall is between from and to. It visits every tile that the segment
// crosses, because sampling at intervals can step over the joint of two walls that touch at a corner.
func (m *Map) HasLineOfSight(from, to Vec) bool {
	line, tile, end := to.Sub(from), from.Tile(), to.Tile()
	stepX, stepY := Tile{X: cmp.Compare(line.X, 0)}, Tile{Y: cmp.Compare(line.Y, 0)}
	for tile != end {
		// The side of the segment on which the tile's forward corner lies determines the edge that it exits by.
		corner := tile.Center().Add(Vec{int32(stepX.X) * Unit / 2, int32(stepY.Y) * Unit / 2})
		side := line.cross(corner.Sub(from)) * int64(stepX.X*stepY.Y)
		switch {
		case tile.Y == end.Y || tile.X != end.X && side > 0:
			tile = tile.Add(stepX)
		case tile.X == end.X || side < 0:
			tile = tile.Add(stepY)
		case m.At(tile.Add(stepX)) == Wall && m.At(tile.Add(stepY)) == Wall:
			return false
		default:
			tile = tile.Add(stepX).Add(stepY)
		}
		if tile != end && m.At(tile) == Wall {
			return false
		}
	}
	return true
}

// reachableTiles yields start, and then each floor tile that a player can reach from it, breadth-first.
func (m *Map) reachableTiles(start Tile) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		queue, visited := []Tile{start}, map[Tile]bool{start: true}
		for i := 0; i < len(queue) && yield(queue[i]); i++ {
			for _, dir := range []Direction{East, South, West, North} {
				if next := queue[i].Add(dir.Signs()); m.At(next) == Floor && !visited[next] {
					queue, visited[next] = append(queue, next), true
				}
			}
		}
	}
}

// WithoutPickups returns a copy of m that has no pickups.
func (m *Map) WithoutPickups() *Map {
	copied := *m
	copied.Pickups = nil
	return &copied
}

// Text returns m in the map file format.
func (m *Map) Text() string {
	symbols := make([]byte, len(m.terrain))
	for i, tileType := range m.terrain {
		symbols[i] = byte(tileType)
	}
	for _, spawn := range m.Spawns {
		symbols[m.Index(spawn)] = spawnSymbol
	}
	if m.HasFlags {
		for _, team := range BothTeams {
			symbols[m.Index(m.FlagBases[team])] = team.FlagSymbol()
		}
	}
	for _, pickup := range m.Pickups {
		symbols[m.Index(pickup.Tile)] = byte(pickup.Item)
	}
	return string(bytes.Join(slices.Collect(slices.Chunk(symbols, m.Width)), []byte("\n"))) + "\n"
}
