package hosting

import (
	"crypto/rand"
	"encoding/hex"
	"strings"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
)

// Settings are what a host can change while the game runs. Copies share slices, so replace a slice to change it.
type Settings struct {
	match.RoundConfig
	Bots     int // or bot.AutoCount
	Level    bot.Level
	Password string // empty if the game is not locked

	// These bound the choices of the panel, and do not change.
	InitialMaps []*game.Map // the rotation of the command line, which may hold map files
	SavedMaps   []*game.Map // the user's own, which play only if they are chosen
	MaxPlayers  int

	chosenMaps []*game.Map // Maps before a change of mode removed some, so that changing back restores them
}

// DefaultSettings returns the settings of a game that is hosted with no flags.
func DefaultSettings() Settings {
	return Settings{Mode: game.FreeForAll, Bots: bot.AutoCount, Level: bot.Mixed, MaxPlayers: game.MaxPlayers}
}

// CheckMaps returns an error if s.Mode cannot be played on one of s.Maps.
func (s *Settings) CheckMaps() error {
	for _, m := range s.Maps {
		if err := s.Mode.CheckMap(m); err != nil {
			return err
		}
	}
	return nil
}

// DescribeChanges lists the settings that differ from previous, or returns "". It never includes a password.
func (s *Settings) DescribeChanges(previous *Settings) string {
	var changes []string
	for _, spec := range Specs {
		if value := spec.Format(s); value != spec.Format(previous) {
			changes = append(changes, spec.Label+" to "+value)
		}
	}
	if s.Password != previous.Password && s.Password != "" && previous.Password != "" {
		changes = append(changes, "a new password")
	}
	return strings.Join(changes, "; ")
}

// GeneratePassword returns 40 random bits, such as 3fa9c-07b1e. Hexadecimal has no o or l to mistake for a digit.
func GeneratePassword() string {
	var random [5]byte
	rand.Read(random[:]) // it never returns an error
	text := hex.EncodeToString(random[:])
	return text[:5] + "-" + text[5:]
}
