package bot

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
)

// A Controller produces a bot's inputs. NextInput is called only with a view that has a map.
type Controller interface {
	NextInput(*match.View) game.Input
}

// A ControllerFunc adapts a function to Controller.
type ControllerFunc func(*match.View) game.Input

// NextInput calls the function.
func (f ControllerFunc) NextInput(view *match.View) game.Input { return f(view) }

// An Agent is a client whose inputs come from Controller. It sets no inputs if Controller is nil.
type Agent struct {
	*match.Client
	Controller Controller
	// InputDelay is the time from a frame to the input that responds to it.
	InputDelay  time.Duration
	nextInputAt time.Duration
}

// NewAgent returns an agent whose InputDelay is half a frame, the mean for a human player's key presses.
func NewAgent(client *match.Client, controller Controller) *Agent {
	return &Agent{Client: client, Controller: controller, InputDelay: game.TickInterval / 2, nextInputAt: netsim.Never}
}

// NextDeadline returns the time at which Step next has work.
func (a *Agent) NextDeadline() time.Duration { return min(a.Client.NextDeadline(), a.nextInputAt) }

// Step does the work that is due at now, and reports whether it produced a new View.
func (a *Agent) Step(now time.Duration) bool {
	a.applyInput(now)
	newFrame := a.Client.Step(now)
	if newFrame && a.Controller != nil && a.View().Map != nil {
		a.nextInputAt = now + a.InputDelay
		a.applyInput(now)
	}
	return newFrame
}

func (a *Agent) applyInput(now time.Duration) {
	if now < a.nextInputAt {
		return
	}
	a.nextInputAt = netsim.Never
	if a.Controller != nil {
		a.SetInput(a.Controller.NextInput(a.View()), now)
	}
}
