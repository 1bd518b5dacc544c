package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

const (
	// MaxSpectators bounds a game's spectators.
	MaxSpectators = 16

	maxTokenSize = 64
)

// ErrKicked refuses a client that was kicked.
var ErrKicked = errors.New("the host removed you from this game")

// A ClientConn is the server's state for one player or spectator.
type ClientConn struct {
	protocol.Hello           // with Name sanitized and made unique
	Slot           game.Slot // unless Spectator
	RequestedName  string    // Name before it was made unique

	conn netcode.Conn
	receiveState
	inputs        InputBuffer
	lagFilter     netcode.LagFilter
	options       protocol.ClientOptions
	sendScheduler sendScheduler
	snapshotSeq   uint8
	chatLimiter   *rate.Limiter

	record             *sessionRecord
	sideRequest        *protocol.Side // not yet applied
	nextSideChangeTick game.Tick
}

// Conn is the connection that was given to AddClient.
func (c *ClientConn) Conn() netcode.Conn { return c.conn }

// BufferedInputCount is the length of the client's input buffer.
func (c *ClientConn) BufferedInputCount() int { return c.inputs.Len() }

// IdleTime is how long the server has run since the client's last packet.
func (c *ClientConn) IdleTime() time.Duration { return game.TimeOf(c.idleTicks) }

func (c *ClientConn) hasToken(token string) bool { return token != "" && c.Token == token }

// Clients lists every client in joining order. The slice is valid until the server next changes.
func (s *Server) Clients() []*ClientConn { return s.clients }

// CountClients returns how many clients match filter.
func (s *Server) CountClients(filter func(*ClientConn) bool) (count int) {
	for _, client := range s.clients {
		if filter(client) {
			count++
		}
	}
	return count
}

// PlayerCount is the number of clients that are not spectators, bots included.
func (s *Server) PlayerCount() int {
	return s.CountClients(func(c *ClientConn) bool { return !c.Spectator })
}

// ReservedSlotCount is PlayerCount without the bots that a joining player would replace.
func (s *Server) ReservedSlotCount() int {
	return s.CountClients(func(c *ClientConn) bool { return !c.Spectator && !c.Replaceable })
}

// MaxPlayers bounds PlayerCount.
func (s *Server) MaxPlayers() int { return s.config.MaxPlayers }

// CheckAdmission returns the reason that AddClient would refuse hello now, or nil.
func (s *Server) CheckAdmission(hello protocol.Hello) error {
	occupiedCount := s.CountClients(func(c *ClientConn) bool {
		wouldBeReplaced := c.hasToken(hello.Token) || c.Replaceable && !hello.Replaceable
		return c.Spectator == hello.Spectator && !wouldBeReplaced
	})
	record := s.findRecordByToken(hello.Token)
	switch {
	case len(hello.Token) > maxTokenSize:
		return fmt.Errorf("%w: token of %d bytes, expected at most %d",
			protocol.ErrMalformed, len(hello.Token), maxTokenSize)
	case hello.Team > game.Blue:
		return fmt.Errorf("%w: team %d, expected at most %d", protocol.ErrMalformed, hello.Team, game.Blue)
	case record != nil && record.kicked:
		return ErrKicked
	case hello.Spectator && occupiedCount >= MaxSpectators:
		return fmt.Errorf("the game is full of spectators (%d); try again when one leaves", MaxSpectators)
	case !hello.Spectator && occupiedCount >= s.config.MaxPlayers:
		return fmt.Errorf("the game is full (%d of %[1]d); try again when someone leaves, or join with --watch",
			s.config.MaxPlayers)
	}
	return nil
}

// AddClient adds a player or spectator. If it refuses, it sends the reason and closes conn.
func (s *Server) AddClient(conn netcode.Conn, hello protocol.Hello) (*ClientConn, error) {
	if err := s.CheckAdmission(hello); err != nil {
		sendEvent(conn, protocol.Event{Disconnect: &protocol.Disconnect{Reason: err.Error(), IsError: true}}, s.now)
		conn.Close()
		return nil, err
	}
	s.removeReplacedClients(hello)
	client := &ClientConn{
		Hello:         hello,
		RequestedName: protocol.SanitizeText(hello.Name, protocol.MaxNameWidth),
		conn:          conn,
		inputs:        s.config.NewInputBuffer(),
		sendScheduler: newSendScheduler(len(s.clients)),
		chatLimiter:   rate.NewLimiter(chatLinesPerSecond, chatBurst),
	}
	client.Name = s.makeUniqueName(client.RequestedName)
	client.takeChatTokens(s.now, chatBurst-1) // or reconnecting would refill the bucket
	s.attachRecord(client)
	if !client.Spectator {
		s.addPlayer(client)
	}
	s.clients = append(s.clients, client)
	s.sendWelcome(client)
	if !client.Spectator {
		s.placePlayer(client)
	}
	s.config.Log.Info("joined", "name", client.Name, "watching", client.Spectator, "players", s.PlayerCount())
	s.scaleRoundToPlayerCount()
	return client, nil
}

