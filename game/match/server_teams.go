package match

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game"
)

// humanMoveDelayTicks is how long the teams stay uneven before a human is moved. In that time a bot may be added, or a
// client may reconnect, which makes the move unnecessary.
const humanMoveDelayTicks = 3 * game.TicksPerSecond

// A player who has sent nothing for maxIdleTime does not count for their team, although they have not yet timed out.
const maxIdleTime = 6 * time.Second

// assignTeam puts a joining client on the smaller team. If the sizes are equal it uses preferred, which may be NoTeam,
// and otherwise the team with fewer humans, because bots are removed as humans join.
func (s *Server) assignTeam(client *ClientConn, preferred game.Team) {
	if !s.arena.Rules.Mode.HasTeams() {
		return
	}
	isOther := func(c *ClientConn) bool { return c != client }
	isOtherHuman := func(c *ClientConn) bool { return c != client && !c.Bot }
	smallerBySize, _ := s.findSmallerTeam(isOther)
	smallerByHumans, _ := s.findSmallerTeam(isOtherHuman)
	team := cmp.Or(smallerBySize, preferred, smallerByHumans, game.Red)
	s.arena.SwitchTeam(client.Slot, team)
	if client.record.requestedTeam != game.NoTeam {
		s.answerTeamRequest(client)
	} else if preferred == team.Opponent() {
		s.sendTeamNotice(client, team)
	}
}

// balanceTeams moves players until the team sizes differ by at most one. Step calls it once.
func (s *Server) balanceTeams() {
	s.unevenTicks++
	for {
		smaller, difference := s.findSmallerTeam(func(*ClientConn) bool { return true })
		if difference <= 1 {
			s.unevenTicks = 0
			return
		}
		client := s.selectPlayerToMove(smaller.Opponent())
		if !client.Bot && s.unevenTicks < humanMoveDelayTicks {
			return
		}
		s.arena.SwitchTeam(client.Slot, smaller)
		s.sendTeamNotice(client, smaller)
		s.config.Log.Info("moved", "name", client.Name, "team", smaller)
	}
}

// findSmallerTeam compares the teams by their players that pass filter. It returns NoTeam if the counts are equal.
func (s *Server) findSmallerTeam(filter func(*ClientConn) bool) (smaller game.Team, difference int) {
	red := s.CountClients(func(c *ClientConn) bool { return s.isOnTeam(c, game.Red) && filter(c) })
	blue := s.CountClients(func(c *ClientConn) bool { return s.isOnTeam(c, game.Blue) && filter(c) })
	switch {
	case red < blue:
		return game.Red, blue - red
	case blue < red:
		return game.Blue, red - blue
	}
	return game.NoTeam, 0
}

// selectPlayerToMove returns the bot that joined team last or, if it has no bots, the human. A human who
// asked for team is moved only if all did.
func (s *Server) selectPlayerToMove(team game.Team) (selected *ClientConn) {
	for _, client := range slices.Backward(s.clients) {
		if !s.isOnTeam(client, team) {
			continue
		}
		if client.Bot {
			return client
		}
		if selected == nil || selected.record.requestedTeam == team && client.record.requestedTeam != team {
			selected = client
		}
	}
	return selected
}

func (s *Server) isOnTeam(client *ClientConn, team game.Team) bool {
	return !client.Spectator && client.IdleTime() < maxIdleTime && s.arena.Players[client.Slot].Team == team
}

func (s *Server) sendTeamNotice(client *ClientConn, team game.Team) {
	s.sendNotice(client, "The teams were uneven: you are now on "+team.String()+".")
}
