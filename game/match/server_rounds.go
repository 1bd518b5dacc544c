package match

import (
	"cmp"
	"slices"

	"lagarena/game"
	"lagarena/game/protocol"
)

func (s *Server) startNextRound() {
	s.StartRound(s.config.NextMap(s.arena.Map, s.PlayerCount()), s.newRules())
}

func (s *Server) newRules() game.Rules {
	if s.config.Rules != nil {
		return *s.config.Rules
	}
	return s.config.NewRules(s.ReservedSlotCount())
}

// RoundNumber counts the rounds that have started.
func (s *Server) RoundNumber() int { return s.roundNumber }

// StartRound starts a new round on m at once.
func (s *Server) StartRound(m *game.Map, rules game.Rules) {
	hadTeams := s.arena.Rules.Mode.HasTeams()
	s.arena.StartRound(m, rules)
	s.roundNumber++
	s.grantTeamRequests(!hadTeams)
	s.publishStandings() // of a round that was cut short
	s.broadcastMapChange()
	s.config.Log.Info("round", "map", m.Name, "mode", cmp.Or(rules.Mode, game.FreeForAll))
}

// scaleRoundToPlayerCount raises the score limit, and changes to a larger map, after players have joined.
func (s *Server) scaleRoundToPlayerCount() {
	previousRules := s.arena.Rules
	if s.config.Rules == nil && s.config.ScoreLimit == 0 && previousRules.ScoreLimit > 0 {
		// Not PlayerCount: the bot that a joining player replaces is removed only in a later Step.
		defaultRules := game.DefaultRules(previousRules.Mode, s.ReservedSlotCount())
		s.arena.Rules.ScoreLimit = max(previousRules.ScoreLimit, defaultRules.ScoreLimit)
	}
	// A map that a caller gave to StartRound is not in the rotation, and is never replaced.
	inRotation := len(s.config.Maps) == 0 && slices.Contains(game.BuiltinMaps(), s.arena.Map)
	if inRotation && s.PlayerCount() > 2*len(s.arena.Map.Spawns) {
		s.arena.ChangeMap(game.NextMap(previousRules.Mode, nil, s.PlayerCount()))
		s.broadcastMapChange()
	} else if s.arena.Rules != previousRules {
		s.broadcastRules()
	}
}

func (s *Server) broadcastRules() {
	s.mapChange.Rules = s.arena.Rules
	s.Broadcast(protocol.Event{Rules: &s.mapChange.Rules})
}

func (s *Server) broadcastMapChange() {
	m := s.arena.Map
	s.mapChange = protocol.MapChange{Epoch: s.mapChange.Epoch.Next(), Name: m.Name, Map: m.Text(), Rules: s.arena.Rules}
	s.Broadcast(protocol.Event{MapChange: &s.mapChange})
}
