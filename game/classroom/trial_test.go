package classroom_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/protocol"
	"lagarena/netcode/netsim"
)

func runScheduled(t *testing.T, name string, bots int) (*classtest.Class, *classroom.Outcome) {
	c := classtest.New(t, 1)
	c.Room.ScheduleExperiment(classroom.FindExperiment(name), bots)
	c.AddStudents(bots, true)
	c.RunUntil("the end", 2*halfDuration+7*time.Second, func() bool { return c.Room.ScheduledOutcome() != nil })
	return c, c.Room.ScheduledOutcome()
}

func TestPredictionExperimentGivesARowPerBotAndHalf(t *testing.T) {
	t.Parallel()
	c, outcome := runScheduled(t, "prediction", 32)
	if len(c.Writes) != 2 || len(c.Writes[0]) != 32 || len(outcome.Rows) != 64 {
		t.Fatalf("%d writes, %d rows", len(c.Writes), len(outcome.Rows))
	}
	inA, touched := 0, map[bool]int{}
	for i, first := range c.Writes[0] {
		second := c.Writes[1][i]
		if first.Name != second.Name || first.Group != second.Group ||
			first.TechniqueOn != (first.Group == classroom.A) || first.TechniqueOn == second.TechniqueOn {
			t.Errorf("did not swap: %+v, then %+v", first, second)
		}
		if first.Group == classroom.A {
			inA++
		}
	}
	for _, row := range outcome.Rows {
		f := row.Metrics
		touched[row.TechniqueOn] += row.Score
		if f.Response <= 0 || row.TechniqueOn && f.Response > 17 || !row.TechniqueOn && f.Response <= 150 ||
			f.RoundTrip < 140 {
			t.Errorf("%s with prediction %v: %+v", row.Name, row.TechniqueOn, f)
		}
		if row.Rating != 0 || row.TerminalLatency != 0 || row.Duration < halfDuration-time.Second ||
			f.Corrections != 0 {
			t.Errorf("a bot that nobody shot at reported %+v", row)
		}
	}
	if inA != 16 || touched[false] == 0 || touched[true] <= touched[false] {
		t.Errorf("%d in group A; targets touched: %v", inA, touched)
	}
}

func TestInterpolationReducesStutter(t *testing.T) {
	t.Parallel()
	_, outcome := runScheduled(t, "interpolation", 8)
	for _, row := range outcome.Rows {
		if stutter := row.Metrics.Stutter; row.TechniqueOn && stutter > 10 || !row.TechniqueOn && stutter < 80 {
			t.Errorf("interpolation %v: %v%% uneven", row.TechniqueOn, stutter)
		}
	}
}

func TestLagCompensationIncreasesConfirmedHits(t *testing.T) {
	t.Parallel()
	_, outcome := runScheduled(t, "rewind", 12)
	seen, confirmed := map[bool]int64{}, map[bool]int64{}
	for _, row := range outcome.Rows {
		seen[row.TechniqueOn] += row.Metrics.HitsSeen
		confirmed[row.TechniqueOn] += row.Metrics.HitsConfirmed
	}
	if seen[false] < 20 || 4*confirmed[true] < 3*seen[true] || 2*confirmed[false] >= seen[false] {
		t.Errorf("seen %v, confirmed %v", seen, confirmed)
	}
}

func TestScheduledExperimentWaitsForPlayersNotSpectators(t *testing.T) {
	c := classtest.New(t, 1)
	c.Room.ScheduleExperiment(prediction, 3)
	early := c.AddStudents(2, true)[0]
	c.Connect(protocol.Hello{Spectator: true}, new(classroom.Student))
	c.Run(time.Minute)
	if c.Room.Display().Phase != classroom.FreePlay || !early.Student.View().KeepConnected {
		t.Fatalf("with two of three: %+v", early.Student.View())
	}
	c.AddHuman("Third")
	c.RunToPhase(classroom.Revealed)
	if early.Student.View().KeepConnected || c.Room.ScheduledOutcome() != nil {
		t.Error("at the reveal, bots must be free to go and the person must have time to read")
	}
}

func TestExperimentCollectsGuessesAndRatingsThenRevealsGroups(t *testing.T) {
	c := classtest.New(t, 1)
	humans := c.AddStudents(4, false)
	c.RequireNoError(c.Room.StartExperiment(prediction))
	c.RunToPhase(classroom.Guessing)
	for n, p := range humans {
		p.Student.SetAnswer(1 + n%2)
	}
	c.RunUntil("an early end to the guessing", 3*time.Second,
		func() bool { return c.Room.Display().Phase == classroom.Ready })
	for range 2 {
		c.RunToPhase(classroom.Playing)
		humans[0].Student.RecordTerminalLatency(30 * ms)
		humans[0].Student.RecordTerminalLatency(50 * ms)
		c.RunToPhase(classroom.Rating)
		for _, p := range humans {
			p.Student.SetAnswer(map[bool]int{true: 5, false: 2}[p.HasPrediction()])
		}
	}
	c.RunToPhase(classroom.Revealed)
	outcome := c.Room.Display().Outcome
	if outcome.Guesses != (classroom.Tally{2, 2}) || outcome.Ratings(true) != (classroom.Tally{4: 4}) ||
		outcome.Ratings(false) != (classroom.Tally{1: 4}) {
		t.Errorf("guessed %v, rated %v and %v", outcome.Guesses, outcome.Ratings(true), outcome.Ratings(false))
	}
	if feel := outcome.Table()[2][1:]; !slices.Equal(feel, []string{"5.0", "2.0", "2.0", "5.0", "5.0", "2.0"}) {
		t.Errorf("the table's ratings are %q", feel)
	}
	rows, view := c.RowsOf("Moth"), humans[0].Student.View()
	if rows[0].TerminalLatency != 40*ms || view.Blind ||
		!strings.HasPrefix(view.Text, "You were in group "+rows[0].Group.String()) {
		t.Errorf("rows %+v, view %+v", rows, view)
	}
	c.Room.SkipPhase()
	c.RunToPhase(classroom.FreePlay)
	if humans[0].View().Settings.Link != netsim.LAN || humans[0].View().Rules.WeaponsDisabled ||
		humans[0].View().Local.Frozen {
		t.Error("ordinary play did not come back")
	}
}

