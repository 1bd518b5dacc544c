package match

import (
	"cmp"
	"log/slog"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// A ServerConfig configures a Server. The zero config is free-for-all rounds on the built-in maps.
type ServerConfig struct {
	RoundConfig
	Rules          *game.Rules // replaces the rules of RoundConfig
	FixedRoles     bool        // a client cannot switch between playing and spectating
	MaxPlayers     int
	NewInputBuffer func() InputBuffer // nil for a netcode.JitterBuffer
	LagCompensator LagCompensator     // nil to sample the history in place
	Log            *slog.Logger

	// OnExtension, if set, is called with each extension event from a client. It must not remove a client.
	OnExtension func(*ClientConn, protocol.Extension)
}

// A Server is the authoritative side of a match.
type Server struct {
	// OnInput, if set, is called with each input just before it is applied.
	OnInput func(*ClientConn, protocol.Command, game.ShotLag)
	// OnTick, if set, is called at the end of each tick. One Step may run several.
	OnTick func()
	// OnBroadcast, if set, is called with each event that goes to every client.
	OnBroadcast func(protocol.Event)

	config      ServerConfig
	now         time.Duration
	arena       game.Arena
	history     *netcode.History[game.World] // for delta baselines and lag compensation
	encoder     protocol.SnapshotEncoder
	mapChange   protocol.MapChange // the last one broadcast
	roundNumber int

	clients       []*ClientConn
	rosterChanges []protocol.RosterEntry // not yet broadcast
	unevenTicks   int                    // consecutive calls of Step with team sizes that differ by more than one

	records            []*sessionRecord    // in joining order
	standings          *protocol.Standings // the last ones broadcast, or nil
	finishedRoundCount int
	spectatorNames     []string // the last ones broadcast
}

// NewServer starts a round. The server's tick is a function of now alone.
func NewServer(config ServerConfig, now time.Duration) *Server {
	config.Mode = cmp.Or(config.Mode, game.FreeForAll)
	config.MaxPlayers = cmp.Or(config.MaxPlayers, game.MaxPlayers)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.NewInputBuffer == nil {
		config.NewInputBuffer = func() InputBuffer { return netcode.NewJitterBuffer[protocol.Command](game.TickRate) }
	}
	s := &Server{config: config, now: now, history: game.NewHistory[game.World]()}
	s.arena.Tick = game.TickAt(now)
	s.startNextRound()
	return s
}

// Arena is the authoritative state. The lab and the tests change it between steps.
func (s *Server) Arena() *game.Arena { return &s.arena }

// NextDeadline is when Step next has work.
func (s *Server) NextDeadline() time.Duration { return game.TimeOf(s.arena.Tick + 1) }

// Step runs the ticks that are due, and reports whether there were any.
func (s *Server) Step(now time.Duration) bool {
	dueTick := game.TickAt(now)
	if dueTick <= s.arena.Tick {
		return false
	}
	s.now = now
	s.receiveMessages()
	s.applySideRequests()
	s.balanceTeams()
	s.grantTeamRequests(false)
	// After a long suspension, the missed ticks are skipped instead of simulated at once.
	firstTick := max(s.arena.Tick+1, dueTick-game.TickRate.MaxCatchUpTicks())
	for tick := firstTick; tick <= dueTick; tick++ {
		s.runTick(tick)
	}
	s.broadcastRosterChanges()
	s.broadcastSpectators()
	for _, client := range s.clients {
		s.sendSnapshot(client)
	}
	return true
}

func (s *Server) runTick(tick game.Tick) {
	s.arena.Tick = tick
	for _, client := range s.clients {
		for _, command := range client.inputs.PopInputs(tick, s.now) {
			if client.Spectator {
				continue // buffered before it left its slot
			}
			lag := client.measureLag(tick, command)
			if s.OnInput != nil {
				s.OnInput(client, command, lag)
			}
			s.arena.ApplyInput(client.Slot, command.Input, game.ShotID(command.Seq), lag)
		}
	}
	s.advanceArena()
	if s.arena.RoundFinished() {
		s.startNextRound()
	}
	s.history.Record(tick).CopyFrom(&s.arena.World)
	if s.OnTick != nil {
		s.OnTick()
	}
}

func (s *Server) sendSnapshot(client *ClientConn) {
	if !client.hasPacket || !client.sendScheduler.advance(client.snapshotRate) {
		return
	}
	client.snapshotSeq++
	holdTime := s.now - client.lastArrivalTime
	header := protocol.SnapshotHeader{
		Epoch:        s.mapChange.Epoch,
		Seq:          client.snapshotSeq,
		Ack:          client.inputs.Ack(),
		Echo:         protocol.TimestampOf(client.lastSendTime.Time() + holdTime),
		BufferStatus: client.inputs.Status(),
	}
	if !client.Spectator {
		header.PrivateState = s.arena.Players[client.Slot].PrivateState
	}
	var baseline *game.World
	if s.arena.Tick-client.baselineTick < game.HistoryTicks {
		baseline = s.history.At(client.baselineTick)
	}
	for packet := range s.encoder.Packets(header, &s.arena.World, baseline) {
		client.conn.Send(netcode.Message{Data: packet, Reliable: client.sendsReliably, Time: s.now})
	}
}

// Broadcast sends event to every client.
func (s *Server) Broadcast(event protocol.Event) {
	if s.OnBroadcast != nil {
		s.OnBroadcast(event)
	}
	data := protocol.Marshal(event)
	for _, client := range s.clients {
		client.conn.Send(netcode.Message{Data: data, Reliable: true, Time: s.now})
	}
}

// SendEvent sends event to one client.
func (s *Server) SendEvent(client *ClientConn, event protocol.Event) {
	sendEvent(client.conn, event, s.now)
}

func sendEvent(conn netcode.Conn, event protocol.Event, now time.Duration) {
	conn.Send(netcode.Message{Data: protocol.Marshal(event), Reliable: true, Time: now})
}
