package discovery

import (
	"slices"
	"sync"
	"time"
)

const (
	maxInstances = 128
	// entryTimeout tolerates three consecutive lost queries.
	entryTimeout = 4*queryInterval + queryInterval/2
)

// A list holds the instances that responded recently, in the order of their first response.
type list struct {
	mu      sync.Mutex
	entries []entry
	changes chan time.Time // capacity 1
}

type entry struct {
	instance   Instance
	rank       int
	receivedAt time.Time // at instance.Address
}

func (l *list) listInstances(now time.Time) []Instance {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expire(now)
	instances := make([]Instance, len(l.entries))
	for i, e := range l.entries {
		instances[i] = e.instance
	}
	return instances
}

// addInstances stores the instances of one response, which has an element for each address of a server.
func (l *list) addInstances(instances []Instance, localAddresses []Address, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expire(now)
	for _, instance := range instances {
		rank, ok := rankAddress(instance.Address.Addr(), localAddresses)
		if ok && instance.Address.Port() != 0 {
			l.storeEntry(entry{instance, rank, now})
		}
	}
}

func (l *list) storeEntry(update entry) {
	now := update.receivedAt
	i := slices.IndexFunc(l.entries, func(e entry) bool { return e.instance.ID == update.instance.ID })
	if i < 0 { // a restarted server keeps its index
		i = slices.IndexFunc(l.entries, func(e entry) bool { return e.instance.Address == update.instance.Address })
	}
	switch {
	case i >= 0 && update.supersedes(l.entries[i]):
		if !update.instance.equal(l.entries[i].instance) {
			l.signalChange(now)
		}
		l.entries[i] = update
	case i < 0 && len(l.entries) < maxInstances:
		l.entries = append(l.entries, update)
		l.signalChange(now)
	}
}

// supersedes keeps an instance at its best-ranked address for as long as it responds there.
func (e entry) supersedes(old entry) bool {
	return e.instance.Address == old.instance.Address || e.rank < old.rank ||
		e.receivedAt.Sub(old.receivedAt) > entryTimeout/2
}

func (l *list) removeInstances(ids []string, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.removeEntries(now, func(e entry) bool { return slices.Contains(ids, e.instance.ID) })
}

func (l *list) expire(now time.Time) {
	l.removeEntries(now, func(e entry) bool { return now.Sub(e.receivedAt) > entryTimeout })
}

func (l *list) removeEntries(now time.Time, matches func(entry) bool) {
	before := len(l.entries)
	l.entries = slices.DeleteFunc(l.entries, matches)
	if len(l.entries) < before {
		l.signalChange(now)
	}
}

func (l *list) signalChange(now time.Time) {
	select {
	case l.changes <- now:
	default: // a signal is already pending
	}
}