// removeReplacedClients removes a reconnecting client's old connection, a bot whose name or slot is needed, and a
// silent client of the same name, whose program has most likely crashed and been restarted.
func (s *Server) removeReplacedClients(hello protocol.Hello) {
	if previous := s.findClient(func(c *ClientConn) bool { return c.hasToken(hello.Token) }); previous != nil {
		s.removeClient(previous, "reconnected")
	}
	name := protocol.SanitizeText(hello.Name, protocol.MaxNameWidth)
	namesake := s.findClient(func(c *ClientConn) bool { return strings.EqualFold(c.Name, name) })
	if namesake != nil && !hello.Replaceable && (namesake.Replaceable || namesake.IdleTime() >= crashIdleTime) {
		s.removeClient(namesake, "replaced")
	}
	if !hello.Spectator {
		s.freePlayerSlot()
	}
}

// addPlayer gives client a slot, which CheckAdmission and freePlayerSlot must have guaranteed.
func (s *Server) addPlayer(client *ClientConn) {
	client.Slot, _ = s.arena.AddPlayer()
	s.rosterChanges = append(s.rosterChanges, s.makeRosterEntry(client))
}

// placePlayer gives a new player their saved score and a team.
func (s *Server) placePlayer(client *ClientConn) {
	previousTeam := s.restoreScore(client)
	s.assignTeam(client, cmp.Or(client.record.requestedTeam, previousTeam))
}

func (s *Server) removePlayer(client *ClientConn) {
	player := &s.arena.Players[client.Slot]
	client.record.saved = savedScore{s.roundNumber, player.Score, player.Team}
	s.arena.RemovePlayer(client.Slot)
	entry := protocol.RosterEntry{Slot: client.Slot, Kicked: client.record.kicked, Spectator: client.Spectator}
	s.rosterChanges = append(s.rosterChanges, entry)
}

// freePlayerSlot removes a replaceable bot if the game is full.
func (s *Server) freePlayerSlot() {
	if s.PlayerCount() >= s.config.MaxPlayers {
		s.removeClient(s.findClient(func(c *ClientConn) bool { return c.Replaceable && !c.Spectator }), "replaced")
	}
}

func (s *Server) findClient(filter func(*ClientConn) bool) *ClientConn {
	if index := slices.IndexFunc(s.clients, filter); index >= 0 {
		return s.clients[index]
	}
	return nil
}

func (s *Server) makeUniqueName(requestedName string) string {
	base := cmp.Or(requestedName, "Player")
	name := base
	for n := 2; s.findClient(func(c *ClientConn) bool { return strings.EqualFold(c.Name, name) }) != nil; n++ {
		suffix := " " + strconv.Itoa(n)
		name = protocol.SanitizeText(base, protocol.MaxNameWidth-len(suffix)) + suffix
	}
	return name
}

func (s *Server) sendWelcome(client *ClientConn) {
	var roster []protocol.RosterEntry
	for _, other := range s.clients {
		if !other.Spectator {
			roster = append(roster, s.makeRosterEntry(other))
		}
	}
	welcome := protocol.Welcome{Name: client.Name, Slot: client.Slot, Spectator: client.Spectator, Tick: s.arena.Tick}
	s.SendEvent(client, protocol.Event{
		Welcome: &welcome, MapChange: &s.mapChange, Roster: roster, Standings: s.standings,
		Spectators: s.spectatorNames,
	})
}

func (s *Server) makeRosterEntry(client *ClientConn) protocol.RosterEntry {
	generation := s.arena.Players[client.Slot].Generation
	return protocol.RosterEntry{Slot: client.Slot, Generation: generation, Name: client.Name, Bot: client.Bot}
}

func (s *Server) broadcastRosterChanges() {
	if len(s.rosterChanges) > 0 {
		s.Broadcast(protocol.Event{Roster: s.rosterChanges})
		s.rosterChanges = s.rosterChanges[:0]
	}
}

// Kick removes the client called name and refuses its automatic reconnects. It reports whether there was one.
func (s *Server) Kick(name string) bool {
	client := s.findClient(func(c *ClientConn) bool { return c.Name == name })
	if client == nil {
		return false
	}
	client.record.kicked = true
	s.disconnect(client, protocol.Disconnect{Reason: ErrKicked.Error(), IsError: true})
	return true
}

// Close disconnects every client.
func (s *Server) Close() {
	for len(s.clients) > 0 {
		s.disconnect(s.clients[0], protocol.Disconnect{Reason: "the host ended the game"})
	}
}

func (s *Server) disconnect(client *ClientConn, message protocol.Disconnect) {
	s.SendEvent(client, protocol.Event{Disconnect: &message})
	s.removeClient(client, message.Reason)
}

func (s *Server) removeClient(client *ClientConn, reason string) {
	client.conn.Close()
	s.clients = slices.DeleteFunc(s.clients, func(c *ClientConn) bool { return c == client })
	if !client.Spectator {
		s.removePlayer(client)
	}
	client.record.client = nil
	s.config.Log.Info("left", "name", client.Name, "why", reason, "players", s.PlayerCount())
}
