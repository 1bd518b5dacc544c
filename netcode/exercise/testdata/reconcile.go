//go:build exercise

package exercise

import "lagarena/netcode"

// Reconciler is exercise 2, server reconciliation. Its lesson is: lagarena learn reconciliation
type Reconciler[S, I any] struct{}

// Reconcile is called for each new snapshot. serverState is the authoritative state after the input numbered ack.
// You have:
//
//	p.Acknowledge(ack)                discards the steps up to ack, and returns the state predicted for ack
//	p.Agree(predicted, serverState)   reports whether two states are close enough
//	p.Pending                         the remaining steps, oldest first, each with an Input and a State
//	p.Move(state, input)              returns the state after one input
//	p.State                           the present state, which is rendered
//	p.Acked                           the state after the last acknowledged input
//
// If the prediction was correct, change nothing more and return false. If not, start from serverState, replay the
// pending inputs, update every stored state, and return true.
func (Reconciler[S, I]) Reconcile(p *netcode.Prediction[S, I], ack netcode.Seq, serverState S) (replayed bool) {
	// Replace this: it takes the server's old state as the present one.
	p.Acknowledge(ack)
	p.Acked, p.State = serverState, serverState
	return false
}
