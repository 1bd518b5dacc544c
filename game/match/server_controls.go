package match

import (
	"cmp"

	"lagarena/game"
	"lagarena/game/protocol"
)

// The host's controls. None of them disconnects a client.

// Reconfigure replaces the server's RoundConfig. Another mode, or a rotation without the current map, starts a
// new round. Otherwise the limits apply to the round in progress, and a new round time restarts its timer.
func (s *Server) Reconfigure(config RoundConfig) {
	config.Mode = cmp.Or(config.Mode, game.FreeForAll)
	previous := s.config.RoundConfig
	s.config.RoundConfig = config
	switch {
	case !config.allowsMap(s.arena.Map):
		s.StartRound(config.NextMap(nil, s.PlayerCount()), s.newRules())
	case config.Mode != previous.Mode:
		s.StartRound(s.arena.Map, s.newRules())
	default:
		rules := s.newRules()
		if config.ScoreLimit != previous.ScoreLimit {
			s.arena.Rules.ScoreLimit = rules.ScoreLimit
		}
		if config.RoundTime != previous.RoundTime {
			s.setTimeLimit(rules.TimeLimit)
		}
		s.broadcastRules()
	}
}

func (s *Server) setTimeLimit(limit game.Tick) {
	if s.IsPaused() { // resuming shifts PhaseEndTick, so it must happen first
		s.arena.SetPaused(false)
		defer s.arena.SetPaused(true)
	}
	s.arena.Rules.TimeLimit = limit
	switch {
	case s.arena.Phase != game.Playing: // PhaseEndTick is the end of the intermission
	case limit == 0:
		s.arena.PhaseEndTick = 0
	default:
		s.arena.PhaseEndTick = s.arena.Tick + limit
	}
}

// RestartRound starts a new round on the current map.
func (s *Server) RestartRound() {
	s.StartRound(s.arena.Map, s.newRules())
	s.Announce("The host restarted the round.")
}

// SkipMap starts a new round on the next map. It does nothing, and returns false, if the rotation has no other.
func (s *Server) SkipMap() bool {
	next := s.config.NextMap(s.arena.Map, s.PlayerCount())
	if next == s.arena.Map {
		return false
	}
	s.StartRound(next, s.newRules())
	s.Announce("The host skipped to " + next.Name + ".")
	return true
}

// IsPaused reports whether play and the round timer are stopped.
func (s *Server) IsPaused() bool { return s.arena.Phase == game.Paused }

// TogglePause pauses or resumes the round.
func (s *Server) TogglePause() {
	s.arena.SetPaused(!s.IsPaused())
	if s.IsPaused() {
		s.Announce("The host paused the game.")
	} else {
		s.Announce("The host resumed the game.")
	}
}

// Announce adds text to the feed of every client.
func (s *Server) Announce(text string) { s.Broadcast(protocol.Event{Notice: text}) }
