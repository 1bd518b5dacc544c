package classroom

import (
	"cmp"
	"math/rand/v2"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
)

// A halfRecorder collects one student's metrics for one half. Pauses and lost links split the half into
// intervals, and only those are measured.
type halfRecorder struct {
	collector          metrics.Collector
	measuring          bool
	startTime, endTime time.Duration // of the current interval

	accumulator     metrics.Accumulator // of the finished intervals
	duration        time.Duration
	terminalLatency match.DurationSum

	target game.Vec
	score  int
}

func (r *halfRecorder) observe(view *match.View) {
	r.endTime = view.Now
	if r.measuring {
		r.collector.Observe(view)
		return
	}
	r.collector.Reset(view)
	r.measuring, r.startTime = true, view.Now
}

// endInterval adds the current interval, if any, to the totals.
func (r *halfRecorder) endInterval() {
	if elapsed := r.endTime - r.startTime; r.measuring && elapsed > 0 {
		r.duration += elapsed
		r.accumulator.Add(r.collector.Metrics(), elapsed.Seconds())
	}
	r.measuring = false
}

// result uses fallbackLatency if the terminal's latency was not measured during the half.
func (r *halfRecorder) result(fallbackLatency time.Duration) Result {
	combined := r.accumulator.Result()
	combined.Players = min(combined.Players, 1) // each interval counted as one
	latency := cmp.Or(r.terminalLatency.MeanSince(match.DurationSum{}), fallbackLatency)
	return Result{combined, r.score, r.duration, latency}
}

// Targets are near enough to be on the screen, and far enough to need steering.
const (
	targetRadius      = game.Unit
	minTargetDistance = 5 * game.Unit
	maxTargetDistance = 12 * game.Unit
)

// updateTarget scores a target that the predicted position touches, and picks the next. Each student has their
// own target, so students do not compete.
func (r *halfRecorder) updateTarget(view *match.View, seed revision) {
	if r.target != (game.Vec{}) {
		if !view.Local.Pos.Sub(r.target).Within(targetRadius) {
			return
		}
		r.target, r.score = game.Vec{}, r.score+1
	}
	random := rand.New(rand.NewPCG(uint64(seed), uint64(view.Now)))
	offset := game.Angle(random.Uint32()).Vec(minTargetDistance + random.Int32N(maxTargetDistance-minTargetDistance))
	tile := view.Local.Pos.Add(offset).Tile()
	if view.Map.At(tile) == game.Floor { // otherwise the next frame tries again
		r.target = tile.Center()
	}
}

// WrapController returns a controller that moves to the target if there is one, and otherwise calls controller.
func (s *Student) WrapController(controller bot.Controller) bot.Controller {
	if controller == nil {
		return nil
	}
	return bot.ControllerFunc(func(view *match.View) game.Input {
		if s.view.Target == (game.Vec{}) {
			return controller.NextInput(view)
		}
		return game.Input{Move: s.view.Target.Sub(view.Local.Pos).Angle().Direction()}
	})
}
