package exercise

// These solutions use only the names that the first release's templates offered, and must keep compiling.

import (
	"time"

	"lagarena/netcode"
)

type Predictor[S, I any] struct{}

func (Predictor[S, I]) Predict(p *netcode.Prediction[S, I], seq netcode.Seq, input I) {
	p.State = p.Move(p.State, input)
	p.Keep(netcode.Step[S, I]{Seq: seq, Input: input, State: p.State})
}

type Reconciler[S, I any] struct{}

func (Reconciler[S, I]) Reconcile(p *netcode.Prediction[S, I], ack netcode.Seq, actual S) (replayed bool) {
	if p.Agree(p.Acknowledge(ack), actual) {
		return false
	}
	p.Acked, p.State = actual, actual
	for i := range p.Pending {
		p.State = p.Move(p.State, p.Pending[i].Input)
		p.Pending[i].State = p.State
	}
	return true
}

type Interpolator[S netcode.Blendable[S]] struct{}

func (Interpolator[S]) Interpolate(buffer netcode.Buffer[S], renderTime time.Duration) S {
	if renderTime <= buffer[0].At {
		return buffer[0].State
	}
	for i, to := range buffer[1:] {
		if from := buffer[i]; renderTime < to.At {
			return from.State.Blend(to.State, renderTime-from.At, to.At-from.At)
		}
	}
	return buffer[len(buffer)-1].State
}
