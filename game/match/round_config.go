package match

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game"
)

// NoLimit disables RoundConfig.RoundTime or RoundConfig.ScoreLimit.
const NoLimit = -1

// A RoundConfig selects the map and the rules of each round. The zero value is the default of every field.
type RoundConfig struct {
	Maps       []*game.Map // the map rotation; empty for the built-in maps that suit the player count
	Mode       game.Mode
	RoundTime  time.Duration
	ScoreLimit int
}

// NextMap returns the map after current in the rotation, or the first if current is not in it.
func (c *RoundConfig) NextMap(current *game.Map, playerCount int) *game.Map {
	if len(c.Maps) == 0 {
		return game.NextMap(c.Mode, current, playerCount)
	}
	return c.Maps[(slices.Index(c.Maps, current)+1)%len(c.Maps)]
}

// NewRules returns the rules of a round with playerCount players.
func (c *RoundConfig) NewRules(playerCount int) game.Rules {
	rules := game.DefaultRules(cmp.Or(c.Mode, game.FreeForAll), playerCount)
	if c.RoundTime != 0 {
		rules.TimeLimit = game.TickAt(max(0, c.RoundTime))
	}
	if c.ScoreLimit != 0 {
		rules.ScoreLimit = uint16(max(0, c.ScoreLimit))
	}
	return rules
}

// StartsNewRound reports whether a change from previous to c ends the round that is in progress on current.
func (c *RoundConfig) StartsNewRound(previous RoundConfig, current *game.Map) bool {
	return c.Mode != previous.Mode || !c.allowsMap(current)
}

func (c *RoundConfig) allowsMap(m *game.Map) bool {
	if len(c.Maps) == 0 {
		return slices.Contains(c.Mode.BuiltinMaps(), m)
	}
	return slices.Contains(c.Maps, m)
}
