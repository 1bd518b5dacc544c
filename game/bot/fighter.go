package bot

import (
	"math/rand/v2"

	"lagarena/game"
	"lagarena/game/match"
)

// A Level is a bot's difficulty.
type Level string

// The levels. Mixed cycles through the other three.
const (
	Easy   Level = "easy"
	Normal Level = "normal"
	Hard   Level = "hard"
	Mixed  Level = "mixed"
)

func (l Level) resolve(index int) Level {
	if _, found := skills[l]; found {
		return l
	}
	return []Level{Easy, Normal, Easy, Hard, Normal}[index%5]
}

// A skill's times are in frames.
type skill struct {
	reactionFrames int   // from gaining line of sight to firing
	fireDelay      int   // the maximum random delay between shots
	aimError       int   // the maximum, in units of game.Angle
	leadPercent    int64 // how much of the target's motion it compensates
	dodgePercent   int   // the probability that a scan checks for incoming shots
	pickupTiles    int32 // the maximum distance to a pickup that it pursues
}

var skills = map[Level]skill{
	Easy:   {reactionFrames: 40, fireDelay: 50, aimError: 12, pickupTiles: 10},
	Normal: {reactionFrames: 24, fireDelay: 24, aimError: 6, leadPercent: 50, dodgePercent: 25, pickupTiles: 16},
	Hard:   {reactionFrames: 14, fireDelay: 6, aimError: 2, leadPercent: 80, dodgePercent: 70, pickupTiles: 20},
}

const (
	planFrames  = 24 // the minimum interval between calls of chooseGoal
	scanFrames  = 6  // the interval between scans for enemies and shots
	firingRange = 18 * game.Unit
	lowHealth   = game.MaxHealth / 2
)

// A Fighter is the Controller of a bot that plays a real match.
type Fighter struct {
	skill
	level      Level
	random     *rand.Rand
	pathfinder pathfinder

	frame, nextPlanFrame int
	heading              game.Direction
	goal                 game.Tile
	followingPath        bool      // to the goal; otherwise it holds its heading
	patrolGoal           game.Tile // the goal when there is no enemy or pickup
	unreachableGoal      game.Tile // the last goal that had no path

	hasTarget     bool // an enemy is in its line of fire
	nextFireFrame int
}

// NewFighter returns a Fighter. The same seed gives the same random choices. If level is Mixed, index selects one of
// the others; in a mode with teams, findTeamIndex does.
func NewFighter(level Level, index int, seed uint64) *Fighter {
	return &Fighter{skill: skills[level.resolve(index)], level: level, random: rand.New(rand.NewPCG(seed, 1))}
}

// NextInput returns the input for this frame.
func (f *Fighter) NextInput(view *match.View) game.Input {
	f.frame++
	if view.Local.Frozen {
		f.nextPlanFrame, f.hasTarget = 0, false
		return game.Input{}
	}
	var in game.Input
	if f.frame%scanFrames == 0 {
		f.scanForTarget(view)
		in.Dash = f.dodgeShot(view)
	}
	if f.frame >= f.nextPlanFrame {
		f.nextPlanFrame = f.frame + planFrames + f.random.IntN(planFrames)
		f.chooseGoal(view)
	}
	in.Move = f.chooseHeading(view)
	if f.hasTarget && f.frame >= f.nextFireFrame && view.Local.Cooldown <= 1 {
		f.aimAndFire(view, &in)
	}
	return in
}

func (f *Fighter) scanForTarget(view *match.View) {
	enemy, found := findVisibleEnemy(view)
	hasTarget := found && enemy.Pos.Sub(view.Local.Pos).Within(firingRange) &&
		view.Map.HasLineOfSight(view.Local.Pos, enemy.Pos)
	if hasTarget && !f.hasTarget {
		f.nextFireFrame = max(f.nextFireFrame, f.frame+f.reactionFrames)
	}
	f.hasTarget = hasTarget
}

func (f *Fighter) aimAndFire(view *match.View, in *game.Input) {
	enemy, found := findVisibleEnemy(view)
	if !found {
		return
	}
	spec, toEnemy := view.Local.Weapon.Spec(), enemy.Pos.Sub(view.Local.Pos)
	if view.Local.Weapon != game.Rail {
		toEnemy = toEnemy.Add(enemy.Vel.Scale(int64(toEnemy.Length())*f.leadPercent, int64(spec.Speed)*100))
	}
	in.Fire, in.Aimed = true, true
	in.Aim = toEnemy.Angle() + game.Angle(f.random.IntN(2*f.aimError+1)-f.aimError)
	f.nextFireFrame = f.frame + int(spec.Cooldown) + f.random.IntN(f.fireDelay)
}

