package hosting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"lagarena/game/match"
)

// The errors of this file follow the name of a flag, as in "--bots must be from 0 to 8, not 9".

func parseChoice[T ~string](target *T, text string, choices []T) error {
	if !slices.Contains(choices, T(text)) {
		return fmt.Errorf("must be one of %q, not %q", choices, text)
	}
	*target = T(text)
	return nil
}

func parseInRange[T cmp.Ordered](text string, parseText func(string) (T, error), low, high T) (T, error) {
	value, err := parseText(text)
	if err == nil && (value < low || value > high) {
		err = fmt.Errorf("must be from %v to %v, not %v", low, high, value)
	}
	return value, err
}

// parseLimit is parseInRange, except that 0 is match.NoLimit.
func parseLimit[T int | time.Duration](text string, parseText func(string) (T, error), low, high T) (T, error) {
	if value, err := parseText(text); err == nil && value == 0 {
		return match.NoLimit, nil
	}
	return parseInRange(text, parseText, low, high)
}

// cycleValue returns the value that is step after values[index], wrapping around.
func cycleValue[T any](values []T, index, step int) T {
	return values[(index+step+len(values))%len(values)]
}

// cycleSorted is cycleValue from current, which may lie between two of the ascending values.
func cycleSorted[T cmp.Ordered](values []T, current T, step int) T {
	index, found := slices.BinarySearch(values, current)
	if !found && step > 0 {
		index--
	}
	return cycleValue(values, index, step)
}
