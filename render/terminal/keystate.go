package terminal

import (
	"maps"
	"slices"
	"time"
)

// KeyMode selects the control scheme. The zero value is KeysAuto.
type KeyMode string

// The values of --keys.
const (
	KeysAuto KeyMode = "auto"
	KeysTap  KeyMode = "tap"
	KeysHold KeyMode = "hold"
)

const (
	// A release sooner than minPressDuration after its press is synthetic. The Windows console
	// before 1.22 sends one within 2 ms of every press, and a finger needs about 50 ms.
	minPressDuration = 20 * time.Millisecond
	// maxSyntheticReleases is above 1 because a stalled link delivers a real press and release together.
	maxSyntheticReleases = 3
	// maxRepeatDelay is the longest that a keyboard waits before it repeats a held key.
	maxRepeatDelay = time.Second
)

// keyState tracks which keys are down. From that it marks repeats, and decides whether the
// terminal's releases are usable: what a terminal advertises holds only until its keys contradict it.
type keyState struct {
	advertised     bool // the terminal answered that it sends kitty release events
	observed       bool // a real release has arrived
	usable         bool
	syntheticCount int // consecutive synthetic releases

	pressedAt   map[Key]time.Time
	lastKey     Key
	lastKeyTime time.Time
}

// process appends e, corrected, to events. A QueryReply precedes it if it changed s.usable.
func (s *keyState) process(events []Event, e Event, now time.Time) []Event {
	wasUsable := s.usable
	switch e.Kind {
	case QueryReply:
		if e.Releases && !s.advertised {
			s.advertised, s.usable = true, true
		}
		return append(events, Event{Kind: QueryReply, Releases: s.usable})
	case FocusLost:
		clear(s.pressedAt)
	case KeyDown, KeyRepeat:
		if s.recordPress(e, now) {
			e.Kind = KeyRepeat
		}
	case KeyUp:
		s.recordRelease(e.Key, now)
	}
	if s.usable != wasUsable {
		events = append(events, Event{Kind: QueryReply, Releases: s.usable})
	}
	if s.usable && !wasUsable {
		events = s.appendHeldKeys(events)
	}
	e.Releases = e.Releases && s.usable
	return append(events, e)
}

// recordPress reports whether e.Key was already down. VS Code and Windows do not mark repeats.
func (s *keyState) recordPress(e Event, now time.Time) (isRepeat bool) {
	if e.Key == 0 || e.Ctrl || e.Alt { // the release of a chord may be lost, or name another Key
		return false
	}
	_, isDown := s.pressedAt[e.Key]
	canBeRepeat := e.Key == s.lastKey && now.Sub(s.lastKeyTime) <= maxRepeatDelay
	s.lastKey, s.lastKeyTime = e.Key, now
	if s.advertised && !s.observed {
		missedRelease := isDown && e.Kind == KeyDown && !canBeRepeat
		if missedRelease || !e.Releases {
			s.usable = false
		}
		if !s.usable {
			clear(s.pressedAt)
			return false
		}
	}
	if e.Releases && !isDown {
		if s.pressedAt == nil {
			s.pressedAt = map[Key]time.Time{}
		}
		s.pressedAt[e.Key] = now
	}
	return e.Releases && isDown
}

func (s *keyState) recordRelease(key Key, now time.Time) {
	pressedAt, wasDown := s.pressedAt[key]
	delete(s.pressedAt, key)
	switch {
	case s.advertised || wasDown && now.Sub(pressedAt) >= minPressDuration:
		s.observed, s.usable, s.syntheticCount = true, true, 0
	case wasDown:
		s.syntheticCount++
		s.usable = s.usable && s.syntheticCount < maxSyntheticReleases
	}
}

// appendHeldKeys repeats the keys that are down, oldest first, so that they survive a change of scheme.
func (s *keyState) appendHeldKeys(events []Event) []Event {
	byPressTime := func(a, b Key) int { return s.pressedAt[a].Compare(s.pressedAt[b]) }
	for _, key := range slices.SortedFunc(maps.Keys(s.pressedAt), byPressTime) {
		events = append(events, Event{Kind: KeyRepeat, Key: key, Releases: true})
	}
	return events
}

// resolve returns the detected value of Releases, unless m overrides it.
func (m KeyMode) resolve(detected bool) bool { return m == KeysHold || detected && m != KeysTap }

// apply overrides the scheme of a key event or a QueryReply.
func (m KeyMode) apply(e Event) Event {
	switch e.Kind {
	case KeyDown, KeyRepeat, KeyUp, QueryReply:
		e.NeedsTimeout = m == KeysHold && !e.Releases
		e.Releases = m.resolve(e.Releases)
	}
	return e
}
