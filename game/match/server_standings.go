package match

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
)

// crashIdleTime is the idle time after which a connection may belong to a program that has crashed.
const crashIdleTime = time.Second

// advanceArena finishes the tick, and adds what happened in it to the players' totals.
func (s *Server) advanceArena() {
	var previousScores [game.MaxPlayers]game.Score
	for slot := range s.arena.Players {
		previousScores[slot] = s.arena.Players[slot].Score
	}
	wasPlaying := s.arena.Phase == game.Playing
	s.arena.Advance((*playerHistory)(s))
	roundEnded := wasPlaying && s.arena.Phase == game.RoundOver
	for _, client := range s.clients {
		if client.Spectator {
			continue
		}
		client.record.addScoreChange(previousScores[client.Slot], s.arena.Players[client.Slot].Score)
		if roundEnded && s.isWinner(client.Slot) {
			client.record.totals.Wins++
		}
	}
	if roundEnded {
		s.finishedRoundCount++
		s.publishStandings()
	}
}

func (r *sessionRecord) addScoreChange(before, after game.Score) {
	r.streak += after.Kills - before.Kills
	r.totals.Add(protocol.Totals{
		Kills:      after.Kills - before.Kills,
		Deaths:     after.Deaths - before.Deaths,
		Captures:   after.Captures - before.Captures,
		BestStreak: r.streak,
	})
	if after.Deaths != before.Deaths {
		r.streak = 0
	}
}

// isWinner reports whether the player in slot, or their team, has a higher score than every opponent.
func (s *Server) isWinner(slot game.Slot) bool {
	player := &s.arena.Players[slot]
	if player.Team != game.NoTeam {
		return s.arena.TeamScores[player.Team] > s.arena.TeamScores[player.Team.Opponent()]
	}
	for other := range s.arena.Players {
		if game.Slot(other) != slot && s.arena.Players[other].Kills >= player.Kills {
			return false
		}
	}
	return player.Kills > 0
}

// publishStandings broadcasts the standings, if they have changed.
func (s *Server) publishStandings() {
	rows := s.buildStandingRows()
	previous := cmp.Or(s.standings, new(protocol.Standings))
	if previous.RoundCount == s.finishedRoundCount && slices.Equal(previous.Rows, rows) {
		return
	}
	s.standings = &protocol.Standings{RoundCount: s.finishedRoundCount, Rows: rows}
	s.Broadcast(protocol.Event{Standings: s.standings})
}

// buildStandingRows has a row for each player who has any totals. A restarted program has a new token, so its
// record is joined to an earlier one of the same name, unless the two were active at the same time:
//
//	Ada   |---------|    |--------->     one row: Ada restarted her program
//	Ada        |------------------->     another row: a second Ada
func (s *Server) buildStandingRows() []protocol.StandingRow {
	var rows []protocol.StandingRow
	var newestRecords []*sessionRecord // of each row
	for _, record := range s.records {
		index := slices.IndexFunc(newestRecords, record.isRestartOf)
		if index < 0 {
			index = len(rows)
			rows = append(rows, protocol.StandingRow{})
			newestRecords = append(newestRecords, nil)
		}
		newestRecords[index] = record
		rows[index].Name, rows[index].Bot = record.name, record.bot
		rows[index].Add(record.totals)
	}
	rows = slices.DeleteFunc(rows, func(row protocol.StandingRow) bool { return row.Totals == protocol.Totals{} })
	slices.SortStableFunc(rows, func(a, b protocol.StandingRow) int { return CompareTotals(a.Totals, b.Totals) })
	return rows[:min(len(rows), protocol.MaxStandingsRows)]
}

func (r *sessionRecord) isRestartOf(earlier *sessionRecord) bool {
	hasEnded := earlier.client == nil || earlier.client.IdleTime() >= crashIdleTime
	return r.isNamesake(earlier) && hasEnded && earlier.lastPacketTick <= r.joinTick
}

// CompareTotals orders the standings, best first: by rounds won, then by kills, then by fewest deaths.
func CompareTotals(a, b protocol.Totals) int {
	return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths))
}
