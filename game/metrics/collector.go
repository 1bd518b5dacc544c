package metrics

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
)

// WarmUp is how long a Collector waits for the interpolation clock and the input buffer to converge.
const WarmUp = 2 * time.Second

// A Collector measures one client. The zero Collector starts its warm-up at the first frame that it observes.
type Collector struct {
	started, warmedUp bool
	first             sample // at the end of the warm-up, or until then at its start
	previous          sample
	previousPlayers   []game.PlayerSnapshot
	previousLocal     game.PlayerSnapshot // the local player's authoritative state

	frameCount, starvedCount int64
	runningCount             int64 // frames of remote players running at constant velocity
	stutterCount             int64 // those in which the rendered speed was over 25% off
	distance                 int64
	stalls                   [game.MaxPlayers]stallDetector // by slot
}

type sample struct {
	time     time.Duration
	tick     game.Tick
	counters match.Counters
}

// Observe records one frame.
func (c *Collector) Observe(view *match.View) {
	if view.Map == nil {
		return
	}
	current := sample{time: view.Now, tick: view.Tick, counters: view.Counters}
	switch {
	case !c.started:
		c.first = current
		c.started = true
	case c.warmedUp:
		c.measureFrame(view)
		c.measureStutter(view)
	case view.Now-c.first.time >= WarmUp:
		c.first = current
		c.warmedUp = true
	}
	c.previous = current
	c.previousPlayers = append(c.previousPlayers[:0], view.Players...)
	c.previousLocal = game.PlayerSnapshot{Pos: view.Local.ServerPos, Status: view.Local.Status}
}

// Reset discards all measurements, and starts again at view without a warm-up.
func (c *Collector) Reset(view *match.View) {
	*c = Collector{}
	c.Observe(view)
	c.warmedUp = c.started
}

func (c *Collector) measureFrame(view *match.View) {
	c.frameCount++
	if view.BufferedTime <= 0 {
		c.starvedCount++
	}
	if view.Local.SameSpawn(c.previousLocal.Status) {
		c.distance += int64(view.Local.ServerPos.Sub(c.previousLocal.Pos).Length())
	}
}

// measureStutter compares the distance that each running remote player moved on screen with the run speed.
func (c *Collector) measureStutter(view *match.View) {
	expectedDistance := int64(game.RunSpeed) * int64(view.Now-c.previous.time) / int64(game.TickInterval)
	for slot := range min(len(view.Players), len(c.previousPlayers)) {
		current, previous := &view.Players[slot], &c.previousPlayers[slot]
		isRunning := current.Vel == previous.Vel && isRunSpeed(current.Vel) && current.SameSpawn(previous.Status)
		if !isRunning || view.IsLocal(game.Slot(slot)) {
			c.stalls[slot] = stallDetector{}
			continue
		}
		c.runningCount++
		deviation := int64(current.Pos.Sub(previous.Pos).Length()) - expectedDistance
		if 4*max(deviation, -deviation) > expectedDistance {
			c.stutterCount++
		}
		excludedCount := c.stalls[slot].addSample(current.Pos != previous.Pos || expectedDistance == 0, view.Tick)
		c.runningCount -= excludedCount
		c.stutterCount -= excludedCount
	}
}

// isRunSpeed is false for a player who stands, dashes, slides along a wall or is under knockback.
func isRunSpeed(velocity game.Vec) bool {
	return velocity.Within(game.RunSpeed+1) && !velocity.Within(game.RunSpeed-1)
}

// Metrics returns the measurements so far. Players is 0 until the warm-up is over.
func (c *Collector) Metrics() Metrics {
	if c.frameCount == 0 {
		return Combine()
	}
	start, end := &c.first.counters, &c.previous.counters
	elapsed := c.previous.time - c.first.time
	tickCount := max(1, c.previous.tick-c.first.tick)
	toRate := func(count int64, unit time.Duration) float64 {
		return float64(count) * float64(unit) / float64(elapsed)
	}
	return Metrics{
		Players:            1,
		RoundTrip:          averageMillis(start.RoundTrip, end.RoundTrip),
		Response:           averageMillis(start.Response, end.Response),
		Corrections:        toRate(end.Corrections-start.Corrections, time.Minute),
		Replays:            toRate(end.Replays-start.Replays, time.Minute),
		InterpolationDelay: averageMillis(start.InterpolationDelay, end.InterpolationDelay),
		Starved:            float64(100*c.starvedCount) / float64(c.frameCount),
		Stutter:            float64(100*c.stutterCount) / float64(c.runningCount),
		InputWait:          averageMillis(start.InputWait, end.InputWait),
		HitsSeen:           end.HitsSeen - start.HitsSeen,
		HitsConfirmed:      end.HitsConfirmed - start.HitsConfirmed,
		DownBytes:          toRate(end.BytesDown-start.BytesDown, time.Second),
		UpBytes:            toRate(end.BytesUp-start.BytesUp, time.Second),
		DownPackets:        toRate(end.PacketsDown-start.PacketsDown, time.Second),
		UpPackets:          toRate(end.PacketsUp-start.PacketsUp, time.Second),
		Speed:              float64(c.distance*game.TicksPerSecond) / float64(game.Unit*tickCount),
	}
}

// averageMillis returns the mean of the durations added between start and end, or NaN if there were none.
func averageMillis(start, end match.DurationSum) float64 {
	return Millis(end.Total-start.Total) / float64(end.Count-start.Count)
}
