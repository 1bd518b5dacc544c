package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/internal/parse"
)

// A settingValue reads and writes one field of Settings: a toggle, a number or a choice.
type settingValue interface {
	format(s *Settings) string
	parse(s *Settings, text string) error
	adjust(s *Settings, up bool)
	clamp(s *Settings)
}

type toggle struct {
	field    func(*Settings) *bool
	inverted bool // the field is true when the technique is off
}

func (t toggle) format(s *Settings) string {
	if *t.field(s) == t.inverted {
		return "off"
	}
	return "ON"
}

func (t toggle) parse(s *Settings, text string) error {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return fmt.Errorf("%q is not true or false; the flag needs no value", text)
	}
	*t.field(s) = value
	return nil
}

func (t toggle) adjust(s *Settings, _ bool) { *t.field(s) = !*t.field(s) }
func (t toggle) clamp(*Settings)            {}

// A unit converts a number from and to text.
type unit[T any] struct {
	parse  func(string) (T, error)
	format func(T) string
}

var (
	milliseconds = unit[time.Duration]{parse.Duration, func(d time.Duration) string {
		return fmt.Sprintf("%dms", d/ms)
	}}
	percent   = unit[float64]{parse.Percent, func(value float64) string { return fmt.Sprintf("%g%%", value) }}
	perSecond = unit[int]{parse.Integer, func(rate int) string { return fmt.Sprintf("%d/s", rate) }}
	mapUnits  = unit[int32]{parseMapUnits, func(d int32) string { return fmt.Sprintf("%.2f", float64(d)/game.Unit) }}
)

// parseMapUnits converts a distance in map units to the scale of game.Vec. It saturates instead of overflowing.
func parseMapUnits(text string) (int32, error) {
	distance, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(distance) {
		return 0, fmt.Errorf("%q is not a number, such as 0.05", text)
	}
	return int32(max(math.MinInt32, min(math.Round(distance*game.Unit), math.MaxInt32))), nil
}

type number[T cmp.Ordered] struct {
	field     func(*Settings) *T
	unit      unit[T]
	low, high T
	steps     []T // the values that a panel offers, ascending
}

func (n number[T]) format(s *Settings) string { return n.unit.format(*n.field(s)) }

func (n number[T]) parse(s *Settings, text string) error {
	value, err := n.unit.parse(text)
	if err != nil {
		return err
	}
	if cmp.Less(value, n.low) || value > n.high { // cmp.Less also rejects NaN
		return fmt.Errorf("must be from %s to %s, not %s", n.unit.format(n.low), n.unit.format(n.high), text)
	}
	*n.field(s) = value
	return nil
}

// adjust selects the next step above or below the current value, which may lie between two steps.
func (n number[T]) adjust(s *Settings, up bool) {
	index, isStep := slices.BinarySearch(n.steps, *n.field(s))
	if !up {
		index--
	} else if isStep {
		index++
	}
	if index >= 0 && index < len(n.steps) {
		*n.field(s) = n.steps[index]
	}
}

func (n number[T]) clamp(s *Settings) { *n.field(s) = max(n.low, min(*n.field(s), n.high)) }

// An autoNumber is a number that can also be "auto", which a panel offers above the last step.
type autoNumber[T cmp.Ordered] struct {
	number[T]
	auto T
}

func (n autoNumber[T]) format(s *Settings) string {
	if *n.field(s) == n.auto {
		return "auto"
	}
	return n.number.format(s)
}

func (n autoNumber[T]) parse(s *Settings, text string) error {
	if strings.EqualFold(text, "auto") {
		*n.field(s) = n.auto
		return nil
	}
	if err := n.number.parse(s, text); err != nil {
		return fmt.Errorf("%w; auto is also accepted", err)
	}
	return nil
}

func (n autoNumber[T]) adjust(s *Settings, up bool) {
	value, lastStep := n.field(s), n.steps[len(n.steps)-1]
	switch {
	case *value == n.auto && !up:
		*value = lastStep
	case up && (*value == n.auto || *value >= lastStep):
		*value = n.auto
	default:
		n.number.adjust(s, up)
	}
}

func (n autoNumber[T]) clamp(s *Settings) {
	if *n.field(s) != n.auto {
		n.number.clamp(s)
	}
}

type choice[T comparable] struct {
	field    func(*Settings) *T
	name     func(T) string
	unnamed  string // shown for a value whose name is empty
	options  []T    // the values that the flag accepts
	steps    []T    // the values that a panel cycles through
	isClosed bool   // a value that is not in steps is invalid in a real game
}

func (c choice[T]) format(s *Settings) string { return cmp.Or(c.name(*c.field(s)), c.unnamed) }

func (c choice[T]) parse(s *Settings, text string) error {
	for _, option := range slices.Concat(c.options, c.steps) {
		if c.name(option) == text {
			*c.field(s) = option
			return nil
		}
	}
	return fmt.Errorf("must be one of %s, not %q", c.listNames(), text)
}

func (c choice[T]) adjust(s *Settings, up bool) {
	offset := len(c.steps) - 1
	if up {
		offset = 1
	}
	index := slices.Index(c.steps, *c.field(s))
	*c.field(s) = c.steps[(index+offset)%len(c.steps)]
}

func (c choice[T]) clamp(s *Settings) {
	if c.isClosed && !slices.Contains(c.steps, *c.field(s)) {
		*c.field(s) = c.steps[0]
	}
}

func (c choice[T]) listNames() string {
	var names []string
	for _, option := range c.options {
		names = append(names, c.name(option))
	}
	return strings.Join(names, ", ")
}
