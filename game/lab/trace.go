package lab

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// lostPacketLinger is how long a lost packet stays in ClientFrame.Packets after its arrival time.
const lostPacketLinger = 4 * game.TickInterval

func (p Packet) isExpired(now time.Duration) bool {
	if p.Lost {
		return now >= p.ArrivalTime+lostPacketLinger
	}
	return now >= p.ArrivalTime
}

// installPacketHooks traces the client's packets where they are delayed: on the shared channel, or else on its link.
func (s *simulation) installPacketHooks(side Side, client *sim.Client) {
	if client.SharedConns == nil {
		client.Link().OnPacket = func(trace netsim.PacketTrace) { s.tracePacket(side, trace) }
	}
	for direction, conn := range client.SharedConns {
		conn.OnPacket = func(trace netsim.PacketTrace) {
			trace.Direction = netsim.Direction(direction)
			trace.Time, trace.ArrivalTime = client.LocalTime(trace.Time), client.LocalTime(trace.ArrivalTime)
			s.tracePacket(side, trace)
		}
	}
}

// tracePacket records a packet, with the sequence number and tick decoded from its bytes. The times of
// packetTrace are on the client's clock.
func (s *simulation) tracePacket(side Side, packetTrace netsim.PacketTrace) {
	if !protocol.IsPacket(packetTrace.Data) {
		return
	}
	trace := &s.traces[side]
	newestSeq := s.Clients[side].View().Local.Seq
	toServerTime := func(t time.Duration) time.Duration {
		return s.Now + time.Duration(float64(t-s.clientTime(side))*100/(100+trace.clockSkew))
	}
	packet := Packet{
		Direction:   packetTrace.Direction,
		SendTime:    toServerTime(packetTrace.Time),
		ArrivalTime: toServerTime(packetTrace.ArrivalTime),
		Lost:        packetTrace.Lost,
	}
	if packetTrace.Direction == netsim.Up {
		inputs := protocol.InputPacket{NewestSeq: newestSeq}
		_ = inputs.Decode(packetTrace.Data, s.tick()) // a Client encoded it, so it is valid
		packet.InputSeq = inputs.NewestSeq
	} else {
		var snapshot protocol.Snapshot // only the header is read, which needs no baseline
		reference := protocol.SnapshotHeader{Tick: s.tick(), Ack: newestSeq}
		_ = snapshot.Decode(packetTrace.Data, reference, func(game.Tick) *game.World { return nil })
		packet.InputSeq, packet.Tick = snapshot.Ack, snapshot.Tick
	}
	trace.packets = append(trace.packets, packet)
	if trace.pendingDrops[packetTrace.Direction] > 0 {
		trace.pendingDrops[packetTrace.Direction]--
		s.LastEvent = Event{Kind: PacketDropped, Tick: s.tick(), Side: side, Packet: packet}
	}
}

// traceCorrection records the first correction of a frame. Later ones in that frame have the same cause.
func (s *simulation) traceCorrection(side Side, c match.Reconciliation) {
	trace := &s.traces[side]
	frame := game.TickAt(s.Now-1) + 1
	if trace.correction == nil || trace.correction.FrameTick != frame {
		c.Pending = slices.Clone(c.Pending)
		trace.correction = &Correction{c, side, frame, slices.Clone(s.Clients[side].View().Local.Pending)}
	}
}

func (s *simulation) traceInput(conn *match.ClientConn, command protocol.Command, lag game.ShotLag) {
	side := Side(conn.Slot)
	s.traces[side].appliedSeq = command.Seq
	isScriptedTarget := s.script.hasKnockback && side == A && !s.Manual[A]
	if isScriptedTarget && s.tick() > firstVisibleTick && command.Seq%knockbackPeriod == knockbackPhase {
		s.knockbackDue = true
	}
	if s.Server.Arena().Players[side].WillFire(command.Input) {
		s.LastEvent = Event{Kind: ShotFired, Tick: s.tick(), Side: side, Lag: lag}
	}
}

// traceShotOutcome completes the ShotFired event of this tick.
func (s *simulation) traceShotOutcome() {
	e := &s.LastEvent
	world := &s.Server.Arena().World
	getTarget := func(w *game.World) game.PlayerSnapshot { return w.PlayerSnapshot(game.Slot(e.Side.Other())) }
	target, rewound := netcode.SampleHistory(s.history, game.TimeOf(e.Tick)-e.Lag.Rewind, getTarget)
	if !rewound {
		target = getTarget(world)
	}
	e.TargetPos = target.Pos
	e.Hit = slices.ContainsFunc(world.Players[e.Side].Shots[:], func(shot game.Shot) bool {
		return shot.SpawnTick == world.Tick && shot.HitStep != 0
	})
}
