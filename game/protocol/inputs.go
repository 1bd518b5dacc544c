package protocol

import (
	"time"

	"lagarena/game"
	"lagarena/netcode"
)

// A Command is a numbered input.
type Command struct {
	game.Input
	Seq        netcode.Seq
	RenderTime time.Duration // of the frame that the input was made on; sent only with Fire
	// Baseline is that of the first packet that delivered the command. The server sets it.
	Baseline game.Tick
}

// An InputPacket is what a client sends to the server.
type InputPacket struct {
	NewestSeq netcode.Seq
	SendTime  Timestamp
	Baseline  game.Tick // the newest complete snapshot that the client has, or 0
	// SnapshotRate is the snapshots a second that the client asks for.
	SnapshotRate uint8
	Coalesced    bool // see netcode.InputBatch
	HasPing      bool
	Ping         game.Millis // the client's measurement, for the scoreboard
	Commands     []Command   // consecutive, ending with NewestSeq
}

// Append appends the encoded packet to data.
func (p *InputPacket) Append(data []byte) []byte {
	s := stream{data: data}
	p.serializeHeader(&s, 0)
	previous := Command{RenderTime: game.TimeOf(p.Baseline)}
	for i := range p.Commands {
		s.serializeCommand(&p.Commands[i], &previous)
	}
	return s.data
}

// Decode decodes data into p. It unwraps the 16-bit counters to the values nearest to p.NewestSeq, p.SendTime
// and serverTick.
func (p *InputPacket) Decode(data []byte, serverTick game.Tick) error {
	s := stream{data: data, reading: true}
	p.serializeHeader(&s, serverTick)
	previous := Command{RenderTime: game.TimeOf(p.Baseline)}
	p.Commands = p.Commands[:0]
	for len(s.data) > 0 && len(p.Commands) < netcode.MaxPending && s.err == nil {
		p.Commands = append(p.Commands, Command{})
		s.serializeCommand(&p.Commands[len(p.Commands)-1], &previous)
	}
	for i := range p.Commands {
		p.Commands[i].Seq = p.NewestSeq - netcode.Seq(len(p.Commands)-1-i)
	}
	if p.NewestSeq < netcode.Seq(len(p.Commands)) {
		s.failf("newest sequence number %d, expected at least the command count %d", p.NewestSeq, len(p.Commands))
	}
	if p.Baseline > serverTick {
		s.failf("baseline tick %d, expected at most the server's %d", p.Baseline, serverTick)
	}
	return s.finishReading()
}

func (p *InputPacket) serializeHeader(s *stream, serverTick game.Tick) {
	const hasBaseline, hasPing, coalesced = 1, 2, 4
	header := packetFlag | boolToBit(p.Baseline != 0)*hasBaseline | boolToBit(p.HasPing)*hasPing
	header |= boolToBit(p.Coalesced) * coalesced
	serializeByte(s, &header)
	s.checkRange("input header byte", int64(header), packetFlag, packetFlag|hasBaseline|hasPing|coalesced)
	p.Coalesced = header&coalesced != 0
	serializeCounter(s, &p.NewestSeq, p.NewestSeq)
	serializeCounter(s, &p.SendTime, p.SendTime)
	serializeByte(s, &p.SnapshotRate)
	if header&hasBaseline != 0 {
		serializeCounter(s, &p.Baseline, serverTick)
	} else {
		p.Baseline = 0
	}
	p.HasPing = header&hasPing != 0
	if p.HasPing {
		serializeUvarint(s, &p.Ping)
	}
}

// subticksPerTick is the resolution of RenderTime. Its rounding error is a hundredth of a tile at RunSpeed.
const subticksPerTick = 8

// serializeCommand serializes a header byte, then Aim if it has changed, then RenderTime if Fire is set.
func (s *stream) serializeCommand(cmd, previous *Command) {
	const fire, dash, aimed, aimChanged = 1 << 4, 1 << 5, 1 << 6, 1 << 7
	header := uint8(cmd.Move) | boolToBit(cmd.Fire)*fire | boolToBit(cmd.Dash)*dash | boolToBit(cmd.Aimed)*aimed |
		boolToBit(cmd.Aimed && cmd.Aim != previous.Aim)*aimChanged
	serializeByte(s, &header)
	if header&aimChanged != 0 {
		previous.Aim = cmd.Aim
		serializeByte(s, &previous.Aim)
	}
	if header&fire != 0 {
		toSubticks := func(t time.Duration) time.Duration {
			return (t*subticksPerTick + game.TickInterval/2) / game.TickInterval
		}
		subticks := toSubticks(cmd.RenderTime)
		serializeDelta(s, &subticks, toSubticks(previous.RenderTime))
		previous.RenderTime = subticks * game.TickInterval / subticksPerTick
	}
	if !s.reading {
		return
	}
	cmd.Move = game.Direction(header % fire)
	cmd.Fire, cmd.Dash, cmd.Aimed = header&fire != 0, header&dash != 0, header&aimed != 0
	s.checkRange("move direction", int64(cmd.Move), 0, int64(game.NorthEast))
	if cmd.Aimed {
		cmd.Aim = previous.Aim
	}
	if cmd.Fire {
		cmd.RenderTime = previous.RenderTime
	}
}
