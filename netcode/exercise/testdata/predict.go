//go:build exercise

package exercise

import "lagarena/netcode"

// Predictor is exercise 1, client-side prediction. Its lesson is: lagarena learn prediction
//
// S is a player's state, and I is one input. You need not know the fields of either.
type Predictor[S, I any] struct{}

// Predict is called once for each new input, whose sequence number is seq. You have:
//
//	p.State                the state that is rendered
//	p.Move(state, input)   returns the state after one input, exactly as the server will compute it
//	p.Keep(step)           adds a step to the pending ones, whose inputs are sent to the server
//
// Make the input take effect at once. The step that you keep must hold the state after the input, because that is
// what the server's snapshot will be compared with.
func (Predictor[S, I]) Predict(p *netcode.Prediction[S, I], seq netcode.Seq, input I) {
	// Replace this: it sends the input, but the player does not move until the server replies.
	p.Keep(netcode.Step[S, I]{Seq: seq, Input: input, State: p.State})
}
