package netcode

import "time"

// DefaultSmoothingDuration is how long the rendered position takes to reach a corrected one.
const DefaultSmoothingDuration = 100 * time.Millisecond

// Vector is what error smoothing needs of a position.
type Vector[V any] interface {
	Add(V) V
	// Scale multiplies by part/whole.
	Scale(part, whole int64) V
}

// An ErrorSmoother hides the jump of a correction. The state itself is never smoothed, because the next prediction
// must start from the authoritative state. The error is kept as a render offset instead, which decays to zero.
type ErrorSmoother[V Vector[V]] struct {
	Duration  time.Duration // zero shows every jump
	offset    V
	startTime time.Duration
}

// AddError takes the mispredicted position minus the corrected one.
func (s *ErrorSmoother[V]) AddError(positionError V, now time.Duration) {
	s.offset, s.startTime = s.Offset(now).Add(positionError), now
}

// Offset is what to add to the position before rendering it.
func (s *ErrorSmoother[V]) Offset(now time.Duration) V {
	remaining := s.Duration - (now - s.startTime)
	if remaining <= 0 {
		var zero V
		return zero
	}
	return s.offset.Scale(int64(remaining), int64(s.Duration))
}
