package netcode

import (
	"fmt"
	"slices"
	"time"
)

// A Server is the authoritative side of a Game.
type Server[S Blendable[S], I any] struct {
	// Players is the authoritative state. Change it between steps for rules that clients cannot predict.
	Players map[PlayerID]S

	game    Game[S, I]
	clients []serverClient[I]
	lastID  PlayerID
	tick    Tick
}

type serverClient[I any] struct {
	id     PlayerID
	conn   Conn
	inputs InputBuffer[I]
}

// NewServer returns a server with no clients.
func NewServer[S Blendable[S], I any](game Game[S, I]) *Server[S, I] {
	return &Server[S, I]{Players: map[PlayerID]S{}, game: game}
}

// AddClient adds a player in spawnState. The player is removed when conn closes.
func (s *Server[S, I]) AddClient(conn Conn, spawnState S) PlayerID {
	s.lastID++
	s.clients = append(s.clients, serverClient[I]{s.lastID, conn, NewJitterBuffer[I](s.game.Rate)})
	s.Players[s.lastID] = spawnState
	return s.lastID
}

// Step runs the ticks that are due by now, and sends a snapshot. Call it at least once per tick.
// It fails only if a snapshot is too large to send.
func (s *Server[S, I]) Step(now time.Duration) error {
	dueTick := s.game.Rate.TickAt(now)
	if dueTick <= s.tick {
		return nil
	}
	s.removeClosedClients()
	for _, client := range s.clients {
		for batch, arrivalTime := range receiveAll(client.conn, s.game.Inputs, now) {
			client.inputs.PushInputs(batch, arrivalTime)
		}
		for tick := max(s.tick+1, dueTick-s.game.Rate.MaxCatchUpTicks()); tick <= dueTick; tick++ {
			for _, input := range client.inputs.PopInputs(tick, now) {
				s.Players[client.id] = s.game.Rules.Move(s.Players[client.id], input)
			}
		}
	}
	s.tick = dueTick
	for _, client := range s.clients {
		snapshot := Snapshot[S]{s.tick, client.id, client.inputs.Ack(), client.inputs.Status(), s.Players}
		if err := sendPacket(client.conn, s.game.Snapshots.Encode(snapshot), now); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server[S, I]) removeClosedClients() {
	s.clients = slices.DeleteFunc(s.clients, func(client serverClient[I]) bool {
		closed := client.conn.Closed()
		if closed {
			delete(s.Players, client.id)
		}
		return closed
	})
}

func sendPacket(conn Conn, data []byte, now time.Duration) error {
	if len(data) > MaxPacketSize {
		return fmt.Errorf("encoded packet is %d bytes, over the limit of %d", len(data), MaxPacketSize)
	}
	conn.Send(Message{Data: data, Time: now})
	return nil
}
