package classroom_test

import (
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
)

func TestKilledClientDoesNotChangeOthersStutter(t *testing.T) {
	t.Parallel()
	measureStutter := func(kill bool) map[bool]float64 {
		c := classtest.New(t, 1)
		students := c.AddStudents(7, false)
		c.StartFirstHalf(classroom.FindExperiment("interpolation"))
		victim := students[0]
		c.RunUntil("the victim runs", 5*time.Second, func() bool {
			velocity := c.Server.Arena().Players[victim.ServerSide.Slot].Vel
			return velocity.Within(game.RunSpeed+1) && !velocity.Within(game.RunSpeed-1)
		})
		if kill {
			c.Remove(victim.Client)
			for _, student := range students[1:] {
				student.Controller = withoutFiring(student.Controller) // a respawn would reset the victim's velocity
			}
		}
		c.RunUntil("the first half's rows", time.Minute, func() bool { return len(c.Writes) == 1 })
		sums, counts := map[bool]float64{}, map[bool]float64{}
		for _, row := range slices.Delete(c.Writes[0], 0, 1) {
			sums[row.TechniqueOn] += row.Metrics.Stutter
			counts[row.TechniqueOn]++
		}
		return map[bool]float64{true: sums[true] / counts[true], false: sums[false] / counts[false]}
	}
	expected, got := measureStutter(false), measureStutter(true)
	t.Logf("uneven_percent by interpolation: %v without the kill, %v with it", expected, got)
	for _, on := range []bool{true, false} {
		if difference := got[on] - expected[on]; max(difference, -difference) > 2 {
			t.Errorf("interpolation %v: %.1f%% uneven after the kill, expected about %.1f%%", on, got[on], expected[on])
		}
	}
}

func withoutFiring(controller bot.Controller) bot.Controller {
	return bot.ControllerFunc(func(view *match.View) game.Input {
		input := controller.NextInput(view)
		input.Fire = false
		return input
	})
}
