package match

import "lagarena/game/protocol"

// applyStandings stores the standings and the spectators' names, if event has them, bounded and sanitized.
func (m *matchState) applyStandings(event protocol.Event) {
	if standings := event.Standings; standings != nil {
		standings.Rows = standings.Rows[:min(len(standings.Rows), protocol.MaxStandingsRows)]
		for i, row := range standings.Rows {
			standings.Rows[i].Name = protocol.SanitizeText(row.Name, protocol.MaxNameWidth)
		}
		m.standings = *standings
	}
	if event.Spectators != nil {
		m.spectators = event.Spectators[:min(len(event.Spectators), MaxSpectators)]
		for i, name := range m.spectators {
			m.spectators[i] = protocol.SanitizeText(name, protocol.MaxNameWidth)
		}
	}
}
