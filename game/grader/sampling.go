package grader

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/netcode"
)

// tolerance, in units, allows for rounding in a lerp.
const tolerance = 0.05

// A sample is a position at a time in milliseconds.
type sample struct{ time, x int }

type samples = netcode.Buffer[game.PlayerSnapshot]

// A sampler is the interpolation or the lag compensation of t. Both take samples and a render time.
type sampler func(t match.Techniques, buffer samples, renderTime time.Duration) game.PlayerSnapshot

// A samplingCase asks for the position at renderTime.
type samplingCase struct {
	samples    []sample
	renderTime int
	hint       string
	mistakes   map[float64]string // hints by the resulting x
}

func (s sampler) newCase(name string, c samplingCase) directCase {
	return directCase{name, func(student match.Techniques) Result { return s.check(student, c) }}
}

func (s sampler) check(student match.Techniques, c samplingCase) Result {
	var buffer samples
	var descriptions []string
	for _, sample := range c.samples {
		state := game.PlayerSnapshot{Pose: stateAt(sample.x).Pose}
		buffer.Insert(time.Duration(sample.time)*time.Millisecond, state)
		descriptions = append(descriptions, fmt.Sprintf("%d ms: x=%d", sample.time, sample.x))
	}
	computeX := func(t match.Techniques) float64 {
		state := s(t, slices.Clone(buffer), time.Duration(c.renderTime)*time.Millisecond)
		return float64(state.Pos.X) / game.Unit
	}
	got := computeX(student)
	expected := computeX(referenceTechniques())
	result := Result{
		Passed:   math.Abs(got-expected) <= tolerance,
		Input:    fmt.Sprintf("[%s], renderTime %d ms", strings.Join(descriptions, ", "), c.renderTime),
		Expected: fmt.Sprintf("x=%.6g", expected),
		Got:      fmt.Sprintf("x=%.6g", got),
		Hint:     c.hint,
	}
	if hint, ok := c.mistakes[math.Round(got)]; ok {
		result.Hint = hint
	}
	return result
}

// newRandomCase catches what the fixed cases miss. Its seed is fixed, and it reports the first failure.
func (s sampler) newRandomCase(hint string) directCase {
	run := func(student match.Techniques) (result Result) {
		random := rand.New(rand.NewPCG(1, 1))
		for range 100 {
			c := samplingCase{hint: hint}
			first := random.IntN(100_000)
			last := first
			for range 1 + random.IntN(8) {
				last += 1 + random.IntN(300)
				c.samples = append(c.samples, sample{last, random.IntN(1000)})
			}
			c.renderTime = first + random.IntN(last-first+50)
			result = s.check(student, c)
			if !result.Passed {
				break
			}
		}
		return result
	}
	return directCase{"a hundred random inputs", run}
}

func referenceTechniques() match.Techniques {
	techniques := match.ReferenceTechniques()
	techniques.LagCompensator = netcode.RewindCompensator[game.PlayerSnapshot]{}
	return techniques
}
