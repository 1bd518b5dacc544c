package metrics

import "lagarena/game"

// stallTicks is longer than any snapshot interval, and than the gaps that packet loss leaves in a client's inputs.
const stallTicks = game.TicksPerSecond / 2

// A stallDetector finds a remote player who has a velocity but does not move although snapshots keep arriving.
// The server is getting no inputs from that player, which says nothing about the observer's interpolation.
type stallDetector struct {
	startTick   game.Tick // of the newest snapshot when the player stopped moving
	sampleCount int64     // samples without movement since startTick
	stalled     bool
}

// addSample takes one frame of a running player and returns how many samples to exclude: none normally, all
// those since startTick when a stall is detected, and then each further one until the player moves.
func (d *stallDetector) addSample(moved bool, snapshotTick game.Tick) (excludedCount int64) {
	if moved {
		*d = stallDetector{}
		return 0
	}
	if d.sampleCount == 0 {
		d.startTick = snapshotTick
	}
	d.sampleCount++
	d.stalled = d.stalled || snapshotTick-d.startTick > stallTicks
	if d.stalled {
		excludedCount, d.sampleCount = d.sampleCount, 0
	}
	return excludedCount
}
