package classroom_test

import (
	"testing"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
)

func TestExperimentKeepsItsMapWhenPlayersJoin(t *testing.T) {
	t.Parallel()
	c := classtest.New(t, 1)
	c.AddStudents(2, true)
	c.StartFirstHalf(classroom.FindExperiment("rewind"))
	arena := c.Server.Arena()
	expectedMap, expectedRules := arena.Map, arena.Rules
	c.AddStudents(17, true)
	for half := 1; half <= 2; half++ {
		c.RunToPhase(classroom.Playing)
		if arena.Map != expectedMap || len(arena.Map.Pickups) > 0 || arena.Rules != expectedRules {
			t.Fatalf("half %d: %s with %d pickups and rules %+v, expected %s with none and %+v",
				half, arena.Map.Name, len(arena.Map.Pickups), arena.Rules, expectedMap.Name, expectedRules)
		}

		c.RunToPhase(classroom.Rating)
	}
}
