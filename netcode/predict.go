package netcode

// Client-side prediction: the client does not wait for the server to report its position. It applies each
// input itself, with the server's rules.
//
//	client  input 7 --- 8 --- 9 --- 10 --- 11      each input moves the player at once,
//	              \                       /        and stays pending
//	               \                     / "after 7 you were here"
//	server          `------- 7 ---------'          until the server acknowledges it
//
// Move is deterministic, and the server applies the same inputs in the same order. So the prediction is exact
// unless something happened on the server that the client could not know. For that, see reconcile.go.

// MaxPending bounds the inputs that are kept while the server acknowledges none.
const MaxPending = 128

// Rules is what prediction needs of a game whose player has state S and makes inputs I.
type Rules[S, I any] interface {
	// Move returns the state after one input. It must be deterministic.
	Move(S, I) S
	// Agree reports whether predicted is close enough to the authoritative serverState to keep.
	Agree(predicted, serverState S) bool
}

// A Step is one input, and the state that was predicted to follow it.
type Step[S, I any] struct {
	Seq   Seq
	Input I
	State S
}

// A Prediction is the client's estimate of the local player's state.
type Prediction[S, I any] struct {
	Rules[S, I]
	State    S            // after the newest input: this is what is rendered
	Pending  []Step[S, I] // not yet acknowledged, oldest first
	Acked    S            // after the last acknowledged input
	AckedSeq Seq          // the highest ack so far
}

// A Predictor decides what a new input does before the server has received it.
type Predictor[S, I any] interface {
	Predict(p *Prediction[S, I], seq Seq, input I)
}

// ClientPredictor implements client-side prediction.
type ClientPredictor[S, I any] struct{}

// Predict applies input now, and keeps the result to compare with the server's.
func (ClientPredictor[S, I]) Predict(p *Prediction[S, I], seq Seq, input I) {
	p.State = p.Move(p.State, input)
	p.Keep(Step[S, I]{Seq: seq, Input: input, State: p.State})
}

// NoPrediction waits for the server: an input takes a round trip to show.
type NoPrediction[S, I any] struct{}

// Predict only keeps input for sending.
func (NoPrediction[S, I]) Predict(p *Prediction[S, I], seq Seq, input I) {
	p.Keep(Step[S, I]{Seq: seq, Input: input, State: p.State})
}

// Keep appends step to p.Pending. At MaxPending it discards the oldest.
func (p *Prediction[S, I]) Keep(step Step[S, I]) {
	if len(p.Pending) == MaxPending {
		p.discardThrough(p.Pending[0].Seq)
	}
	p.Pending = append(p.Pending, step)
}
