package classroom

import (
	"slices"
	"strings"
	"sync"
	"time"

	"lagarena/game"
	"lagarena/game/match"
)

// An Experiment compares one technique with its absence.
type Experiment struct {
	Name  string // of the technique
	Task  string // in one line of a student's screen
	Guess Question
	// Measures are what the reveal shows. The first is the one that the technique is for.
	Measures []Measure

	rules        game.Rules // with WeaponsDisabled, the task is to touch targets
	setTechnique func(settings *match.Settings, on bool)
}

// Experiments are the built-in experiments.
var Experiments = []*Experiment{
	{
		Name: "prediction",
		Task: "Run through your >>[]<< target, then the next.",
		Guess: Question{
			Text:          "Prediction moves you before the server has answered. On a slow link, what does it shorten?",
			Choices:       []string{"the round trip", "the wait to see your own move", "both", "neither"},
			CorrectChoice: 2,
			Explanation: "Prediction hides the round trip from your own moves. " +
				"It does not shorten it, and it cannot hide a slow terminal.",
		},
		Measures:     []Measure{response, roundTrip, terminalLatency, newScoreMean("targets touched")},
		rules:        game.Rules{WeaponsDisabled: true},
		setTechnique: func(settings *match.Settings, on bool) { settings.NoPrediction = !on },
	},
	{
		Name: "interpolation",
		Task: "Watch how the others run, and shoot them.",
		Guess: Question{
			Text: "Snapshots will come 10 times a second. Interpolation draws the others between two of them. " +
				"What is the price?",
			Choices: []string{"more bytes", "your own moves show later", "you see the others later",
				"there is none"},
			CorrectChoice: 3,
			Explanation: "To be between two snapshots you must wait for the second, " +
				"so smooth motion is always motion in the past.",
		},
		Measures: []Measure{stutter, interpolationDelay, download, response},
		// At 60 snapshots a second the jumps are under one character wide. At 10 they show, and the
		// buffer must span two snapshots to outlast the loss of one.
		setTechnique: func(settings *match.Settings, on bool) {
			settings.NoInterpolation, settings.SnapshotRate, settings.InterpolationDelay = !on, 10, 200*time.Millisecond
		},
	},
	{
		Name: "rewind",
		Task: "Aim straight at runners: the rail is instant.",
		Guess: Question{
			Text: "Your shot hits a runner on your screen. Unless the server rewinds, " +
				"how often will it agree?",
			Choices:       []string{"always", "nine times in ten", "less than half the time"},
			CorrectChoice: 3,
			Explanation: "You aim at the past, and a runner has moved on by the time that your shot arrives. " +
				"Lag compensation tests it against what you saw.",
		},
		Measures:     []Measure{hitsConfirmed, hitsSeen, newScoreMean("kills"), roundTrip},
		rules:        game.Rules{SpawnWeapon: game.Rail},
		setTechnique: func(settings *match.Settings, on bool) { settings.NoRewind = !on },
	},
}

// FindExperiment returns the experiment called name, or nil.
func FindExperiment(name string) *Experiment {
	if i := slices.IndexFunc(Experiments, func(e *Experiment) bool { return e.Name == name }); i >= 0 {
		return Experiments[i]
	}
	return nil
}

// targetMap is for the target task. It fits every screen, and has no walls, so every path is a straight line.
var targetMap = sync.OnceValue(func() *game.Map {
	wallRow, floorRow := strings.Repeat("#", 40)+"\n", "#"+strings.Repeat(".", 38)+"#\n"
	spawnRow := "#." + strings.Repeat(".S..", 9) + ".#\n"
	return game.MustParseMap("field", wallRow+floorRow+strings.Repeat(floorRow+spawnRow+floorRow, 5)+floorRow+wallRow)
})
