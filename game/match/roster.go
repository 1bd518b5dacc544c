package match

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"lagarena/game"
	"lagarena/game/protocol"
)

// A RosterEntry identifies the player in a slot.
type RosterEntry struct {
	protocol.RosterEntry
	Tag string // drawn in the arena: the name's initial, and a second character if that initial is shared
}

// A Roster has an entry for each slot. A View's roster is immutable: a change replaces it.
type Roster [game.MaxPlayers]RosterEntry

// Lookup returns the entry for the player in slot, or a placeholder if the snapshot that status came from
// arrived before the roster event.
func (r *Roster) Lookup(slot game.Slot, status game.Status) RosterEntry {
	if r[slot].Generation != status.Generation || !status.Present() {
		return RosterEntry{protocol.RosterEntry{Slot: slot, Name: "?"}, "?"}
	}
	return r[slot]
}

// findByName returns a player's entry. For a spectator it returns one with only the name.
func (r *Roster) findByName(name string) RosterEntry {
	for _, entry := range r {
		if entry.Generation != 0 && entry.Name == name {
			return entry
		}
	}
	return RosterEntry{Name: name}
}

// fallbackTagSuffixes has one character for each slot, for when the letters of a name are all in use.
const fallbackTagSuffixes = "23456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ01:;"

// AssignTags gives each present player a unique Tag.
func (r *Roster) AssignTags() {
	var letters [game.MaxPlayers]string
	initialCounts := map[byte]int{}
	for slot, entry := range r {
		if entry.Generation != 0 {
			letters[slot] = extractASCIILetters(entry.Name, slot)
			initialCounts[letters[slot][0]]++
		}
	}
	usedTags := map[string]bool{}
	for slot, name := range letters {
		if name == "" {
			continue
		}
		initial := strings.ToUpper(name[:1])
		r[slot].Tag = initial
		if initialCounts[name[0]] == 1 {
			continue
		}
		for _, suffix := range name[1:] + fallbackTagSuffixes {
			if tag := initial + string(suffix); !usedTags[tag] {
				r[slot].Tag, usedTags[tag] = tag, true
				break
			}
		}
	}
}

// extractASCIILetters returns the Latin letters of name, in lower case and without accents. If there are none, it
// returns a letter derived from slot.
func extractASCIILetters(name string, slot int) string {
	letters := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, norm.NFD.String(strings.ToLower(name)))
	if letters == "" {
		return string(rune('a' + slot%26))
	}
	return letters
}
