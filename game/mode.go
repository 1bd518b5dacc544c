package game

import (
	"fmt"
	"slices"
	"strings"
)

// A Mode determines which players are enemies, and what scores a point.
type Mode string

// The modes.
const (
	FreeForAll     Mode = "ffa"
	Teams          Mode = "teams"
	CaptureTheFlag Mode = "ctf"
)

// HasTeams reports whether players are on Red or Blue.
func (mode Mode) HasTeams() bool { return mode == Teams || mode == CaptureTheFlag }

// BuiltinMaps returns the built-in maps on which mode can be played, by ascending spawn count.
func (mode Mode) BuiltinMaps() []*Map {
	return slices.DeleteFunc(slices.Clone(BuiltinMaps()), func(m *Map) bool {
		return mode == CaptureTheFlag && !m.HasFlags
	})
}

// CheckMap returns an error if mode cannot be played on m. A nil m stands for the built-in maps.
func (mode Mode) CheckMap(m *Map) error {
	if mode != CaptureTheFlag || m == nil {
		return nil
	}
	if !m.HasFlags {
		var names []string
		for _, builtin := range mode.BuiltinMaps() {
			names = append(names, builtin.Name)
		}
		return fmt.Errorf("the map %q has no flags, which ctf needs; put an R and a B in it, or use one of %s",
			m.Name, strings.Join(names, ", "))
	}
	for tile := range m.reachableTiles(m.FlagBases[Red]) {
		if tile == m.FlagBases[Blue] {
			return nil
		}
	}
	return fmt.Errorf("the map %q has no path from R to B, so nobody could capture a flag", m.Name)
}
