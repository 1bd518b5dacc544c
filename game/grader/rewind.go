package grader

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
)

// rewind takes the newest sample's time as the server's time.
var rewind sampler = func(t match.Techniques, history samples, renderTime time.Duration) game.PlayerSnapshot {
	return t.Rewind(history, history[len(history)-1].At, renderTime)
}

// targetHistory accelerates, so that every wrong time gives a different position.
var targetHistory = []sample{{4000, 0}, {4250, 100}, {4500, 400}, {4750, 900}, {5000, 1600}}

var rewindCases = []directCase{
	rewind.newCase("a shot from 150 ms ago", samplingCase{
		targetHistory, 4850, "Interpolate the history at renderTime, as the shooter's client did.",
		map[float64]string{
			1600: "You test the shot against the present. Interpolate the history at renderTime.",
			900:  "You take a recorded sample, but the shooter saw a blend of two. Interpolate at renderTime.",
			1390: "You rewind by half of the lag. renderTime is exactly what the shooter saw.",
			800:  "You rewind by twice the lag. renderTime is exactly what the shooter saw.",
			280:  "You always rewind by the maximum. It is only a limit: use the later of it and renderTime.",
			0:    "You go back to the oldest sample. Interpolate at a time on the server's clock, not at a duration.",
		},
	}),
	rewind.newCase("a shot from 550 ms ago", samplingCase{
		targetHistory, 4450, "You rewind too little. This shot is within the maximum, so go back to renderTime.", nil,
	}),
	rewind.newCase("a shot from beyond the limit", samplingCase{
		targetHistory, 4100, "Clamp the time to serverTime minus the maximum rewind.",
		map[float64]string{
			40: "You have no limit, so a lagging or cheating client hits players long in cover. " +
				"Clamp to the maximum.",
			1600: "You give up on an old shot. Rewind it by the maximum instead.",
		},
	}),
	rewind.newCase("a shot from the future", samplingCase{
		targetHistory, 5100, "A client can claim any time. Never go past the present: return the newest state.", nil,
	}),
	rewind.newCase("a target that has just joined", samplingCase{
		targetHistory[3:], 4600, "The history may not reach back to renderTime. Return the oldest state.", nil,
	}),
	rewind.newRandomCase("The fixed cases are only examples: handle any history, and any renderTime."),
}
