// Package hosting describes the settings that a host chooses: maps, mode, bots, limits and lock. Each is one entry
// of Specs, from which the flags, the panel and the announcement of a change are derived. It may import game,
// game/match and game/bot.
package hosting
