package render

import (
	"slices"

	"lagarena/game"
	"lagarena/game/match"
)

// viewHistoryLength covers a kill cam's second, and the killer's view delay before it.
const viewHistoryLength = 5 * game.TicksPerSecond / 2

// A ViewHistory keeps a client's recent views. They are immutable, so the kill cam and the final kill share them
// instead of copying: a server holds all three for each SSH guest.
type ViewHistory struct {
	frames []*match.View // oldest first
}

// Record adds a copy of the parts of view that a replay draws.
func (h *ViewHistory) Record(view *match.View) {
	frame := *view
	frame.Feed, frame.Local.Pending = nil, nil
	frame.Players, frame.Shots = slices.Clone(view.Players), slices.Clone(view.Shots)
	// Of the details, a replay draws only the damage times, and those seldom change.
	hasSameDamage := func(a, b match.PlayerDetail) bool { return a.DamageTime == b.DamageTime }
	if len(h.frames) > 0 && slices.EqualFunc(h.newest().Details, view.Details, hasSameDamage) {
		frame.Details = h.newest().Details
	} else {
		frame.Details = slices.Clone(view.Details)
	}
	if len(h.frames) == viewHistoryLength {
		h.frames = slices.Delete(h.frames, 0, 1)
	}
	h.frames = append(h.frames, &frame)
}

func (h *ViewHistory) newest() *match.View { return h.frames[len(h.frames)-1] }

// selectFrames returns the frames on the newest one's map that satisfy predicate, and always the newest.
func (h *ViewHistory) selectFrames(predicate func(*match.View) bool) []*match.View {
	return slices.DeleteFunc(slices.Clone(h.frames), func(frame *match.View) bool {
		return frame != h.newest() && (frame.Map != h.newest().Map || !predicate(frame))
	})
}
