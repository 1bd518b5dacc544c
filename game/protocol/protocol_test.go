package protocol_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

const now = 1<<16 + 5

func drawVec(t *rapid.T, maximum int32) game.Vec {
	return game.Vec{X: rapid.Int32Range(0, maximum).Draw(t, "x"), Y: rapid.Int32Range(0, maximum).Draw(t, "y")}
}

func drawWorld(t *rapid.T, tick game.Tick) *game.World {
	drawByte := func(maximum uint8) uint8 { return rapid.Uint8Max(maximum).Draw(t, "byte") }
	const side = game.MaxMapSize*game.Unit - 1
	w := &game.World{Tick: tick, Phase: game.Phase(drawByte(2)), TakenPickups: rapid.Uint64().Draw(t, "taken")}
	w.PhaseEndTick, w.TeamScores[game.Blue] = tick*game.Tick(drawByte(2)), uint16(drawByte(3))
	for _, team := range game.BothTeams {
		flag := game.Flag{Event: game.FlagEvent(drawByte(uint8(game.FlagCaptured)))}
		if flag.Event != game.NoFlagEvent {
			flag.Player, flag.Tick = game.Slot(drawByte(63)), tick-game.Tick(drawByte(255))
		}
		if flag.IsDropped() {
			flag.DropPos = drawVec(t, side)
		}
		w.Flags[team] = flag
	}
	for range rapid.SampledFrom([]int{0, 1, 3, 9, 64}).Draw(t, "slots") {
		var p game.Player
		p.Pose = game.Pose{Pos: drawVec(t, side), Vel: drawVec(t, 200)}
		p.Facing, p.Weapon = game.Direction(drawByte(8)), game.Weapon(drawByte(3))
		p.Status = game.Status{Generation: drawByte(255), SpawnCount: drawByte(255), Health: drawByte(100)}
		p.Team, p.SpawnProtected = game.Team(drawByte(2)), drawByte(1) == 1
		p.Score = game.Score{Kills: rapid.Uint16().Draw(t, "kills"), Deaths: 9, Captures: 2, Ping: 300}
		p.LastDeath = game.DeathInfo{Tick: tick - game.Tick(drawByte(255)), ViewDelay: 900, Rewind: 600}
		p.LastDeath.Killer = game.Slot(drawByte(63))
		for i := range drawByte(game.MaxShots) {
			p.Shots[i] = game.Shot{
				SpawnTick: tick - game.Tick(drawByte(20)), Origin: drawVec(t, side), ID: game.ShotID(i),
				Weapon: game.Weapon(drawByte(3)), Angle: game.Angle(drawByte(255)), HitStep: drawByte(2),
			}
		}
		w.Players = append(w.Players, p)
	}
	return w
}

func encodeSnapshot(header protocol.SnapshotHeader, world, baseline *game.World) (packets [][]byte) {
	for packet := range new(protocol.SnapshotEncoder).Packets(header, world, baseline) {
		packets = append(packets, slices.Clone(packet))
	}
	return packets
}

func newBaselineFinder(baseline *game.World) func(game.Tick) *game.World {
	return func(tick game.Tick) *game.World {
		if baseline == nil || baseline.Tick != tick {
			return nil
		}
		return baseline
	}
}

func TestSnapshotRoundTripsWithinMaxPacketSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world, baseline := drawWorld(t, now), (*game.World)(nil)
		header := protocol.SnapshotHeader{
			Epoch: 127, Tick: now, Ack: 1<<17 - 1, Echo: 1 << 20,
			BufferStatus: netcode.BufferStatus{WaitTime: 40 * time.Millisecond, Surplus: -9 * time.Millisecond},
			PrivateState: game.PrivateState{
				Impulse: game.Vec{X: -144, Y: 100}, ImpulseInputs: 3,
				Ammo: 4, Cooldown: 5, DashCooldown: 90, Frozen: true,
			},
		}
		if rapid.Bool().Draw(t, "delta") {
			baseline = drawWorld(t, now-game.Tick(rapid.IntRange(1, game.HistoryTicks-1).Draw(t, "age")))
			header.Baseline = baseline.Tick
		}
		got := make([]game.Player, len(world.Players))
		for _, packet := range slices.Backward(encodeSnapshot(header, world, baseline)) {
			var s protocol.Snapshot
			expected := protocol.SnapshotHeader{Tick: now - 99, Ack: 1<<17 + 9, Echo: 1<<20 + 999}
			err := s.Decode(packet, expected, newBaselineFinder(baseline))
			if err != nil || len(packet) > netcode.MaxPacketSize || s.SnapshotHeader != header ||
				s.RoundState != world.RoundState || s.SlotCount != len(got) {
				t.Fatalf("%d bytes read as %+v, %+v, %v", len(packet), s.SnapshotHeader, s.RoundState, err)
			}
			copy(got[s.FirstSlot:], s.Players)
		}
		if !slices.Equal(got, world.Players) {
			t.Fatalf("got %+v", got)
		}
	})
}

