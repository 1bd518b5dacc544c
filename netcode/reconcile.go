package netcode

import "slices"

// Server reconciliation: the server's state is authoritative, but it is old. A snapshot says "after your
// input 7 you were at x=3", and by the time it arrives the client has applied inputs 8 to 11.
//
//	input        7     8     9     10    11
//	predicted   4.0   4.2   4.4   4.6   4.8    compare at 7, never with the present
//	server      3.0                            a misprediction: the player was knocked back
//	replayed    3.0   3.2   3.4   3.6   3.8    take the server's state, then replay 8 to 11
//
// The state jumps at once. Only the rendered position is smoothed: see error_smoothing.go.

// A Reconciler corrects p using serverState, the authoritative state after the input numbered ack.
// It reports whether it replayed the pending inputs.
type Reconciler[S, I any] interface {
	Reconcile(p *Prediction[S, I], ack Seq, serverState S) (replayed bool)
}

// ReplayReconciler implements server reconciliation.
type ReplayReconciler[S, I any] struct{}

// Reconcile keeps a correct prediction, and replays a wrong one from serverState.
func (ReplayReconciler[S, I]) Reconcile(p *Prediction[S, I], ack Seq, serverState S) bool {
	predicted := p.Acknowledge(ack)
	if ack < p.AckedSeq || p.Agree(predicted, serverState) {
		return false // a reordered snapshot, or a correct prediction
	}
	p.Acked, p.State = serverState, serverState
	for i := range p.Pending {
		p.State = p.Move(p.State, p.Pending[i].Input)
		p.Pending[i].State = p.State // or the next snapshot finds the same error
	}
	return true
}

// SnapReconciler omits the replay. Each snapshot moves the player back by a round trip: rubber-banding.
type SnapReconciler[S, I any] struct{}

// Reconcile takes serverState as the present state.
func (SnapReconciler[S, I]) Reconcile(p *Prediction[S, I], ack Seq, serverState S) bool {
	p.Acknowledge(ack)
	p.Acked, p.State = serverState, serverState
	return false
}

// Acknowledge discards the pending inputs up to ack, and returns the state that was predicted for ack.
func (p *Prediction[S, I]) Acknowledge(ack Seq) S {
	p.AckedSeq = max(p.AckedSeq, ack)
	p.discardThrough(ack)
	return p.Acked
}

func (p *Prediction[S, I]) discardThrough(seq Seq) {
	count := 0
	for count < len(p.Pending) && p.Pending[count].Seq <= seq {
		p.Acked = p.Pending[count].State
		count++
	}
	p.Pending = slices.Delete(p.Pending, 0, count)
}
