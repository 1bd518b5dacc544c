package bot

import (
	"math"
	"slices"

	"lagarena/game"
)

// Axis-aligned directions come first, so that they win ties.
var searchDirections = [...]game.Direction{
	game.East, game.South, game.West, game.North, game.SouthEast, game.SouthWest, game.NorthWest, game.NorthEast,
}

// A pathfinder is an incremental breadth-first search outward from a goal.
type pathfinder struct {
	searchMap *game.Map
	goal      game.Tile
	distances []uint16 // one more than the distance; zero for not yet reached
	queue     []game.Tile
	queueHead int
}

// findDirection returns a direction along a shortest path from from to goal, preferring heading.
// It returns NoDirection at the goal, or if there is no path.
func (p *pathfinder) findDirection(m *game.Map, from, goal game.Tile, heading game.Direction) game.Direction {
	if !m.Contains(from) || m.At(goal) != game.Floor {
		return game.NoDirection
	}
	if m != p.searchMap || goal != p.goal {
		p.resetSearch(m, goal)
	}
	p.searchUntil(from)
	fromDistance := p.distance(from)
	isCloser := func(dir game.Direction) bool {
		return canStep(m, from, dir) && p.distance(from.Add(dir.Signs())) < fromDistance
	}
	if isCloser(heading) {
		return heading
	}
	if i := slices.IndexFunc(searchDirections[:], isCloser); i >= 0 {
		return searchDirections[i]
	}
	return game.NoDirection
}

func (p *pathfinder) resetSearch(m *game.Map, goal game.Tile) {
	p.distances = slices.Grow(p.distances[:0], m.Width*m.Height)[:m.Width*m.Height]
	clear(p.distances)
	p.searchMap, p.goal, p.queue, p.queueHead = m, goal, append(p.queue[:0], goal), 0
	p.distances[m.Index(goal)] = 1
}

// searchUntil continues the search until it reaches to, or has visited every reachable tile.
func (p *pathfinder) searchUntil(to game.Tile) {
	m := p.searchMap
	for ; p.distances[m.Index(to)] == 0 && p.queueHead < len(p.queue); p.queueHead++ {
		tile := p.queue[p.queueHead]
		for _, dir := range searchDirections {
			next := tile.Add(dir.Signs())
			if m.Contains(next) && p.distances[m.Index(next)] == 0 && canStep(m, tile, dir) {
				p.distances[m.Index(next)] = p.distances[m.Index(tile)] + 1
				p.queue = append(p.queue, next)
			}
		}
	}
}

func (p *pathfinder) distance(t game.Tile) uint16 {
	if distances := p.distances[p.searchMap.Index(t)]; distances != 0 {
		return distances
	}
	return math.MaxUint16
}

// canStep reports whether the adjacent tile in dir is floor, and the step cuts no corner.
func canStep(m *game.Map, from game.Tile, dir game.Direction) bool {
	to := from.Add(dir.Signs())
	return m.At(to) == game.Floor && m.At(game.Tile{X: to.X, Y: from.Y}) == game.Floor &&
		m.At(game.Tile{X: from.X, Y: to.Y}) == game.Floor
}

// canStepTwice reports whether two consecutive steps in dir are possible.
func canStepTwice(m *game.Map, from game.Tile, dir game.Direction) bool {
	return canStep(m, from, dir) && canStep(m, from.Add(dir.Signs()), dir)
}