func newRunningWorld(tick game.Tick) *game.World {
	w := &game.World{Tick: tick, Players: make([]game.Player, game.MaxPlayers)}
	for i := range w.Players {
		w.Players[i].Vel, w.Players[i].Pos.X = game.East.Vec(game.RunSpeed), int32(tick-now+99)*game.RunSpeed
	}
	return w
}

func TestConstantVelocityCostsOneBitPerPlayer(t *testing.T) {
	packets := encodeSnapshot(protocol.SnapshotHeader{}, newRunningWorld(now), newRunningWorld(now-10))
	if len(packets) != 1 || len(packets[0]) != 14+game.MaxPlayers/8 {
		t.Errorf("got %x", packets)
	}
	err := new(protocol.Snapshot).Decode(packets[0], protocol.SnapshotHeader{Tick: now}, newBaselineFinder(nil))
	if !errors.Is(err, protocol.ErrNoBaseline) {
		t.Errorf("without the baseline: %v", err)
	}
}

func TestInputPacketRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := protocol.InputPacket{NewestSeq: 1<<16 + 3, SendTime: 1 << 30, HasPing: true, Ping: 150}
		sent.Baseline = now * game.Tick(rapid.IntRange(0, 1).Draw(t, "baseline"))
		count := netcode.Seq(rapid.IntRange(0, netcode.MaxPending).Draw(t, "count"))
		for i := range count {
			c := protocol.Command{Seq: sent.NewestSeq - count + 1 + i}
			c.Move, c.Dash = game.Direction(rapid.IntRange(0, 8).Draw(t, "move")), rapid.Bool().Draw(t, "dash")
			c.Aimed = rapid.Bool().Draw(t, "aimed")
			if c.Aimed {
				c.Aim = game.Angle(rapid.Byte().Draw(t, "aim"))
			}
			c.Fire = rapid.Bool().Draw(t, "fire")
			if c.Fire {
				c.RenderTime = game.TimeOf(now) - time.Duration(rapid.Int64Range(-1e9, 9e9).Draw(t, "ago"))
			}
			sent.Commands = append(sent.Commands, c)
		}
		packet, got := sent.Append(nil), protocol.InputPacket{NewestSeq: 1<<16 - 200, SendTime: 1<<30 - 5000}
		err := got.Decode(packet, now+9)
		same := slices.EqualFunc(got.Commands, sent.Commands, func(a, b protocol.Command) bool {
			return a.Input == b.Input && a.Seq == b.Seq && (a.RenderTime-b.RenderTime).Abs() < 1100*time.Microsecond
		})
		if err != nil || !same || len(packet) > netcode.MaxPacketSize ||
			got.SendTime != sent.SendTime || got.Baseline != sent.Baseline || got.Ping != sent.Ping {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func FuzzInputs(f *testing.F) {
	commands := []protocol.Command{{Fire: true, Aimed: true, Aim: 7}, {}}
	f.Add((&protocol.InputPacket{NewestSeq: 9, Baseline: now, Commands: commands}).Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var p protocol.InputPacket
		if p.Decode(data, now) != nil {
			return
		}
		for _, c := range p.Commands {
			if c.Move > game.NorthEast || c.Seq < 1 || c.Seq > p.NewestSeq || len(p.Commands) > netcode.MaxPending {
				t.Errorf("accepted %+v", c)
			}
		}
	})
}

func FuzzSnapshot(f *testing.F) {
	baseline, world := newRunningWorld(now-3), newRunningWorld(now)
	world.Players[2].Shots[1] = game.Shot{SpawnTick: now - 1, Weapon: game.Disc, HitStep: 1}
	world.Players[5].LastDeath, world.PhaseEndTick = game.DeathInfo{Tick: now, Killer: 2}, now+5
	f.Add(encodeSnapshot(protocol.SnapshotHeader{}, world, baseline)[0])
	header := protocol.SnapshotHeader{PrivateState: game.PrivateState{ImpulseInputs: 1}}
	f.Add(encodeSnapshot(header, &game.World{Tick: now, Players: world.Players[:6]}, nil)[0])
	f.Fuzz(func(t *testing.T, data []byte) {
		var s protocol.Snapshot
		if s.Decode(data, protocol.SnapshotHeader{Tick: now}, newBaselineFinder(baseline)) != nil {
			return
		}
		for _, p := range s.Players {
			if s.FirstSlot+len(s.Players) > game.MaxPlayers || p.Facing > game.NorthEast ||
				p.Weapon >= game.WeaponCount || p.LastDeath.Killer >= game.MaxPlayers {
				t.Errorf("accepted %+v", p)
			}
		}
	})
}
