package grader

import (
	"fmt"
	"math"
	"slices"
	"time"

	"lagarena/game/lab"
	"lagarena/game/lesson"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// playDuration is a multiple of the lab's knockback period.
const playDuration = 10 * time.Second

// A playTest runs the student's technique in the lab.
type playTest struct {
	name            string
	selectTechnique func(target *match.Techniques, student match.Techniques)
	pitfalls        []pitfall.Name // that this test detects
	scenarios       []scenario
}

// A scenario is a lab run and its requirements. The requirements with the most specific hints come first.
type scenario struct {
	description  string
	setup        lab.Setup
	requirements []requirement
}

type requirement struct {
	metric   lesson.Metric
	min, max float64
	hint     string
	isCost   bool // missing it wastes work but is correct, so the hint is only a note
}

func newSetup(script lab.Script, link netsim.Profile, snapshotRate int, clockSkew float64) lab.Setup {
	settings := match.DefaultSettings(link)
	settings.InputRate, settings.SnapshotRate = 60, snapshotRate
	return lab.Setup{
		Script: script, Settings: settings, Techniques: referenceTechniques(), ClockSkew: clockSkew, Seed: 1,
	}
}

const hintStateless = "The small cases pass, but play does not. Use only the arguments, and keep nothing between calls."

var predictionPlay = playTest{
	name:            "playing on a slow link",
	selectTechnique: func(target *match.Techniques, student match.Techniques) { target.Predictor = student.Predictor },
	scenarios: []scenario{{"on far", newSetup(lab.Laps, netsim.Far, 60, 0), []requirement{
		{metric: "speed", min: 6, max: 8, hint: hintStateless},
		{metric: "response", max: 17, hint: hintStateless},
		{metric: "replays", hint: hintStateless},
	}}},
}

var reconciliationPlay = playTest{
	name: "playing with knockback",
	selectTechnique: func(target *match.Techniques, student match.Techniques) {
		target.Reconciler = student.Reconciler
	},
	pitfalls: []pitfall.Name{pitfall.ComparePresentName, pitfall.NoAckName},
	scenarios: []scenario{{"on far", newSetup(lab.Knockbacks, netsim.Far, 60, 0), []requirement{
		{metric: "pending", min: 8, max: 20, hint: "The pending inputs must be exactly those after the ack."},
		{metric: "rubber_bands",
			hint: "You rubber-band. After you take the server's state, replay every pending input."},
		{metric: "prediction_error", max: 0.15,
			hint: "You diverge from the server. Start from the server's state, and replay only the inputs " +
				"after the ack."},
		{metric: "replays", min: 11.5, max: math.Inf(1),
			hint: "Each knockback, at 12 a minute, must cause a replay. In Go, return true for it."},
		{metric: "replays", max: 12.4, isCost: true,
			hint: "You replay without a misprediction. " +
				"Replaying on every snapshot is correct, but costs a move for each " +
				"pending input. Compare the server's state with what you predicted for the ack to avoid that."},
	}}},
}

var interpolationPlay = playTest{
	name: "playing at 20 snapshots a second",
	selectTechnique: func(target *match.Techniques, student match.Techniques) {
		target.Interpolator = student.Interpolator
	},
	scenarios: []scenario{{"on far", newSetup(lab.Laps, netsim.Far, 20, 0), []requirement{
		{metric: "stutter", max: 5, hint: hintStateless},
		{metric: "remote_error", max: 0.02, hint: hintStateless},
	}}},
}

var rewindPlay = playTest{
	name: "a duel on a slow link",
	selectTechnique: func(target *match.Techniques, student match.Techniques) {
		target.LagCompensator = student.LagCompensator
	},
	scenarios: []scenario{{"on far", newSetup(lab.Duel, netsim.Far, 60, 0), []requirement{
		{metric: "hits_confirmed", min: 7, max: math.Inf(1), hint: hintStateless},
	}}},
}

var combinedPlay = playTest{
	name:            "playing on all of them",
	selectTechnique: func(target *match.Techniques, student match.Techniques) { *target = student },
	pitfalls: []pitfall.Name{
		pitfall.ReliableName, pitfall.SenderClockName, pitfall.ArrivalStampsName, pitfall.TrustClientName,
	},
	scenarios: []scenario{
		{"with a fast clock", newSetup(lab.Race, netsim.Far, 60, lab.CheatClockSkew), []requirement{
			{metric: "speed", max: 12.5,
				hint: "A fast clock makes the player faster. The server must apply one input a tick."},
		}},
		{"on awful", newSetup(lab.Laps, netsim.Awful, 60, 0), []requirement{
			{metric: "rtt", min: 290, max: 310,
				hint: "Head-of-line blocking: a lost packet delays those behind it. " +
					"Do not send inputs or snapshots reliably."},
			{metric: "interpolation_delay", min: 90, max: 110,
				hint: "Latency uses up the interpolation delay. " +
					"Measure it from the arrival of snapshots, not the server's clock."},
			{metric: "stutter", max: 5,
				hint: "The link's jitter shows in B's speed. " +
					"Stamp a snapshot with the server's tick, not its arrival time."},
			{metric: "corrections",
				hint: "Your parts pass alone, but not together. " +
					"Each must rely only on what its comment says of the others."},
		}},
	},
}

// run stops at the first metric that is out of range, because later failures would have the same cause.
func (t *playTest) run(submission Submission) Result {
	hasPitfall := slices.Contains(t.pitfalls, submission.Pitfall)
	note := ""
	for _, s := range t.scenarios {
		t.selectTechnique(&s.setup.Techniques, submission.Techniques)
		if hasPitfall {
			s.setup.Settings.Pitfall = submission.Pitfall
		}
		measured := lesson.RunTrial(s.setup, playDuration)
		for _, r := range s.requirements {
			value := measured[r.metric]
			switch {
			case value >= r.min && value <= r.max:
			case r.isCost && !hasPitfall:
				note = fmt.Sprintf("%s (%s: %s)", r.hint, r.metric.Label(), measured.Format(r.metric))
			default:
				input := s.description + ", " + r.metric.Label()
				return Result{Input: input, Expected: r.formatRange(), Got: measured.Format(r.metric), Hint: r.hint}
			}
		}
	}
	return Result{Passed: true, Hint: note}
}

func (r requirement) formatRange() string {
	format := func(value float64) string { return lesson.Results{r.metric: value}.Format(r.metric) }
	switch {
	case r.min == r.max:
		return format(r.max)
	case r.min == 0:
		return "at most " + format(r.max)
	case math.IsInf(r.max, 1):
		return "at least " + format(r.min)
	}
	return format(r.min) + " to " + format(r.max)
}
