package game

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxMapBytes is several times the size of the largest map, in any encoding.
const maxMapBytes = 1 << 20

var (
	newlineNormalizer = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	errMapTooLarge    = fmt.Errorf("a map is at most %[1]dx%[1]d characters, so make this one smaller", MaxMapSize)
)

// ReadMap parses a map in UTF-8 or UTF-16, with any line endings. path names the map, and appears in errors.
func ReadMap(path string, r io.Reader) (*Map, error) {
	decoder := encoding.BOMOverride(encoding.UTF8.NewDecoder())
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, decoder), maxMapBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the map: %w", err)
	}
	if len(text) > maxMapBytes {
		return nil, fmt.Errorf("%s is over 1 MiB, and a map is at most %[2]dx%[2]d characters", path, MaxMapSize)
	}
	rows, firstLine := splitRows(string(text))
	errorAt := func(tile Tile, err error) error {
		return fmt.Errorf("%s:%d:%d: %w", path, firstLine+tile.Y, tile.X+1, err)
	}

	m := &Map{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), Height: len(rows)}
	for y, row := range rows {
		switch {
		case y == MaxMapSize:
			return nil, errorAt(Tile{0, y}, errMapTooLarge)
		case len(row) > MaxMapSize:
			return nil, errorAt(Tile{MaxMapSize, y}, errMapTooLarge)
		}
		m.Width = max(m.Width, len(row))
	}
	m.terrain = slices.Repeat([]Terrain{Floor}, m.Width*m.Height)
	flagBases := map[Team]Tile{}
	for y, row := range rows {
		for x, symbol := range row {
			err := m.parseTile(Tile{x, y}, symbol, flagBases)
			if err != nil {
				return nil, errorAt(Tile{x, y}, err)
			}
		}
	}
	if len(m.Spawns) == 0 {
		return nil, errorAt(Tile{}, errors.New("the map has no spawn, so put an S where a player may start"))
	}
	for team, base := range flagBases {
		if len(flagBases) == 1 {
			return nil, errorAt(base, fmt.Errorf("the map has a flag for %s only, so add %c for %s's",
				team, team.Opponent().FlagSymbol(), team.Opponent()))
		}
		m.HasFlags, m.FlagBases[team] = true, base
	}
	return m, nil
}

// splitRows returns the rows of text, without the surrounding blank lines and each row's trailing whitespace.
func splitRows(text string) (rows [][]rune, firstLine int) {
	firstLine = 1
	for line := range strings.Lines(strings.TrimRightFunc(newlineNormalizer.Replace(text), unicode.IsSpace)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line == "" && rows == nil {
			firstLine++
			continue
		}
		rows = append(rows, []rune(line))
		if len(rows) > MaxMapSize {
			break
		}
	}
	return rows, firstLine
}

// parseTile sets the terrain, spawn point or pickup that symbol denotes, or adds a flag to flagBases.
func (m *Map) parseTile(tile Tile, symbol rune, flagBases map[Team]Tile) error {
	switch unicode.ToUpper(symbol) {
	case rune(Floor), ' ', '\u00a0':
	case rune(Wall), rune(Water):
		m.terrain[m.Index(tile)] = Terrain(symbol)
	case spawnSymbol:
		m.Spawns = append(m.Spawns, tile)
	case rune(HealthItem), rune(RailItem), rune(DiscItem), rune(RocketItem):
		if len(m.Pickups) == MaxPickups {
			return fmt.Errorf("a map holds at most %d pickups, so take some out", MaxPickups)
		}
		m.Pickups = append(m.Pickups, Pickup{tile, Item(symbol)})
	case 'R':
		return addFlagBase(flagBases, Red, tile)
	case 'B':
		return addFlagBase(flagBases, Blue, tile)
	case '\t':
		return errors.New("a tab has no fixed width, so use spaces or dots for floor")
	default:
		return fmt.Errorf("%+q is not a map character; use # wall, . floor, ~ water, S spawn, "+
			"R or B flag, or a pickup + ! %% *", symbol)
	}
	return nil
}

func addFlagBase(flagBases map[Team]Tile, team Team, tile Tile) error {
	if _, exists := flagBases[team]; exists {
		return fmt.Errorf("the map already has a flag for %s, so take one %c out", team, team.FlagSymbol())
	}
	flagBases[team] = tile
	return nil
}
