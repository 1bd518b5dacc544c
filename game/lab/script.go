package lab

import (
	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/netcode"
)

// Map fills one pane of the smallest screen. A starts on the left.
var Map = game.MustParseMap("lab", `
............
.....##.....
............
.S..........
............
..........S.
............
`)

// A Side identifies one of the two clients.
type Side int

// The sides. Each is also its player's slot.
const (
	A Side = iota
	B
)

// Other returns the opposite side.
func (s Side) Other() Side { return 1 - s }

func (s Side) String() string { return string(rune('A' + s)) }

// A Script generates the input of each client that is not under manual control.
type Script struct {
	controllers  [2]bot.ControllerFunc
	hasKnockback bool
}

const (
	runInputs  = 45 // inputs from one end of the map to the other
	idleInputs = 30
	lapInputs  = 2 * (runInputs + idleInputs)

	// The server applies knockback to A in the middle of the first run of every second lap.
	knockbackPeriod, knockbackPhase = 2 * lapInputs, 22
)

// The scripts. Movement depends only on the input sequence number, not on the rendered state, so the inputs are
// the same under any netcode settings.
var (
	// Laps moves both players back and forth, with a pause at each end.
	Laps = newScript(newPatrol(game.East, runInputs, idleInputs), newPatrol(game.West, runInputs, idleInputs))
	// Knockbacks is Laps with knockback on A every five seconds.
	Knockbacks = Script{controllers: Laps.controllers, hasKnockback: true}
	// Race is Laps without the pauses.
	Race = newScript(newPatrol(game.East, runInputs, 0), newPatrol(game.West, runInputs, 0))
	// Dodges makes B reverse four times a second, while A runs laps.
	Dodges = newScript(Laps.controllers[A], newPatrol(game.West, game.TicksPerSecond/4, 0))
	// Duel makes A fire at B, which runs across the line of fire.
	Duel = newScript(fireWhenVisible, newPatrol(game.North, runInputs/2, 0))
)

func newScript(a, b bot.ControllerFunc) Script {
	return Script{controllers: [2]bot.ControllerFunc{a, b}}
}

func newPatrol(direction game.Direction, runCount, idleCount netcode.Seq) bot.ControllerFunc {
	return func(v *match.View) game.Input {
		leg := runCount + idleCount
		switch {
		case v.Local.Seq%leg >= runCount:
			return game.Input{}
		case v.Local.Seq/leg%2 == 0:
			return game.Input{Move: direction}
		}
		return game.Input{Move: direction.Turn(4)}
	}
}

func fireWhenVisible(v *match.View) game.Input {
	target, alive := findOpponent(v)
	return aimAtOpponent(game.Input{Fire: alive && v.Map.HasLineOfSight(v.Local.Pos, target)}, v)
}

// aimAtOpponent aims a shot at the rendered position of the other player, so that only latency can cause a miss.
func aimAtOpponent(input game.Input, v *match.View) game.Input {
	target, alive := findOpponent(v)
	if input.Fire && alive {
		input.Aimed, input.Aim = true, target.Sub(v.Local.Pos).Angle()
	}
	return input
}

func findOpponent(v *match.View) (game.Vec, bool) {
	if other := int(Side(v.LocalSlot).Other()); other < len(v.Players) {
		return v.Players[other].Pos, v.Players[other].Alive()
	}
	return game.Vec{}, false
}
