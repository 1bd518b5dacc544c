package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lagarena/internal/config"
	"lagarena/internal/sanitize"
	"lagarena/render/input"
)

// loadKeymap applies every valid line of the [keys] table. warning describes the first invalid one.
func loadKeymap() (keymap input.Keymap, warning string) {
	invalidCount := 0
	for _, line := range config.LoadKeys() {
		err := keymap.Set(line.Name, line.Value)
		if err == nil {
			continue
		}
		invalidCount++
		if invalidCount == 1 {
			warning = sanitize.Line(fmt.Sprintf("%s: %v. That line is ignored", line.Location, err), maxErrorWidth)
		}
	}
	if invalidCount > 1 {
		warning += fmt.Sprintf(" (invalid lines: %d)", invalidCount)
	}
	return keymap, warning
}

// saveKeys makes the [keys] table load as table. It empties the line of any other action, which might otherwise take
// effect once its conflict is gone, and leaves unknown names alone.
func saveKeys(table map[string]string) error {
	return config.Update(func(s *config.Settings) {
		keys := maps.Clone(table)
		for name, value := range s.Keys {
			lowerName := strings.ToLower(name)
			isAction := slices.ContainsFunc(input.Actions, func(a input.Action) bool { return a.Name == lowerName })
			if isAction || lowerName == "preset" {
				value = table[lowerName]
				delete(keys, lowerName) // keep the user's spelling
			}
			keys[name] = value
		}
		s.Keys = keys
	})
}
