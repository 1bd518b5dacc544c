package lab

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// A Frame is the state of the server and both clients after one server tick.
type Frame struct {
	Tick    game.Tick
	World   game.World // the authoritative state
	Clients [2]ClientFrame
	Controls
}

// Controls are the fields of a Frame that an action changes immediately.
type Controls struct {
	Settings  match.Settings // of both clients
	Manual    [2]bool        // the input comes from Lab.SetInput, not from the Script
	LastEvent Event
}

// A ClientFrame is the state of one client and its link.
type ClientFrame struct {
	View               match.View
	Metrics            metrics.Metrics // since the settings last changed
	Packets            []Packet        // oldest first
	AppliedSeq         netcode.Seq     // the last input that the server has applied
	BufferedInputCount int             // inputs in the server's input buffer
	Correction         *Correction     // the latest, or nil
}

// A Packet is in flight, or was lost recently. Its times are on the server's clock.
type Packet struct {
	netsim.Direction
	InputSeq              netcode.Seq // an input packet's newest input, or a snapshot's ack
	Tick                  game.Tick   // of a snapshot
	SendTime, ArrivalTime time.Duration
	Lost                  bool
}

// A Correction is a reconciliation that replayed inputs or moved the player. It is immutable.
type Correction struct {
	match.Reconciliation
	Side          Side
	FrameTick     game.Tick  // the first Frame that contains it
	PredictedPath []game.Vec // the position after each pending input, before the correction
}

// An EventKind identifies the type of an Event.
type EventKind int

// The kinds of event.
const (
	KnockbackApplied EventKind = iota + 1 // the server moved Side by Displacement
	DropScheduled                         // the next packet in Packet.Direction on Side's link will be dropped
	PacketDropped                         // Packet is the one that was dropped
	ShotFired                             // the server ran the hit test for a shot of Side
)

// An Event is an occurrence that the lab screen describes.
type Event struct {
	Kind         EventKind
	Tick         game.Tick
	Side         Side
	Displacement game.Vec
	Packet       Packet

	Lag       game.ShotLag
	TargetPos game.Vec // the target's position in the hit test, after lag compensation
	Hit       bool
}
