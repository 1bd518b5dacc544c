package render

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
)

const (
	// KillCamTicks is how many ticks before a death its replay starts.
	KillCamTicks = 60

	// ticksAfterDeath is how far render time must pass a death before the frames include the fatal shot.
	ticksAfterDeath = 3
)

// A KillCamRecorder makes a KillCam of each death. The server sends only DeathInfo.ViewDelay and DeathInfo.Rewind
// for it: the client's views already hold the authoritative positions.
type KillCamRecorder struct {
	Last *KillCam // nil before the first death
}

// Observe must be called after each call of history.Record.
func (r *KillCamRecorder) Observe(history *ViewHistory) {
	view := history.newest()
	death := view.LastDeath
	isNewDeath := death.Tick != 0 && (r.Last == nil || r.Last.Death != death)
	if isNewDeath && view.RenderTime >= game.TimeOf(death.Tick+ticksAfterDeath) {
		// The victim's pane is as far behind as the victim's render time, and the killer's as far as their view.
		delay := max(death.ViewDelay.Duration(), game.TimeOf(view.Tick)-view.RenderTime)
		startTime := game.TimeOf(death.Tick-KillCamTicks-ticksAfterDeath) - delay
		r.Last = newKillCam(history.selectFrames(func(frame *match.View) bool { return frame.RenderTime >= startTime }))
	}
}

// A KillCam replays one death as the victim, the server and the killer saw it.
type KillCam struct {
	Death  game.DeathInfo
	Killer match.RosterEntry
	frames []*match.View       // oldest first
	shots  []match.VisibleShot // the last state of each shot in frames

	serverViews []match.View // only from a recording, in place of shots; one for each tick
}

func newKillCam(frames []*match.View) *KillCam {
	last := frames[len(frames)-1]
	k := &KillCam{Death: last.LastDeath, Killer: last.Roster[last.LastDeath.Killer], frames: frames}
	for _, frame := range slices.Backward(frames) {
		for _, shot := range frame.Shots {
			isSame := func(other match.VisibleShot) bool { return other.Owner == shot.Owner && other.ID == shot.ID }
			if !slices.ContainsFunc(k.shots, isSame) {
				k.shots = append(k.shots, shot)
			}
		}
	}
	return k
}

// findLastFrame returns the index of the last frame that satisfies predicate, or 0 if none does.
func (k *KillCam) findLastFrame(predicate func(*match.View) bool) int {
	index := len(k.frames) - 1
	for index > 0 && !predicate(k.frames[index]) {
		index--
	}
	return index
}

// findViewBefore returns the last view that the victim saw before the snapshot of tick arrived.
func (k *KillCam) findViewBefore(tick game.Tick) *match.View {
	return k.frames[k.findLastFrame(func(view *match.View) bool { return view.Tick < tick })]
}

// samplePlayer interpolates the authoritative state of slot at serverTime.
func (k *KillCam) samplePlayer(slot game.Slot, serverTime time.Duration) game.PlayerSnapshot {
	index := k.findLastFrame(func(view *match.View) bool { return view.RenderTime <= serverTime })
	from, to := k.frames[index], k.frames[min(index+1, len(k.frames)-1)]
	if int(slot) >= min(len(from.Players), len(to.Players)) {
		return game.PlayerSnapshot{}
	}
	if serverTime <= from.RenderTime || to.RenderTime <= from.RenderTime {
		return from.Players[slot]
	}
	return from.Players[slot].Blend(to.Players[slot], serverTime-from.RenderTime, to.RenderTime-from.RenderTime)
}
