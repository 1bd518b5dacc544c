package protocol

import (
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/netcode"
)

// A snapshot packet is a header for its one receiver, then a body that differs only by baseline:
//
//	header  epoch, tick, age of the baseline, ack, echo, input buffer status, private state
//	body    slot count, [slot range of this fragment], [pickups], [round state],
//	        a changed bit for each slot in the range, then each slot whose bit is set
//
// A body that is too large for one packet is split into fragments by slot. Each fragment decodes independently.

// ErrNoBaseline means that the packet is a delta from a snapshot that the client does not have.
var ErrNoBaseline = errors.New("unknown baseline")

// A MapEpoch numbers the maps of a server, so that no snapshot is applied to the wrong map.
type MapEpoch uint8

// Next returns the epoch after e.
func (e MapEpoch) Next() MapEpoch { return (e + 1) % packetFlag }

// A SnapshotHeader is the part of a snapshot that is specific to one client.
type SnapshotHeader struct {
	Epoch        MapEpoch
	Tick         game.Tick
	Baseline     game.Tick   // 0 for a full snapshot
	Seq          uint8       // counts the snapshots sent to this client, so that it can measure loss
	Ack          netcode.Seq // the last input applied
	Echo         Timestamp   // the client's newest SendTime, plus the time since the server received it
	BufferStatus netcode.BufferStatus
	PrivateState game.PrivateState
}

// When reading, h starts with the expected values of its counters.
func (s *stream) serializeHeader(h *SnapshotHeader) {
	head := packetFlag | h.Epoch
	serializeByte(s, &head)
	serializeCounter(s, &h.Tick, h.Tick)
	age := uint8(0)
	if h.Baseline != 0 {
		age = uint8(h.Tick - h.Baseline)
	}
	serializeByte(s, &age)
	serializeByte(s, &h.Seq)
	serializeCounter(s, &h.Ack, h.Ack)
	serializeCounter(s, &h.Echo, h.Echo)
	waitTime := uint8(min(game.MillisOf(h.BufferStatus.WaitTime), math.MaxUint8))
	surplus := uint8(min(game.MillisOf(h.BufferStatus.Surplus+surplusBias), math.MaxUint8))
	serializeByte(s, &waitTime)
	serializeByte(s, &surplus)
	s.serializePrivateState(&h.PrivateState)
	if !s.reading {
		return
	}
	s.checkRange("snapshot header byte", int64(head), packetFlag, math.MaxUint8)
	s.checkRange("baseline age", int64(age), 0, game.HistoryTicks-1)
	if h.Tick <= game.Tick(age) {
		s.failf("snapshot tick %d, expected more than the baseline age %d", h.Tick, age)
	}
	h.Epoch, h.Baseline = head&^packetFlag, 0
	if age != 0 {
		h.Baseline = h.Tick - game.Tick(age)
	}
	h.BufferStatus.WaitTime = game.Millis(waitTime).Duration()
	h.BufferStatus.Surplus = game.Millis(surplus).Duration() - surplusBias
}

const (
	// surplusBias is added so that a negative surplus fits an unsigned byte.
	surplusBias = 128 * time.Millisecond
	// maxSlotBytes leaves room in a packet for the largest header and the start of the body.
	maxSlotBytes = netcode.MaxPacketSize - 104
)

// A Fragment is the body of one packet.
type Fragment struct {
	game.RoundState
	SlotCount int // in the whole world
	FirstSlot int
	Players   []game.Player // the slots from FirstSlot on
}

// serializeFragmentHeader serializes all of f but its players. It returns changedMask, which has a bit set for each
// player that differs from its prediction.
func (s *stream) serializeFragmentHeader(
	f *Fragment, playerCount *int, changedMask uint64, baseline *game.World, now game.Tick,
) uint64 {
	const isPartial, hasPickups, hasRoundState, flagCount = 1, 2, 4, 3
	var old game.RoundState
	if baseline != nil {
		old = baseline.RoundState
	}
	if s.reading {
		f.RoundState = old
	}
	flagBits := boolToBit(*playerCount != f.SlotCount) * isPartial
	flagBits |= boolToBit(f.TakenPickups != old.TakenPickups) * hasPickups
	old.TakenPickups = f.TakenPickups
	flagBits |= boolToBit(f.RoundState != old) * hasRoundState

	head := f.SlotCount<<flagCount | int(flagBits)
	serializeUvarint(s, &head)
	f.SlotCount = head >> flagCount
	if head&isPartial != 0 {
		serializeUvarint(s, &f.FirstSlot)
		serializeUvarint(s, playerCount)
	} else {
		f.FirstSlot, *playerCount = 0, f.SlotCount
	}
	if head&hasPickups != 0 {
		serializeUvarint(s, &f.TakenPickups)
	}
	if head&hasRoundState != 0 {
		s.serializeRoundState(&f.RoundState, now)
	}
	s.checkRange("slot count", int64(f.SlotCount), 0, game.MaxPlayers)
	s.checkRange("first slot", int64(f.FirstSlot), 0, int64(f.SlotCount))
	s.checkRange("fragment's player count", int64(*playerCount), 0, int64(f.SlotCount-f.FirstSlot))
	if s.reading && s.err != nil {
		*playerCount = 0
	}
	for shift := 0; shift < *playerCount; shift += 8 {
		maskByte := uint8(changedMask >> shift)
		serializeByte(s, &maskByte)
		changedMask |= uint64(maskByte) << shift
	}
	return changedMask
}

