package recording

import (
	"fmt"

	"lagarena/game"
	"lagarena/game/protocol"
)

const (
	// chunkTicks is 1.5 s. A crash loses the chunk in progress, and the one that is being written.
	chunkTicks = 90

	maxTracks        = 4096 // of each kind, in one chunk
	maxEvents        = 4096
	maxEventTextSize = 200 // columns
)

// A chunk holds consecutive ticks, and can be decoded without any other. Its ticks are numbered from 0.
type chunk struct {
	World   track    `json:"world"`
	Flags   []*track `json:"flags,omitempty"`
	Players []*track `json:"players,omitempty"`
	Shots   []*track `json:"shots,omitempty"`
	Events  []event  `json:"events,omitempty"`

	tickCount int
	marks     []Mark
}

// A track is one entity during Count ticks from Start.
type track struct {
	Start  int               `json:"start,omitzero"`
	Count  int               `json:"count"`
	Name   string            `json:"name,omitzero"`
	Fields map[string]series `json:"fields"` // a missing field is 0
}

func (t *track) contains(tick int) bool { return t != nil && t.Start <= tick && tick-t.Start < t.Count }

// A series is a piecewise linear integer: its first value, and then pairs of a tick count and a change per tick.
// After the last pair it is constant. So 5 7 9 11 11 11 is [5, 3, 2].
type series []int64

func (s series) valueAt(tick int) int64 {
	if len(s) == 0 {
		return 0
	}
	value, remaining := s[0], int64(tick)
	for i := 1; i+1 < len(s) && remaining > 0; i += 2 {
		count := max(1, min(s[i], remaining))
		value += count * s[i+1]
		remaining -= count
	}
	return value
}

// A seriesBuilder encodes a series from one value for each tick.
type seriesBuilder struct {
	runs series
	last int64
}

func (b *seriesBuilder) add(value int64) {
	change, end := value-b.last, len(b.runs)
	switch {
	case end == 0:
		b.runs = append(b.runs, value)
	case end > 1 && b.runs[end-1] == change:
		b.runs[end-2]++
	default:
		b.runs = append(b.runs, 1, change)
	}
	b.last = value
}

// finish returns the series, or nil if it is always 0.
func (b *seriesBuilder) finish() series {
	runs := b.runs
	if len(runs) > 1 && runs[len(runs)-1] == 0 {
		runs = runs[:len(runs)-2]
	}
	if len(runs) == 1 && runs[0] == 0 {
		return nil
	}
	return runs
}

// The event kinds. A reader skips any other.
const (
	eventKill   = "kill"
	eventFlag   = "flag"
	eventChat   = "chat"
	eventNotice = "notice"
)

type event struct {
	Tick int    `json:"tick"`
	Kind string `json:"kind"`
	From string `json:"from,omitzero"`
	Text string `json:"text,omitzero"`

	Team   uint8 `json:"team,omitzero"`
	Event  uint8 `json:"event,omitzero"`
	Player uint8 `json:"player,omitzero"`

	Killer uint8 `json:"killer,omitzero"`
	Victim uint8 `json:"victim,omitzero"`
	Weapon uint8 `json:"weapon,omitzero"`
	// The durations are in milliseconds.
	ViewDelay          uint16 `json:"view_delay,omitzero"`
	Rewind             uint16 `json:"rewind,omitzero"`
	SnapshotAge        uint16 `json:"snapshot_age,omitzero"`        // of the victim
	InterpolationDelay uint16 `json:"interpolation_delay,omitzero"` // of the victim
}

// validate bounds the work of playing c, and sanitizes its text.
func (c *chunk) validate() error {
	trackCount := max(len(c.Flags), len(c.Players), len(c.Shots))
	if trackCount > maxTracks || len(c.Events) > maxEvents {
		return fmt.Errorf("%d tracks and %d events, expected at most %d and %d",
			trackCount, len(c.Events), maxTracks, maxEvents)
	}
	for _, player := range c.Players {
		if player != nil {
			player.Name = protocol.SanitizeText(player.Name, protocol.MaxNameWidth)
		}
	}
	for i := range c.Events {
		e := &c.Events[i]
		if slot := max(e.Killer, e.Victim, e.Player); slot >= game.MaxPlayers {
			return fmt.Errorf("player slot %d, expected less than %d", slot, game.MaxPlayers)
		}
		e.From = protocol.SanitizeText(e.From, protocol.MaxNameWidth)
		e.Text = protocol.SanitizeText(e.Text, maxEventTextSize)
	}
	return nil
}
