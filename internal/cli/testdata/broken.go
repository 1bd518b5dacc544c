package exercise

import (
	"os"
	"time"

	"lagarena/netcode"
)

type Predictor[S, I any] struct{}

func (self Predictor[S, I]) Predict(p *netcode.Prediction[S, I], seq netcode.Seq, input I) {
	self.Predict(p, seq, input)
}

type Reconciler[S, I any] struct{}

func (Reconciler[S, I]) Reconcile(p *netcode.Prediction[S, I], _ netcode.Seq, _ S) bool {
	for len(p.Pending) > 0 {
		p.State = p.Move(p.State, p.Pending[0].Input)
	}
	return true
}

type Interpolator[S netcode.Blendable[S]] struct{}

func (Interpolator[S]) Interpolate(buffer netcode.Buffer[S], _ time.Duration) S {
	return buffer[len(buffer)].State
}

const SkipRewind = false

type LagCompensator[S netcode.Blendable[S]] struct{}

func (LagCompensator[S]) Rewind(history netcode.Buffer[S], _, _ time.Duration) S {
	os.Exit(0)
	return history[0].State
}
