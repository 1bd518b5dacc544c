package classroom

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"lagarena/game/match"
)

const (
	// staleTimeout is the idle time after which a connection is assumed to belong to a crashed program.
	staleTimeout  = 1500 * time.Millisecond
	maxRosterSize = 256
)

// A rosterEntry is one student. It persists across reconnects and restarts of their program.
type rosterEntry struct {
	name, requestedName, token string
	bot                        bool
	client                     *match.ClientConn // nil while disconnected
	group                      Group

	ackedRevision revision
	answer        int
	played        bool    // in this half
	result        *Result // of this half
}

// A roster lists every student who has joined the class.
type roster struct {
	entries      []*rosterEntry
	random       *rand.Rand
	pendingSince map[*match.ClientConn]time.Duration // for clients not yet matched to an entry
}

// isStudent excludes spectators, and the server's own bots, which have no token.
func isStudent(client *match.ClientConn) bool { return !client.Spectator && client.Token != "" }

func (r *roster) findEntry(predicate func(*rosterEntry) bool) *rosterEntry {
	if i := slices.IndexFunc(r.entries, predicate); i >= 0 {
		return r.entries[i]
	}
	return nil
}

func (r *roster) findByClient(client *match.ClientConn) *rosterEntry {
	return r.findEntry(func(e *rosterEntry) bool { return e.client == client })
}

// countConnected counts the connected students that satisfy predicate.
func (r *roster) countConnected(predicate func(*rosterEntry) bool) (count int) {
	for _, e := range r.entries {
		if e.client != nil && predicate(e) {
			count++
		}
	}
	return count
}

func isAny(*rosterEntry) bool     { return true }
func isHuman(e *rosterEntry) bool { return !e.bot }

// syncClients matches the entries to the server's current clients.
func (r *roster) syncClients(clients []*match.ClientConn, now time.Duration) {
	for _, e := range r.entries {
		if !slices.Contains(clients, e.client) {
			e.client = nil
		}
	}
	previous := r.pendingSince
	r.pendingSince = map[*match.ClientConn]time.Duration{}
	for _, client := range clients {
		if !isStudent(client) || client.IdleTime() >= staleTimeout || r.findByClient(client) != nil {
			continue
		}
		since := cmp.Or(previous[client], now)
		if e := r.identifyClient(client, now-since); e != nil {
			e.client, e.token, e.ackedRevision = client, client.Token, 0
		} else {
			r.pendingSince[client] = since
		}
	}
}

// identifyClient finds or adds client's entry. A restarted program has a new token, so it is matched by name.
// But two students may share a name, and the server may still hold a crashed program's connection. So it returns
// nil until each connection with that name has sent a packet or become stale.
func (r *roster) identifyClient(client *match.ClientConn, pendingFor time.Duration) *rosterEntry {
	hasSameName := func(e *rosterEntry) bool {
		return e.bot == client.Bot && strings.EqualFold(e.requestedName, client.RequestedName)
	}
	known := cmp.Or(
		r.findEntry(func(e *rosterEntry) bool { return e.token == client.Token }),
		r.findEntry(func(e *rosterEntry) bool { return hasSameName(e) && e.client == nil && e.name == client.Name }),
		r.findEntry(func(e *rosterEntry) bool {
			return hasSameName(e) && (e.client == nil || e.client.IdleTime() >= staleTimeout)
		}),
	)
	mayBeStale := func(e *rosterEntry) bool { return hasSameName(e) && e.client.IdleTime() > pendingFor }
	if known != nil || r.countConnected(mayBeStale) > 0 {
		return known
	}
	return r.addEntry(client)
}

func (r *roster) addEntry(client *match.ClientConn) *rosterEntry {
	if len(r.entries) == maxRosterSize { // a game holds far fewer, so some entry is disconnected
		oldest := r.findEntry(func(e *rosterEntry) bool { return e.client == nil })
		r.entries = slices.DeleteFunc(r.entries, func(e *rosterEntry) bool { return e == oldest })
	}
	added := &rosterEntry{name: client.Name, requestedName: client.RequestedName, bot: client.Bot}
	added.group = r.findSmallerGroup(client.Bot)
	for number := 2; r.findEntry(func(e *rosterEntry) bool { return e.name == added.name }) != nil; number++ {
		added.name = fmt.Sprint(client.Name, " ", number)
	}
	r.entries = append(r.entries, added)
	return added
}

// findSmallerGroup balances humans against humans and bots against bots, because the reveal never mixes the two.
func (r *roster) findSmallerGroup(bot bool) Group {
	countExcessInA := func(predicate func(*rosterEntry) bool) int {
		inA := r.countConnected(func(e *rosterEntry) bool { return predicate(e) && e.group == A })
		return 2*inA - r.countConnected(predicate)
	}
	excess := cmp.Or(countExcessInA(func(e *rosterEntry) bool { return e.bot == bot }), countExcessInA(isAny))
	if excess < 0 || excess == 0 && r.random.IntN(2) == 0 {
		return A
	}
	return B
}

// assignGroups assigns new random groups by alternation: first the humans, so that they are balanced whatever
// the bots, then the bots, then the disconnected.
func (r *roster) assignGroups() {
	priority := func(e *rosterEntry) int {
		switch {
		case e.client == nil:
			return 2
		case e.bot:
			return 1
		}
		return 0
	}
	shuffled, first := slices.Clone(r.entries), r.random.IntN(2)
	r.random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	slices.SortStableFunc(shuffled, func(a, b *rosterEntry) int { return priority(a) - priority(b) })
	for i, e := range shuffled {
		e.group = A + Group((first+i)%2)
	}
}

func (r *roster) tallyAnswers() (t Tally) {
	for _, e := range r.entries {
		t.add(e.answer)
	}
	return t
}
