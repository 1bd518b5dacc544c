package match

import (
	"cmp"
	"slices"
	"strings"

	"lagarena/game"
	"lagarena/game/protocol"
)

const maxRecordCount = 256

// A sessionRecord is what the server keeps of one run of a client's program, across its reconnects and all rounds.
type sessionRecord struct {
	token, name, requestedName string
	bot                        bool
	client                     *ClientConn // nil while disconnected
	quit, kicked               bool        // why it is disconnected, unless that is a lost link

	joinTick, lastPacketTick game.Tick
	requestedTeam            game.Team
	saved                    savedScore
	totals                   protocol.Totals
	streak                   uint16
}

// A savedScore is the score and team with which a player left their slot. It is valid only in that round.
type savedScore struct {
	roundNumber int
	score       game.Score
	team        game.Team
}

func (r *sessionRecord) isNamesake(other *sessionRecord) bool {
	return r.bot == other.bot && strings.EqualFold(r.requestedName, other.requestedName)
}

func (s *Server) findRecord(filter func(*sessionRecord) bool) *sessionRecord {
	if index := slices.IndexFunc(s.records, filter); index >= 0 {
		return s.records[index]
	}
	return nil
}

func (s *Server) findRecordByToken(token string) *sessionRecord {
	return s.findRecord(func(r *sessionRecord) bool { return token != "" && r.token == token })
}

// attachRecord gives a joining client the record of its token, or a new one.
func (s *Server) attachRecord(client *ClientConn) {
	record := s.findRecordByToken(client.Token)
	if record == nil {
		s.evictRecord()
		record = &sessionRecord{joinTick: s.arena.Tick, lastPacketTick: s.arena.Tick, requestedTeam: client.Team}
		s.records = append(s.records, record)
	}
	record.token, record.name, record.requestedName = client.Token, client.Name, client.RequestedName
	record.bot, record.quit = client.Bot, false
	record.client, client.record = client, record
}

// evictRecord makes room for one record, by dropping the disconnected client's that has the worst totals. It keeps
// kicks, and points that can still be restored in this round, for as long as it can.
func (s *Server) evictRecord() {
	if len(s.records) < maxRecordCount {
		return
	}
	priority := func(r *sessionRecord) int {
		switch {
		case r.client != nil:
			return 3
		case r.kicked:
			return 2
		case s.hasSavedScore(r) && r.saved.score.Kills+r.saved.score.Captures > 0:
			return 1
		}
		return 0
	}
	worst := slices.MinFunc(s.records, func(a, b *sessionRecord) int {
		return cmp.Or(priority(a)-priority(b), CompareTotals(b.totals, a.totals))
	})
	s.records = slices.DeleteFunc(s.records, func(r *sessionRecord) bool { return r == worst })
}

func (s *Server) hasSavedScore(record *sessionRecord) bool {
	return record.token != "" && record.saved.roundNumber == s.roundNumber
}

// restoreScore gives client its saved score, and returns its previous team, or NoTeam if nothing was saved.
//
// A player who quit rejoins with a new token, and is found by name. One who lost their link reconnects with the same
// token, so another player of that name must not receive their score.
func (s *Server) restoreScore(client *ClientConn) game.Team {
	source := client.record
	if !s.hasSavedScore(source) && !client.Bot && client.RequestedName != "" {
		source = s.findRecord(func(r *sessionRecord) bool {
			return s.hasSavedScore(r) && r.quit && r.isNamesake(client.record)
		})
	}
	if source == nil || !s.hasSavedScore(source) {
		return game.NoTeam
	}
	saved := source.saved
	source.saved = savedScore{}
	s.arena.Players[client.Slot].Score = saved.score
	return saved.team
}
