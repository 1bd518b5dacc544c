package match

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// clientTimeoutTicks counts calls of Server.Step, not wall time, so suspending the server does not time out its
// clients.
const clientTimeoutTicks = 15 * game.TicksPerSecond

// receiveState is what the server has learned from a client's input packets.
type receiveState struct {
	packet          protocol.InputPacket // the last one, kept to reuse its memory
	hasPacket       bool
	idleTicks       game.Tick // calls of Server.Step since the last packet
	newestSeq       netcode.Seq
	baselineTick    game.Tick
	snapshotRate    int                // that the client asks for
	lastSendTime    protocol.Timestamp // on the client's clock
	lastArrivalTime time.Duration
	sendsReliably   bool // the pitfall "reliable"
}

func (s *Server) receiveMessages() {
	for _, client := range slices.Backward(s.clients) { // backward, because client may be removed
		wasClosed := client.conn.Closed()
		if removed := s.receiveFrom(client); removed {
			continue
		}
		client.idleTicks++
		if wasClosed || client.idleTicks > clientTimeoutTicks {
			s.removeClient(client, "connection lost")
		}
	}
}

func (s *Server) receiveFrom(client *ClientConn) (removed bool) {
	for message, ok := client.conn.Receive(s.now); ok; message, ok = client.conn.Receive(s.now) {
		if protocol.IsPacket(message.Data) || !message.Reliable {
			s.handleInputPacket(client, message)
			continue
		}
		event, err := protocol.Unmarshal[protocol.Event](message.Data)
		if err != nil {
			s.disconnect(client,
				protocol.Disconnect{Reason: "the host could not decode an event from this client", IsError: true})
			return true
		}
		if event.Disconnect != nil {
			client.record.quit = true
			s.removeClient(client, "quit")
			return true
		}
		s.handleEvent(client, event)
	}
	return false
}

func (s *Server) handleInputPacket(client *ClientConn, message netcode.Message) {
	// The packet's counters are 16 bits, so decoding starts from their expected values.
	packet := &client.packet
	packet.NewestSeq = client.newestSeq
	packet.SendTime = client.lastSendTime + protocol.TimestampOf(message.Time-client.lastArrivalTime)
	if packet.Decode(message.Data, s.arena.Tick) != nil {
		return
	}
	client.hasPacket, client.idleTicks, client.sendsReliably = true, 0, message.Reliable
	client.record.lastPacketTick = s.arena.Tick
	client.snapshotRate = int(packet.SnapshotRate)
	client.newestSeq = max(client.newestSeq, packet.NewestSeq)
	client.baselineTick = max(client.baselineTick, packet.Baseline)
	// Echoing the highest timestamp instead of the last would select the fastest packets, and understate the RTT.
	client.lastSendTime, client.lastArrivalTime = packet.SendTime, message.Time
	if client.Spectator || len(packet.Commands) == 0 {
		return
	}
	if packet.HasPing {
		s.arena.Players[client.Slot].Ping = packet.Ping
	}
	for i := range packet.Commands {
		packet.Commands[i].Baseline = packet.Baseline
	}
	client.inputs.PushInputs(netcode.InputBatch[protocol.Command]{
		Inputs: packet.Commands, NewestSeq: packet.NewestSeq, SendTime: packet.SendTime.Time(),
		Coalesced: packet.Coalesced,
	}, message.Time)
}

func (s *Server) handleEvent(client *ClientConn, event protocol.Event) {
	if event.Options != nil {
		client.options = *event.Options
	}
	if event.Extension != nil && s.config.OnExtension != nil {
		s.config.OnExtension(client, event.Extension)
	}
	if event.Chat != nil {
		s.relayChat(client, *event.Chat)
	}
	if event.ReconnectKey != "" {
		client.ReconnectKey = event.ReconnectKey
	}
	if event.Side != nil {
		client.sideRequest = event.Side
	}
}
