package lab

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

const (
	knockbackDistance = 2 * game.Unit
	// healthPerTick exceeds the damage rate of the rail, so that no player dies.
	healthPerTick = 2
)

// A simulation is a running match with tracing hooks. It cannot seek.
type simulation struct {
	*sim.Match
	Controls
	script       Script
	traces       [2]clientTrace
	history      *netcode.History[game.World]
	knockbackDue bool
}

// A clientTrace is what the hooks have recorded for one client.
type clientTrace struct {
	clockSkew    float64
	packets      []Packet
	pendingDrops [2]int // indexed by netsim.Direction
	appliedSeq   netcode.Seq
	correction   *Correction
}

func newSimulation(setup Setup) *simulation {
	config := match.ServerConfig{
		Maps:           []*game.Map{Map},
		Rules:          &game.Rules{SpawnWeapon: game.Rail},
		LagCompensator: setup.Settings.SelectLagCompensator(setup.Techniques),
		NewInputBuffer: sim.InputBufferFactory(setup.Settings.Pitfall),
	}
	s := &simulation{
		Match:   sim.New(config, setup.Seed, game.TimeOf(firstTick)),
		script:  setup.Script,
		history: game.NewHistory[game.World](),
	}
	s.Settings = setup.Settings
	s.Channel.Airtime = setup.Airtime
	s.traces[A].clockSkew = setup.ClockSkew
	for side := range Side(len(s.traces)) {
		client, err := s.Join(sim.ClientConfig{
			Name: side.String(), Controller: setup.Script.controllers[side],
			Settings: setup.Settings, Techniques: setup.Techniques, ClockSkew: s.traces[side].clockSkew,
		})
		if err != nil {
			panic(err) // an empty server has two free slots
		}
		s.installPacketHooks(side, client)
		client.OnReconcile = func(c match.Reconciliation) { s.traceCorrection(side, c) }
	}
	s.Server.OnInput = s.traceInput
	return s
}

func (s *simulation) tick() game.Tick { return game.TickAt(s.Now) }

func (s *simulation) step() {
	s.Run(game.TickInterval)
	world := &s.Server.Arena().World
	s.history.Record(s.tick()).CopyFrom(world)
	if s.LastEvent.Kind == ShotFired && s.LastEvent.Tick == s.tick() {
		s.traceShotOutcome()
	}
	for i := range world.Players {
		if p := &world.Players[i]; p.Alive() {
			p.Health = min(p.Health+healthPerTick, game.MaxHealth)
		}
	}
	for i := range s.traces {
		trace := &s.traces[i]
		trace.packets = slices.DeleteFunc(trace.packets, func(p Packet) bool { return p.isExpired(s.Now) })
	}
	if s.knockbackDue {
		s.knockbackDue = false
		s.applyKnockback(A)
	}
	if s.tick() == firstVisibleTick {
		s.resetMetrics()
	}
}

func (s *simulation) recordFrame(f *Frame) {
	f.Tick, f.Controls = s.tick(), s.Controls
	f.World.CopyFrom(&s.Server.Arena().World)
	for side, client := range s.Clients {
		frame, trace := &f.Clients[side], &s.traces[side]
		frame.View.CopyFrom(client.View())
		frame.Metrics = client.Collector.Metrics()
		frame.Packets = append(frame.Packets[:0], trace.packets...)
		frame.AppliedSeq = trace.appliedSeq
		frame.BufferedInputCount = client.ServerSide.BufferedInputCount()
		frame.Correction = trace.correction
	}
}

func (s *simulation) resetMetrics() {
	for _, client := range s.Clients {
		client.Collector.Reset(client.View())
	}
}

func (s *simulation) clientTime(side Side) time.Duration { return s.Clients[side].LocalTime(s.Now) }

func (s *simulation) configure(settings match.Settings) {
	s.Settings = settings
	for side, client := range s.Clients {
		client.Configure(settings, s.clientTime(Side(side)))
	}
	s.resetMetrics()
}

func (s *simulation) setInput(side Side, input game.Input) {
	client := s.Clients[side]
	client.SetInput(aimAtOpponent(input, client.View()), s.clientTime(side))
	input.Dash = false
	client.Controller = bot.ControllerFunc(func(v *match.View) game.Input { return aimAtOpponent(input, v) })
	s.Manual[side] = true
}

func (s *simulation) resumeScript(side Side) {
	s.Clients[side].Controller = s.script.controllers[side]
	s.Manual[side] = false
}

func (s *simulation) dropNextPacket(side Side, direction netsim.Direction) {
	s.Clients[side].Link().DropNext(direction)
	s.traces[side].pendingDrops[direction]++
	s.LastEvent = Event{Kind: DropScheduled, Tick: s.tick(), Side: side, Packet: Packet{Direction: direction}}
}

// applyKnockback moves a player backward, or forward if a wall blocks that. Unlike the knockback of a shot it takes
// one tick, so that the numbers of the correction are easy to follow.
func (s *simulation) applyKnockback(side Side) {
	players := s.Server.Arena().Players
	if int(side) >= len(players) || !players[side].Present() {
		return // the client has timed out
	}
	p := &players[side]
	displacementFor := func(x int32) game.Vec {
		body := game.Body{Pose: p.Pose, Impulse: game.Vec{X: x}, ImpulseInputs: 1}
		return game.Move(Map, body, game.Input{}).Pos.Sub(p.Pos)
	}
	backward := int32(-knockbackDistance)
	if p.Facing.Signs().X < 0 {
		backward = knockbackDistance
	}
	displacement := displacementFor(backward)
	if displacement.X != backward {
		displacement = displacementFor(-backward)
	}
	p.Pos = p.Pos.Add(displacement)
	s.LastEvent = Event{Kind: KnockbackApplied, Tick: s.tick(), Side: side, Displacement: displacement}
}
