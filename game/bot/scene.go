package bot

import (
	"math/rand/v2"

	"lagarena/game"
	"lagarena/game/match"
)

// A Scene is the behavior of a set of bots during a measurement.
type Scene string

// The scenes.
const (
	Run   Scene = "run"   // movement only, so any correction is due to the netcode
	Duel  Scene = "duel"  // in pairs: one aims exactly at its rendered view of the other, which strafes
	Brawl Scene = "brawl" // a real match
)

// NewController returns the controller of the bot numbered index.
func (s Scene) NewController(index int, level Level, seed uint64) Controller {
	seed = seed<<8 + uint64(index)
	random := rand.New(rand.NewPCG(seed, 2))
	switch {
	case s == Run:
		return &runner{random: random}
	case s == Duel && index%2 == 0:
		return new(sniper)
	case s == Duel:
		return &runner{random: random, strafes: true}
	}
	return NewFighter(level, index, seed)
}

// A runner holds a direction for up to a second at a time.
type runner struct {
	random     *rand.Rand
	strafes    bool // across the nearest enemy's line of fire
	heading    game.Direction
	framesLeft int
}

func (r *runner) NextInput(view *match.View) game.Input {
	current := view.Local.Pos.Tile()
	r.framesLeft--
	if r.framesLeft < 0 || !canStep(view.Map, current, r.heading) {
		r.framesLeft, r.heading = 20+r.random.IntN(40), chooseOpenDirection(view.Map, current, r.random)
		if enemy, found := findVisibleEnemy(view); found && r.strafes {
			perpendicular := enemy.Pos.Sub(view.Local.Pos).Angle().Direction().Turn(2 + 4*r.random.IntN(2))
			if canStepTwice(view.Map, current, perpendicular) {
				r.heading = perpendicular
			}
		}
	}
	return game.Input{Move: r.heading}
}

// A sniper collects a rail, moves until it has line of sight, and aims with no error.
type sniper struct {
	pathfinder pathfinder
	heading    game.Direction
}

func (m *sniper) NextInput(view *match.View) game.Input {
	enemy, enemyFound := findNearestEnemy(view, true) // on a large map, a duel starts out of sight
	goal := enemy.Pos.Tile()
	toEnemy := enemy.Pos.Sub(view.Local.Pos)
	if view.Local.Weapon != game.Rail {
		isRail := func(p game.Pickup) bool { return p.Item == game.RailItem }
		goal, _ = findNearestPickup(view, game.MaxMapSize*game.Unit, isRail)
	} else if enemyFound && toEnemy.Within(firingRange) && view.Map.HasLineOfSight(view.Local.Pos, enemy.Pos) {
		return game.Input{Fire: view.Local.Cooldown <= 1, Aimed: true, Aim: toEnemy.Angle()}
	}
	m.heading = m.pathfinder.findDirection(view.Map, view.Local.Pos.Tile(), goal, m.heading)
	return game.Input{Move: m.heading}
}
