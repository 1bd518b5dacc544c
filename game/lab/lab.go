package lab

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

const (
	// HistoryTicks is the number of frames that Seek can return to.
	HistoryTicks = 10 * game.TicksPerSecond

	// CheatClockSkew is the Setup.ClockSkew of a client that uses a speed hack.
	CheatClockSkew = 50

	// firstTick is far from the first input sequence number, so that the two are distinguishable on screen.
	firstTick game.Tick = 1000
	// firstVisibleTick ends the warm-up, in which the clocks and the input buffers converge.
	firstVisibleTick = firstTick + 2*game.TicksPerSecond
	// At lastTick the lab restarts, which bounds the cost of resimulate.
	lastTick = firstTick + 30*60*game.TicksPerSecond
)

// A Setup is the initial configuration of a Lab. The same Setup gives the same run.
type Setup struct {
	Script     Script
	Settings   match.Settings
	Techniques match.Techniques // zero for the default ones
	ClockSkew  float64          // percent by which A's clock runs fast
	Seed       uint64
	Airtime    time.Duration // of each packet on a channel that both clients share; it needs an ideal Settings.Link
	AutoRates  bool          // a send rate of netcode.AutoRate adapts, instead of meaning one packet per tick
}

// A Lab is a simulation with a seekable history.
//
// Seek only selects a recorded frame. An action on such a frame discards the later ones: the lab resimulates from
// the start, with the same seed and the same earlier actions, up to the current tick.
type Lab struct {
	setup       Setup
	simulation  *simulation
	actions     []action
	frames      [HistoryTicks]Frame
	currentTick game.Tick
}

// An action is a change that the caller made after tick.
type action struct {
	tick  game.Tick
	apply func(*simulation)
}

// New returns a Lab at its first visible tick.
func New(setup Setup) *Lab {
	l := new(Lab)
	l.Start(setup)
	return l
}

// Start discards all frames and actions, and restarts from setup.
func (l *Lab) Start(setup Setup) {
	if !setup.AutoRates {
		// Fixed rates make one packet per tick, which is easier to follow.
		setup.Settings.InputRate = cmp.Or(setup.Settings.InputRate, game.TicksPerSecond)
		setup.Settings.SnapshotRate = cmp.Or(setup.Settings.SnapshotRate, game.TicksPerSecond)
	}
	l.setup = setup
	l.actions = nil
	l.currentTick = firstVisibleTick
	l.resimulate()
}

// Setup returns the initial configuration, with the settings of the current frame.
func (l *Lab) Setup() Setup {
	setup := l.setup
	setup.Settings = l.Frame().Settings
	return setup
}

// Frame returns the current frame. It is valid until the lab next changes.
func (l *Lab) Frame() *Frame { return &l.frames[l.currentTick%HistoryTicks] }

// TicksBehind returns the distance from the current frame to the newest one.
func (l *Lab) TicksBehind() game.Tick { return l.simulation.tick() - l.currentTick }

// Advance moves to the next frame, and simulates it if it is not recorded.
func (l *Lab) Advance() {
	if l.currentTick == lastTick {
		l.Start(l.Setup())
		return
	}
	l.currentTick++
	if l.currentTick > l.simulation.tick() {
		l.simulation.step()
		l.simulation.recordFrame(l.Frame())
	}
}

// Seek makes tick the current frame. It reports false, and does nothing, if tick is not in the history.
func (l *Lab) Seek(tick game.Tick) bool {
	newest := l.simulation.tick()
	oldest := max(firstVisibleTick, newest-HistoryTicks+1)
	if tick < oldest || tick > newest {
		return false
	}
	l.currentTick = tick
	return true
}

// SetInput suspends the script for side and holds input. Shots are aimed automatically.
func (l *Lab) SetInput(side Side, input game.Input) {
	l.applyAction(func(s *simulation) { s.setInput(side, input) })
}

// ResumeScript undoes SetInput.
func (l *Lab) ResumeScript(side Side) { l.applyAction(func(s *simulation) { s.resumeScript(side) }) }

// ApplyKnockback moves a player on the server, which causes a misprediction on its client.
func (l *Lab) ApplyKnockback(side Side) {
	l.applyAction(func(s *simulation) { s.applyKnockback(side) })
}

// DropNextPacket drops the next packet in direction on side's link.
func (l *Lab) DropNextPacket(side Side, direction netsim.Direction) {
	l.applyAction(func(s *simulation) { s.dropNextPacket(side, direction) })
}

// Configure changes the settings of both clients. The trust-client pitfall needs a different server, so turning it
// on or off restarts the lab.
func (l *Lab) Configure(settings match.Settings) {
	setup := l.Setup()
	if (settings.Pitfall == pitfall.TrustClientName) == (setup.Settings.Pitfall == pitfall.TrustClientName) {
		l.applyAction(func(s *simulation) { s.configure(settings) })
		return
	}
	setup.Settings = settings
	l.Start(setup)
}

func (l *Lab) applyAction(apply func(*simulation)) {
	if l.TicksBehind() > 0 {
		l.actions = slices.DeleteFunc(l.actions, func(a action) bool { return a.tick > l.currentTick })
		l.resimulate()
	}
	l.actions = append(l.actions, action{l.currentTick, apply})
	apply(l.simulation)
	l.simulation.recordFrame(l.Frame())
}

func (l *Lab) resimulate() {
	l.simulation = newSimulation(l.setup)
	actions := l.actions
	for l.simulation.tick() < l.currentTick {
		l.simulation.step()
		tick := l.simulation.tick()
		for len(actions) > 0 && actions[0].tick == tick {
			actions[0].apply(l.simulation)
			actions = actions[1:]
		}
		if tick > l.currentTick-HistoryTicks {
			l.simulation.recordFrame(&l.frames[tick%HistoryTicks])
		}
	}
}
