package match

import (
	"math"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// reorderMarginTicks is how many older baselines are kept for the first packet that a link reorders.
const reorderMarginTicks = 12

// A snapshotReceiver decodes snapshot packets, reassembles fragmented snapshots, and keeps the complete ones as
// baselines for delta compression.
type snapshotReceiver struct {
	packet          protocol.Snapshot // the last one decoded
	assembled       *netcode.History[assembledSnapshot]
	baselineTick    game.Tick // of the newest complete snapshot
	newestTick      game.Tick // of any packet
	lastReceiveTime time.Duration

	hasReordered bool          // a packet has arrived after a newer one
	releasedTick game.Tick     // the snapshots up to it have been released
	sparePlayers []game.Player // the memory of the last of them

	// The newest state of each slot. When a snapshot is fragmented, they may be from different ticks.
	latest      game.World
	latestTicks [game.MaxPlayers]game.Tick
}

type assembledSnapshot struct {
	game.World
	missingSlots uint64 // a bit for each
}

func slotMask(firstSlot, count int) uint64 { return (1<<count - 1) << firstSlot }

func (r *snapshotReceiver) findBaseline(tick game.Tick) *game.World {
	if snapshot := r.assembled.At(tick); snapshot != nil && snapshot.missingSlots == 0 {
		return &snapshot.World
	}
	return nil
}

// decode reads message into r.packet, and reports whether it is valid and recent enough to use.
func (r *snapshotReceiver) decode(message netcode.Message, newestSeq netcode.Seq) bool {
	expected := protocol.SnapshotHeader{Tick: r.newestTick, Ack: newestSeq, Echo: protocol.TimestampOf(message.Time)}
	err := r.packet.Decode(message.Data, expected, r.findBaseline)
	r.hasReordered = r.hasReordered || r.packet.Tick < r.newestTick
	return err == nil && r.packet.Tick > r.newestTick-game.HistoryTicks/2
}

// addFragment stores r.packet. It reports whether the fragment is new, and whether it is the first of its tick.
func (r *snapshotReceiver) addFragment() (isNew, isFirst bool) {
	packet := &r.packet
	fragmentSlots := slotMask(packet.FirstSlot, len(packet.Players))
	snapshot := r.assembled.At(packet.Tick)
	isFirst = snapshot == nil
	if isFirst {
		snapshot = r.assembled.Record(packet.Tick)
		snapshot.Tick, snapshot.RoundState = packet.Tick, packet.RoundState
		r.releaseOldSnapshots()
		if snapshot.Players == nil {
			snapshot.Players, r.sparePlayers = r.sparePlayers, nil
		}
		snapshot.Players = slices.Grow(snapshot.Players[:0], packet.SlotCount)[:packet.SlotCount]
		snapshot.missingSlots = slotMask(0, packet.SlotCount)
	} else if snapshot.missingSlots&fragmentSlots == 0 || packet.SlotCount != len(snapshot.Players) {
		return false, false
	}
	copy(snapshot.Players[packet.FirstSlot:], packet.Players)
	snapshot.missingSlots &^= fragmentSlots
	if snapshot.missingSlots == 0 {
		r.baselineTick = max(r.baselineTick, packet.Tick)
	}
	return true, isFirst
}

// releaseOldSnapshots frees the snapshots that can no longer be a baseline, which on a LAN is most of them. The
// server's baseline only advances, so on a link that keeps packets in order, none needs an older one than r.packet.
func (r *snapshotReceiver) releaseOldSnapshots() {
	if r.hasReordered {
		return
	}
	lastTick := r.packet.Baseline - reorderMarginTicks
	for tick := max(r.releasedTick, lastTick-game.HistoryTicks) + 1; tick <= lastTick; tick++ {
		if snapshot := r.assembled.At(tick); snapshot != nil {
			r.sparePlayers = snapshot.Players
			*snapshot = assembledSnapshot{missingSlots: math.MaxUint64}
		}
		r.releasedTick = tick
	}
}

func (c *Client) handleSnapshot(message netcode.Message, now time.Duration) {
	receiver, packet := &c.snapshots, &c.snapshots.packet
	if !c.match.welcomed || !receiver.decode(message, c.local.NewestSeq) {
		return
	}
	isNew, isFirst := receiver.addFragment()
	if !isNew {
		return
	}
	ticksAdvanced := max(0, packet.Tick-receiver.newestTick)
	receiver.newestTick += ticksAdvanced
	receiver.lastReceiveTime = now
	if isFirst {
		roundTrip := c.stats.recordSnapshot(&packet.SnapshotHeader, message.Time, ticksAdvanced > 0)
		c.rateController.AddSample(roundTrip, message.Time)
	}
	if packet.Epoch != c.match.mapEpoch {
		if ticksAdvanced > 0 {
			c.local.rules.collisionMap = nil // the map has changed, and the event that carries it is late
		}
		return
	}
	if c.match.activeMap != c.match.announcedMap {
		c.activateMap()
	}
	if ticksAdvanced > 0 {
		c.local.Dilation.ApplyBufferStatus(packet.BufferStatus)
	}
	if packet.Tick == receiver.newestTick {
		c.flags.applySnapshot(&packet.Flags, &receiver.latest.Flags)
		receiver.latest.Tick, receiver.latest.RoundState = packet.Tick, packet.RoundState
	}
	c.applySnapshot(packet, message.Time, now)
}

// activateMap switches to the announced map, at the first snapshot that belongs to it.
func (c *Client) activateMap() {
	c.match.activeMap = c.match.announcedMap
	c.shots.tracked = c.shots.tracked[:0]
	c.remote.players = c.remote.players[:0]
	c.remote.clearBuffers()
}

// applySnapshot gives each slot to interpolation, and the local player's also to reconciliation.
func (c *Client) applySnapshot(packet *protocol.Snapshot, arrivalTime, now time.Duration) {
	sampleTime := c.remote.StampSnapshot(netcode.SnapshotArrival{
		ServerTime: game.TimeOf(packet.Tick), ArrivalTime: arrivalTime, RoundTrip: c.stats.link.RoundTrip,
		Interval: time.Second / time.Duration(max(1, c.rateController.Rates.Snapshot)),
	})
	if renderTime, known := c.remote.renderTimeAt(arrivalTime); known {
		c.stats.InterpolationDelay.Add(sampleTime - renderTime)
	}
	latest := &c.snapshots.latest
	for len(latest.Players) < packet.SlotCount {
		latest.Players = append(latest.Players, game.Player{})
	}
	for i := range packet.Players {
		c.applySlot(game.Slot(packet.FirstSlot+i), &packet.Players[i], sampleTime, now)
	}
	for slot := packet.SlotCount; slot < len(latest.Players); slot++ {
		c.applySlot(game.Slot(slot), &game.Player{}, sampleTime, now)
	}
}

func (c *Client) applySlot(slot game.Slot, player *game.Player, sampleTime, now time.Duration) {
	c.remote.buffers[slot].Insert(sampleTime, player.Snapshot())
	header, previous := &c.snapshots.packet.SnapshotHeader, &c.snapshots.latest.Players[slot]
	if header.Tick <= c.snapshots.latestTicks[slot] {
		return // a reordered snapshot only fills a gap in the buffer
	}
	isLocal := c.match.isLocal(slot)
	if player.LastDeath != previous.LastDeath && player.Generation == previous.Generation {
		c.feed.scheduleKill(slot, player.LastDeath, c.match.roster)
		if isLocal {
			c.local.lastDeath = player.LastDeath
		}
	}
	if player.Shots != previous.Shots {
		c.shots.applyServerShots(slot, &player.Shots, &previous.Shots, &c.match, now)
	}
	if isLocal {
		c.shots.resolvePredicted(header.Ack, &c.stats.Counters)
		c.reconcile(header, player, now)
	}
	*previous, c.snapshots.latestTicks[slot] = *player, header.Tick
}

func (c *Client) reconcile(header *protocol.SnapshotHeader, player *game.Player, now time.Duration) {
	result, corrected := c.local.reconcile(header, player, c.match.activeMap, now)
	if result.Replayed {
		c.stats.Replays++
	}
	if corrected {
		c.stats.Corrections++
	}
	if c.OnReconcile != nil && (result.Replayed || corrected) {
		c.OnReconcile(result)
	}
}