// dodgeShot strafes out of the path of an incoming shot, and reports whether to dash.
func (f *Fighter) dodgeShot(view *match.View) bool {
	if f.random.IntN(100) >= f.dodgePercent {
		return false
	}
	heading, found := findIncomingShot(view, 2*scanFrames+4)
	if found {
		f.strafe(view, heading, 2)
		f.nextPlanFrame = f.frame + planFrames/2
	}
	return found && view.Local.DashCooldown == 0
}

func (f *Fighter) chooseGoal(view *match.View) {
	if view.Rules.Mode.HasTeams() {
		f.skill = skills[f.level.resolve(findTeamIndex(view))]
	}
	if f.followFlagGoal(view) {
		return
	}
	enemy, enemyFound := findVisibleEnemy(view)
	goal, found := f.findUsefulPickup(view, f.pickupTiles*game.Unit)
	if !found && f.hasTarget && view.Local.Health <= lowHealth && f.random.IntN(2) == 0 {
		goal, found = findCover(view, enemy.Pos)
	}
	switch {
	case found:
		f.goal, f.followingPath = goal, true
	case enemyFound && f.hasTarget:
		f.circleStrafe(view, enemy.Pos.Sub(view.Local.Pos))
	case enemyFound && f.random.IntN(8) > 0:
		f.goal, f.followingPath = enemy.Pos.Tile(), true
	default:
		arrived := f.patrolGoal.Center().Sub(view.Local.Pos).Within(3 * game.Unit)
		if arrived || view.Map.At(f.patrolGoal) != game.Floor || f.patrolGoal == f.unreachableGoal {
			f.patrolGoal = view.Map.Spawns[f.random.IntN(len(view.Map.Spawns))]
		}
		f.goal, f.followingPath = f.patrolGoal, true
	}
}

func (f *Fighter) findUsefulPickup(view *match.View, radius int32) (game.Tile, bool) {
	return findNearestPickup(view, radius, func(p game.Pickup) bool {
		_, isWeapon := p.Item.Weapon()
		isUseful := isWeapon && view.Local.Weapon == game.Bolt || !isWeapon && view.Local.Health <= lowHealth
		return isUseful && p.Tile != f.unreachableGoal
	})
}

// circleStrafe moves across an enemy's line of fire, approaching if it is far and retreating if it is near.
func (f *Fighter) circleStrafe(view *match.View, toEnemy game.Vec) {
	octants := 2
	if toEnemy.Within(4 * game.Unit) {
		octants = 3
	} else if !toEnemy.Within(10 * game.Unit) {
		octants = 1
	}
	f.strafe(view, toEnemy.Angle().Direction(), octants)
}

func (f *Fighter) strafe(view *match.View, axis game.Direction, octants int) {
	if f.random.IntN(2) == 0 {
		octants = -octants
	}
	if !canStepTwice(view.Map, view.Local.Pos.Tile(), axis.Turn(octants)) {
		octants = -octants
	}
	f.heading, f.followingPath = axis.Turn(octants), false
}

func (f *Fighter) chooseHeading(view *match.View) game.Direction {
	current := view.Local.Pos.Tile()
	if f.followingPath {
		dir := f.pathfinder.findDirection(view.Map, current, f.goal, f.heading)
		if dir != game.NoDirection {
			f.heading = dir
			return dir
		}
		if current != f.goal {
			f.unreachableGoal = f.goal
		}
		f.followingPath, f.nextPlanFrame = false, min(f.nextPlanFrame, f.frame+planFrames/2)
	}
	if f.heading == game.NoDirection || !canStep(view.Map, current, f.heading) {
		f.heading = chooseOpenDirection(view.Map, current, f.random)
	}
	return f.heading
}

// chooseOpenDirection returns a random direction that passes canStepTwice, if any does.
func chooseOpenDirection(m *game.Map, from game.Tile, random *rand.Rand) game.Direction {
	dir := searchDirections[random.IntN(len(searchDirections))]
	for range searchDirections {
		dir = dir.Turn(3)
		if canStepTwice(m, from, dir) {
			break
		}
	}
	return dir
}
