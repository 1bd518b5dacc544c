package exercise

import (
	"time"

	"lagarena/netcode"
)

const SkipRewind = false

type LagCompensator[S netcode.Blendable[S]] struct{}

func (LagCompensator[S]) Rewind(history netcode.Buffer[S], serverTime, renderTime time.Duration) S {
	return Interpolator[S]{}.Interpolate(history, max(renderTime, serverTime-netcode.MaxRewind))
}
