package hosting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/internal/parse"
)

// The limits of the flags.
const (
	minRoundTime  = time.Second
	maxRoundTime  = 24 * time.Hour
	maxScoreLimit = 9999
)

// A Spec describes one setting.
type Spec struct {
	Label             string // in the panel and in announcements
	Flag, Placeholder string // Flag is empty if the setting has no flag of its own
	Help              string

	Parse  func(s *Settings, text string) error // applies one occurrence of the flag
	Format func(s *Settings) string
	Adjust func(s *Settings, step int) // selects the next (1) or previous (-1) value
}

// Specs lists every setting, in panel order.
var Specs = []*Spec{MapSpec, ModeSpec, botsSpec, botLevelSpec, roundTimeSpec, scoreLimitSpec, LockSpec}

// MapSpec describes Settings.Maps.
var MapSpec = &Spec{
	Label: "map", Flag: "map", Placeholder: "NAME|FILE|DIR",
	Help:  "One map, or several in turn. By default, the built-in maps that suit the player count.",
	Parse: appendMaps, Format: formatMaps, Adjust: adjustMaps,
}

var (
	modes     = []game.Mode{game.FreeForAll, game.Teams, game.CaptureTheFlag}
	modeNames = map[game.Mode]string{
		game.FreeForAll: "free-for-all", game.Teams: "teams", game.CaptureTheFlag: "capture the flag",
	}
)

// ModeSpec describes Settings.Mode.
var ModeSpec = &Spec{
	Label: "mode", Flag: "mode", Placeholder: "ffa",
	Help:   "Free-for-all (ffa), teams, or capture the flag (ctf), which needs a map with flags.",
	Parse:  func(s *Settings, text string) error { return parseChoice(&s.Mode, text, modes) },
	Format: func(s *Settings) string { return modeNames[s.Mode] },
	Adjust: func(s *Settings, step int) {
		if !slices.Equal(s.Maps, s.filterPlayable(s.chosenMaps)) { // the rotation was edited in this mode
			s.chosenMaps = s.Maps
		}
		s.Mode = cycleValue(modes, slices.Index(modes, s.Mode), step)
		s.Maps = s.filterPlayable(s.chosenMaps)
		s.ScoreLimit = 0 // each mode counts something else
	},
}

var botsSpec = &Spec{
	Label: "bots", Flag: "bots", Placeholder: "N",
	Help: "Exactly this many bots. By default they fill the game to 4 players, and leave as people join.",
	Parse: func(s *Settings, text string) (err error) {
		s.Bots, err = parseInRange(text, parse.Integer, 0, s.MaxPlayers)
		return err
	},
	Format: func(s *Settings) string {
		if s.Bots == bot.AutoCount {
			return fmt.Sprint("fill to ", bot.MinPlayerCount)
		}
		return fmt.Sprint(s.Bots)
	},
	Adjust: func(s *Settings, step int) {
		counts := []int{bot.AutoCount, 0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32}
		leavesNoSlot := func(count int) bool { return count >= s.MaxPlayers }
		s.Bots = cycleSorted(slices.DeleteFunc(counts, leavesNoSlot), s.Bots, step)
	},
}

var botLevels = []bot.Level{bot.Easy, bot.Normal, bot.Hard, bot.Mixed}

var botLevelSpec = &Spec{
	Label: "bot level", Flag: "bot-level", Placeholder: "mixed",
	Help:   "The skill of the bots: easy, normal, hard, or mixed for some of each.",
	Parse:  func(s *Settings, text string) error { return parseChoice(&s.Level, text, botLevels) },
	Format: func(s *Settings) string { return string(s.Level) },
	Adjust: func(s *Settings, step int) { s.Level = cycleValue(botLevels, slices.Index(botLevels, s.Level), step) },
}

var roundTimeSpec = &Spec{
	Label: "round time", Flag: "round-time", Placeholder: "3m",
	Help: "The longest that a round lasts. 0 is no limit.",
	Parse: func(s *Settings, text string) (err error) {
		s.RoundTime, err = parseLimit(text, parse.Duration, minRoundTime, maxRoundTime)
		return err
	},
	Format: func(s *Settings) string {
		seconds := int(s.effectiveRoundTime() / time.Second)
		if seconds == 0 {
			return "unlimited"
		}
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	},
	Adjust: func(s *Settings, step int) {
		const m = time.Minute
		durations := []time.Duration{0, m / 2, m, 2 * m, 3 * m, 5 * m, 10 * m, 15 * m, 20 * m}
		s.RoundTime = cmp.Or(cycleSorted(durations, s.effectiveRoundTime(), step), match.NoLimit)
	},
}

// effectiveRoundTime resolves the default. It is 0 for no limit.
func (s *Settings) effectiveRoundTime() time.Duration {
	return game.TimeOf(s.NewRules(0).TimeLimit).Round(time.Second)
}

var scoreLimitSpec = &Spec{
	Label: "score limit", Flag: "score-limit", Placeholder: "N",
	Help: "The kills, or captures, that win a round. 0 is no limit. By default it suits the mode and player count.",
	Parse: func(s *Settings, text string) (err error) {
		s.ScoreLimit, err = parseLimit(text, parse.Integer, 1, maxScoreLimit)
		return err
	},
	Format: func(s *Settings) string {
		switch s.ScoreLimit {
		case match.NoLimit:
			return "unlimited"
		case 0:
			return "auto"
		}
		return fmt.Sprint(s.ScoreLimit)
	},
	Adjust: func(s *Settings, step int) {
		s.ScoreLimit = cycleSorted([]int{match.NoLimit, 0, 1, 2, 3, 5, 10, 15, 20, 30, 50, 100}, s.ScoreLimit, step)
	},
}

// LockSpec describes Settings.Password. Its flag is --password, which the commands that join also have.
var LockSpec = &Spec{
	Label: "lock",
	Help:  "Newcomers need the password. Whoever is in the game stays, and can reconnect without it.",
	Format: func(s *Settings) string {
		if s.Password == "" {
			return "off"
		}
		return "on"
	},
	Adjust: func(s *Settings, _ int) {
		if s.Password == "" {
			s.Password = GeneratePassword()
		} else {
			s.Password = ""
		}
	},
}
