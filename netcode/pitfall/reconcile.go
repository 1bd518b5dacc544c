package pitfall

import (
	"slices"

	"lagarena/netcode"
)

// ComparePresent compares the server's old state with the present prediction. A moving player has moved since,
// so nearly every snapshot looks like a misprediction and causes a needless replay.
type ComparePresent[S, I any] struct{}

// Reconcile compares states from two different ticks.
func (ComparePresent[S, I]) Reconcile(p *netcode.Prediction[S, I], ack netcode.Seq, serverState S) bool {
	p.Acknowledge(ack)
	if p.Agree(p.State, serverState) { // wrong: State is a round trip newer
		return false
	}
	p.State = replaySteps(p, serverState, p.Pending)
	return true
}

// NoAck ignores which inputs the server has applied, so it replays its whole history on a state that already
// includes most of it. The player is rendered far ahead of the real position.
type NoAck[S, I any] struct {
	history []netcode.Step[S, I]
}

// Reconcile replays every input in the history.
func (n *NoAck[S, I]) Reconcile(p *netcode.Prediction[S, I], ack netcode.Seq, serverState S) bool {
	for _, step := range p.Pending {
		if len(n.history) == 0 || step.Seq > n.history[len(n.history)-1].Seq {
			n.history = append(n.history, step)
		}
	}
	n.history = slices.Delete(n.history, 0, max(0, len(n.history)-netcode.MaxPending))
	p.Acknowledge(ack)                               // only so that packets stay their usual size
	p.State = replaySteps(p, serverState, n.history) // wrong: the server has applied all but the last few
	return true
}

func replaySteps[S, I any](rules netcode.Rules[S, I], state S, steps []netcode.Step[S, I]) S {
	for _, step := range steps {
		state = rules.Move(state, step.Input)
	}
	return state
}