// A SnapshotEncoder encodes snapshots. It encodes a body once for all clients that have the same baseline.
type SnapshotEncoder struct {
	bodies [game.HistoryTicks]encodedBody // by the baseline's age
	slots  []byte
	packet []byte
}

type encodedBody struct {
	tick         game.Tick
	data         []byte
	fragmentEnds []int // offsets in data
}

// Packets yields the packets of world as a delta from baseline, which may be nil.
// Each packet is valid until the next is yielded.
func (e *SnapshotEncoder) Packets(h SnapshotHeader, world, baseline *game.World) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		h.Tick, h.Baseline = world.Tick, 0
		b := &e.bodies[0]
		if baseline != nil {
			h.Baseline, b = baseline.Tick, &e.bodies[world.Tick-baseline.Tick]
		}
		if b.tick != world.Tick {
			e.encodeBody(b, world, baseline)
		}
		start := 0
		for _, end := range b.fragmentEnds {
			s := stream{data: e.packet[:0]}
			s.serializeHeader(&h)
			e.packet = append(s.data, b.data[start:end]...)
			start = end
			if !yield(e.packet) {
				return
			}
		}
	}
}

func (e *SnapshotEncoder) encodeBody(b *encodedBody, world, baseline *game.World) {
	b.tick, b.data, b.fragmentEnds = world.Tick, slices.Grow(b.data[:0], netcode.MaxPacketSize), b.fragmentEnds[:0]
	fragment := Fragment{RoundState: world.RoundState, SlotCount: len(world.Players)}
	slots, changedMask := stream{data: e.slots[:0]}, uint64(0)
	finishFragment := func(end, byteCount int) {
		s, playerCount := stream{data: b.data}, end-fragment.FirstSlot
		s.serializeFragmentHeader(&fragment, &playerCount, changedMask, baseline, world.Tick)
		b.data = append(s.data, slots.data[:byteCount]...)
		b.fragmentEnds = append(b.fragmentEnds, len(b.data))
		slots.data = slots.data[:copy(slots.data, slots.data[byteCount:])]
		fragment.FirstSlot, changedMask = end, 0
	}
	var predicted game.Player
	for slot := range world.Players {
		p := &world.Players[slot]
		extrapolatePlayer(&predicted, baseline, slot, world.Tick)
		if !hasChanged(p, &predicted) {
			continue
		}
		previousLength := len(slots.data)
		slots.serializePlayer(p, &predicted, world.Tick)
		if len(slots.data) > maxSlotBytes {
			finishFragment(slot, previousLength)
		}
		changedMask |= 1 << (slot - fragment.FirstSlot)
	}
	finishFragment(fragment.SlotCount, len(slots.data))
	e.slots = slots.data
}

// A Snapshot is one packet, decoded.
type Snapshot struct {
	SnapshotHeader
	Fragment
}

// Decode decodes data into s. It unwraps the counters to the values nearest to expected's Tick, Ack and Echo.
// findBaseline returns nil for a tick that the client does not have.
func (s *Snapshot) Decode(data []byte, expected SnapshotHeader, findBaseline func(game.Tick) *game.World) error {
	reader := stream{data: data, reading: true}
	s.SnapshotHeader = SnapshotHeader{Tick: expected.Tick, Ack: expected.Ack, Echo: expected.Echo}
	reader.serializeHeader(&s.SnapshotHeader)
	if reader.err != nil {
		return reader.err
	}
	baseline, now := findBaseline(s.Baseline), s.Tick
	if baseline == nil && s.Baseline != 0 {
		return ErrNoBaseline
	}
	var playerCount int
	changedMask := reader.serializeFragmentHeader(&s.Fragment, &playerCount, 0, baseline, now)
	s.Players = slices.Grow(s.Players[:0], playerCount)[:playerCount]
	for i := range s.Players {
		p := &s.Players[i]
		extrapolatePlayer(p, baseline, s.FirstSlot+i, now)
		if changedMask>>i&1 != 0 {
			predicted := *p
			reader.serializePlayer(p, &predicted, now)
		}
		reader.checkVec("position", p.Pos)
	}
	return reader.finishReading()
}