func TestGroupsAreHiddenBeforeReveal(t *testing.T) {
	c := classtest.New(t, 1)
	humans := c.AddStudents(2, false)
	spectator := c.Connect(protocol.Hello{Spectator: true}, new(classroom.Student))
	c.RequireNoError(c.Room.StartExperiment(prediction))
	c.RunToPhase(classroom.Ready)
	for d := c.Room.Display(); d.Phase != classroom.Revealed; d = c.Room.Display() {
		if d.GroupSettings != nil || d.Outcome != nil || d.Students[0].Group != classroom.Everyone {
			t.Fatalf("the projector was given %+v", d)
		}
		for _, p := range append(humans, spectator) {
			view := p.Student.View()
			if !view.Blind || view.Group != classroom.Everyone ||
				view.Revision == d.Revision && view.Title+view.Text != d.Title+d.Text {
				t.Fatalf("a screen was given %+v", view)
			}
		}
		c.Run(100 * ms)
	}
}

func TestGroupAssignmentIsBalancedAndRandom(t *testing.T) {
	seen := map[bool]bool{}
	for seed := range uint64(8) {
		c := classtest.New(t, seed)
		c.AddStudents(3, true)
		a, b := c.AddHuman("Ada"), c.AddHuman("Bo")
		c.Run(time.Second)
		c.StartFirstHalf(prediction)
		if a.HasPrediction() == b.HasPrediction() {
			t.Errorf("seed %d put both people in one group", seed)
		}
		seen[a.HasPrediction()] = true
	}
	if len(seen) != 2 {
		t.Error("the first to come was always in the same group")
	}
}

func TestPauseStopsPhaseTimerAndIsNotMeasured(t *testing.T) {
	c := classtest.New(t, 1)
	c.AddStudents(2, true)
	c.StartFirstHalf(prediction)
	c.Room.SetPaused(true)
	c.Run(time.Minute)
	if c.Room.Display().Phase != classroom.Playing {
		t.Fatal("the half ended during the pause")
	}
	c.Room.SetPaused(false)
	c.RunToPhase(classroom.Revealed)
	for _, row := range c.Writes[0] {
		if f := row.Metrics; (row.Duration-halfDuration).Abs() > time.Second || f.Speed < 10 || f.Corrections != 0 ||
			f.Players != 1 {
			t.Errorf("measured %v: %+v", row.Duration, f)
		}
	}
}

func TestSuspendIsNotMeasured(t *testing.T) {
	c := classtest.New(t, 1)
	p := c.AddStudents(1, true)[0]
	c.StartFirstHalf(prediction)
	c.Suspend(p.Client, 4*time.Second)
	c.RunToPhase(classroom.Revealed)
	if row := c.Writes[0][0]; row.Duration > halfDuration-4*time.Second || row.Metrics.InterpolationDelay > 110 ||
		row.Metrics.Speed < 10 {
		t.Errorf("measured %v: %+v", row.Duration, row.Metrics)
	}
}

func TestSkippingRatingPhaseStillCollectsResults(t *testing.T) {
	c := classtest.New(t, 1)
	c.AddStudents(4, false)
	c.StartFirstHalf(prediction)
	c.Room.SkipPhase()
	c.Run(20 * ms)
	c.Room.SkipPhase()
	c.RunUntil("the first half's rows", 2*time.Second, func() bool { return len(c.Writes) == 1 })
	for _, row := range c.Writes[0] {
		if row.Metrics.Players != 1 {
			t.Errorf("no figures from %s", row.Name)
		}
	}
}

func TestStoppingSavesOnlyCompletedHalves(t *testing.T) {
	for phase, expected := range map[classroom.Phase]int{classroom.Playing: 0, classroom.Rating: 1} {
		c := classtest.New(t, 1)
		c.AddStudents(2, false)
		c.StartFirstHalf(prediction)
		c.RunToPhase(phase)
		c.Room.ReturnToFreePlay()
		c.RunToPhase(classroom.FreePlay)
		if len(c.Writes) != expected {
			t.Errorf("stopped at step %d: %d halves written", phase, len(c.Writes))
		}
	}
}
