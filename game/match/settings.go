package match

import (
	"fmt"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// The limits that the server also enforces. SettingSpecs has the others.
const (
	MinRate               = 5 // packets per second
	maxInterpolationDelay = time.Second
)

// Settings are one client's simulated link and netcode options. They affect only that client's connection.
// SettingSpecs describes each of them.
type Settings struct {
	Link netsim.Profile

	NoPrediction     bool
	NoReconciliation bool
	NoInterpolation  bool
	NoRedundancy     bool
	NoSmoothing      bool
	NoRewind         bool
	Extrapolate      bool

	InterpolationDelay time.Duration // or netcode.AutoDelay
	Threshold          int32         // the position error that is tolerated while moving, in the scale of game.Vec
	InputRate          int           // packets per second, or netcode.AutoRate
	SnapshotRate       int           // packets per second, or netcode.AutoRate
	Pitfall            pitfall.Name

	StudentCode *StudentCode `json:"-"` // if set, it replaces the default techniques
}

// DefaultSettings returns the recommended netcode options on link.
func DefaultSettings(link netsim.Profile) Settings {
	return Settings{
		Link:               link,
		InterpolationDelay: netcode.DefaultInterpolationDelay,
		Threshold:          game.Unit / 20,
	}
}

// Clamp limits settings that came from the network to those that a user could have selected.
func (s *Settings) Clamp() {
	for _, spec := range SettingSpecs {
		spec.value.clamp(s)
	}
	// Only a preset sets these fields, so they have no spec.
	preset, _ := netsim.FindPreset(s.Link.Name)
	s.Link.Name = preset.Name
	s.Link.Duplication = max(0, min(s.Link.Duplication, 100))
	s.Link.MeanBurstLength = max(0, min(s.Link.MeanBurstLength, game.TicksPerSecond))
}

// Describe names the link preset and each setting that differs from its default. It omits settings, and says how
// many, to fit in width columns.
func (s *Settings) Describe(width int) string {
	var parts []string
	preset, isPreset := netsim.FindPreset(s.Link.Name)
	if isPreset {
		parts = append(parts, preset.Name+" link")
	}
	defaults := DefaultSettings(preset)
	defaults.Link.Name = s.Link.Name
	for _, spec := range SettingSpecs {
		value := spec.Format(s)
		if value != spec.Format(&defaults) {
			parts = append(parts, spec.Label+" "+value)
		}
	}
	if len(parts) == 0 {
		return netsim.LAN.Name + " link"
	}
	text := strings.Join(parts, ", ")
	for shownCount := len(parts) - 1; len(text) > width && shownCount > 0; shownCount-- {
		text = fmt.Sprintf("%s, %d more", strings.Join(parts[:shownCount], ", "), len(parts)-shownCount)
	}
	return text
}
