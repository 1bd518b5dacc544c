package match

import (
	"fmt"
	"slices"

	"lagarena/game"
	"lagarena/game/protocol"
)

// sideChangeTicks is the minimum time between a client's changes of side. It exceeds game.RespawnDelay, so that
// spectating is no way to respawn sooner.
const sideChangeTicks = 2 * game.TicksPerSecond

// applySideRequests runs after receiveMessages, because a new player may replace a bot and so change s.clients.
// A request that comes too soon after the last waits for its turn.
func (s *Server) applySideRequests() {
	isDue := func(c *ClientConn) bool { return c.sideRequest != nil && s.arena.Tick >= c.nextSideChangeTick }
	for client := s.findClient(isDue); client != nil; client = s.findClient(isDue) {
		side := *client.sideRequest
		client.sideRequest, client.nextSideChangeTick = nil, s.arena.Tick+sideChangeTicks
		s.changeSide(client, side)
	}
}

func (s *Server) changeSide(client *ClientConn, side protocol.Side) {
	if side.Team == game.Red || side.Team == game.Blue {
		client.record.requestedTeam = side.Team
	}
	hello := client.Hello
	hello.Spectator = side.Spectator
	switch {
	case side.Spectator == client.Spectator:
		s.answerTeamRequest(client)
	case s.config.FixedRoles:
		s.sendNotice(client, "In this game, leave and join again to switch between playing and watching.")
	case s.CheckAdmission(hello) != nil:
		s.sendNotice(client, "There is no room for you there; try again when someone leaves.")
	case side.Spectator:
		client.Spectator = true
		s.removePlayer(client)
		s.broadcastRosterChanges() // before the roster in the welcome, which only lists who is present
		s.sendWelcome(client)
	default:
		s.freePlayerSlot()
		client.Spectator = false
		s.addPlayer(client)
		s.sendWelcome(client)
		s.placePlayer(client)
		s.scaleRoundToPlayerCount()
	}
}

// answerTeamRequest moves client to its requested team, or tells it when that will happen.
func (s *Server) answerTeamRequest(client *ClientConn) {
	team := client.record.requestedTeam
	switch {
	case client.Spectator || team == game.NoTeam:
	case !s.arena.Rules.Mode.HasTeams():
		s.sendNotice(client, fmt.Sprintf("This round has no teams. You have asked for %s in the next that does.", team))
	case !s.moveToRequestedTeam(client, false):
		s.sendNotice(client, fmt.Sprintf("%s is full. You move when it has room, or someone there asks to swap.", team))
	}
}

// grantTeamRequests moves every player who is waiting for a team, if the balance now allows it.
func (s *Server) grantTeamRequests(isFirstAssignment bool) {
	for _, client := range s.clients {
		s.moveToRequestedTeam(client, isFirstAssignment)
	}
}

// moveToRequestedTeam moves client if its requested team is the smaller, or has someone to swap with: a player who
// asked for the other team, or else a bot. While the teams are first assigned, isFirstAssignment also allows a human
// with no request. It returns false if client still has to wait.
func (s *Server) moveToRequestedTeam(client *ClientConn, isFirstAssignment bool) bool {
	team := client.record.requestedTeam
	if team == game.NoTeam || !s.isOnTeam(client, team.Opponent()) {
		return true
	}
	smaller, _ := s.findSmallerTeam(func(*ClientConn) bool { return true })
	if smaller != team {
		partner := s.findSwapPartner(team, isFirstAssignment)
		if partner == nil {
			return false
		}
		s.switchTeam(partner, team.Opponent())
	}
	s.switchTeam(client, team)
	return true
}

func (s *Server) findSwapPartner(team game.Team, isFirstAssignment bool) *ClientConn {
	volunteer := s.findClient(func(c *ClientConn) bool {
		return s.isOnTeam(c, team) && c.record.requestedTeam == team.Opponent()
	})
	if volunteer != nil {
		return volunteer
	}
	return s.findClient(func(c *ClientConn) bool {
		return s.isOnTeam(c, team) && c.record.requestedTeam == game.NoTeam && (c.Bot || isFirstAssignment)
	})
}

func (s *Server) switchTeam(client *ClientConn, team game.Team) {
	s.arena.SwitchTeam(client.Slot, team)
	if !client.Bot {
		s.Announce(fmt.Sprintf("%s is now on %s.", client.Name, team))
	}
}

// broadcastSpectators sends the spectators' names, if they have changed.
func (s *Server) broadcastSpectators() {
	names := []string{}
	for _, client := range s.clients {
		if client.Spectator {
			names = append(names, client.Name)
		}
	}
	if !slices.Equal(names, s.spectatorNames) {
		s.spectatorNames = names
		s.Broadcast(protocol.Event{Spectators: names})
	}
}

func (s *Server) sendNotice(client *ClientConn, text string) {
	s.SendEvent(client, protocol.Event{Notice: text})
}
