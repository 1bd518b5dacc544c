package netcode

import "time"

// A LocalPlayer runs prediction and reconciliation for the player at this client.
//
//	for each snapshot:  ApplySnapshot, and Dilation.ApplyBufferStatus
//	for each frame:     AddInput, DueInputCount times; then send NextBatch and render State
type LocalPlayer[S, I any] struct {
	Prediction[S, I]
	Predictor    Predictor[S, I]
	Reconciler   Reconciler[S, I]
	Dilation     TimeDilation
	NoRedundancy bool // send each input only once

	NewestSeq     Seq           // of the newest input
	SentSeq       Seq           // of the newest input in any batch
	SnapshotTick  Tick          // of the newest snapshot applied
	NextInputTime time.Duration // on the client's clock

	rate  TickRate
	batch []I
}

// A Reconciliation is the effect of one snapshot on a prediction.
type Reconciliation[S, I any] struct {
	Tick                   Tick
	Ack                    Seq
	Predicted, ServerState S            // after the input numbered Ack
	Before, After          S            // the present state
	Pending                []Step[S, I] // valid until the prediction next changes
	Replayed               bool
}

// NewLocalPlayer returns a player with prediction and reconciliation on, whose first input is due now.
func NewLocalPlayer[S, I any](rules Rules[S, I], rate TickRate, now time.Duration) LocalPlayer[S, I] {
	return LocalPlayer[S, I]{
		Rules: rules, Predictor: ClientPredictor[S, I]{}, Reconciler: ReplayReconciler[S, I]{},
		Dilation: TimeDilation{Rate: rate}, NextInputTime: now, rate: rate,
	}
}

// DueInputCount returns how many inputs have become due by now, and advances NextInputTime past them.
func (l *LocalPlayer[S, I]) DueInputCount(now time.Duration) (count int) {
	if now-l.NextInputTime > l.rate.TimeOf(l.rate.MaxCatchUpTicks()) {
		l.NextInputTime = now // the process was suspended, and the server would discard the backlog
	}
	for ; l.NextInputTime <= now; l.NextInputTime += l.Dilation.InputInterval() {
		count++
	}
	return count
}

// AddInput gives input the next sequence number, and predicts its result.
func (l *LocalPlayer[S, I]) AddInput(input I) {
	l.NewestSeq++
	l.Predictor.Predict(&l.Prediction, l.NewestSeq, input)
}

// NextBatch returns the inputs to send, which are valid until the next call. It repeats every pending input, so the
// next packet repairs the loss of this one. That is input redundancy.
func (l *LocalPlayer[S, I]) NextBatch(now time.Duration) InputBatch[I] {
	l.batch = l.batch[:0]
	for i := range l.Pending {
		if step := &l.Pending[i]; !l.NoRedundancy || step.Seq > l.SentSeq {
			l.batch = append(l.batch, step.Input)
		}
	}
	l.SentSeq = l.NewestSeq
	return InputBatch[I]{Inputs: l.batch, NewestSeq: l.NewestSeq, SendTime: now}
}

// ApplySnapshot reconciles with serverState, which the server had in tick after the input numbered ack.
// It ignores a duplicated or reordered snapshot, and then returns false.
func (l *LocalPlayer[S, I]) ApplySnapshot(tick Tick, ack Seq, serverState S) (Reconciliation[S, I], bool) {
	if tick <= l.SnapshotTick {
		return Reconciliation[S, I]{}, false
	}
	l.SnapshotTick = tick
	if len(l.Pending) == MaxPending && ack == l.AckedSeq {
		return Reconciliation[S, I]{}, true // the uplink is stalled, and the inputs to replay from ack are gone
	}
	result := Reconciliation[S, I]{Tick: tick, Ack: ack, ServerState: serverState, Before: l.State}
	result.Predicted = l.predictedState(ack)
	result.Replayed = l.Reconciler.Reconcile(&l.Prediction, ack, serverState)
	result.After, result.Pending = l.State, l.Pending
	return result, true
}

func (l *LocalPlayer[S, I]) predictedState(seq Seq) S {
	for i := range l.Pending {
		if l.Pending[i].Seq == seq {
			return l.Pending[i].State
		}
	}
	return l.Acked
}
