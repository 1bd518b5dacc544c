package game

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"lagarena/assets"
)

// BuiltinMaps returns the built-in maps by ascending spawn count, which is the player count that a map suits.
var BuiltinMaps = sync.OnceValue(func() []*Map {
	files, _ := fs.Glob(assets.Maps, "maps/*.txt") // the pattern is well formed
	var maps []*Map
	for _, file := range files {
		text, _ := assets.Maps.ReadFile(file) // it was just listed
		maps = append(maps, MustParseMap(file, string(text)))
	}
	slices.SortStableFunc(maps, func(a, b *Map) int { return cmp.Compare(len(a.Spawns), len(b.Spawns)) })
	return maps
})

// MustParseMap parses a map that is compiled into the program. It panics on an error.
func MustParseMap(name, text string) *Map {
	m, err := ReadMap(name, strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	return m
}

// FindMap returns the built-in map called name, or nil.
func FindMap(name string) *Map {
	for _, m := range BuiltinMaps() {
		if strings.EqualFold(m.Name, name) {
			return m
		}
	}
	return nil
}

// NextMap returns the map after current in mode's rotation, or the first if current is nil. The rotation holds the
// maps that have enough spawn points for playerCount, and not so many that players rarely meet.
func NextMap(mode Mode, current *Map, playerCount int) *Map {
	maps := mode.BuiltinMaps()
	first := slices.IndexFunc(maps, func(m *Map) bool { return len(m.Spawns) >= min(playerCount, MaxPlayers) })
	next := slices.Index(maps, current) + 1
	if next <= first || next == len(maps) || len(maps[next].Spawns) > max(12, 2*playerCount) {
		return maps[first]
	}
	return maps[next]
}
