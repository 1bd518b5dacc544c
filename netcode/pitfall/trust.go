package pitfall

import (
	"time"

	"lagarena/netcode"
)

// TrustClient applies inputs as fast as they arrive. Each is a legal step, but nothing limits their rate, so the
// client with the fastest clock moves fastest. That is a speed hack.
type TrustClient[I any] struct {
	inputs         []I
	newestSeq, ack netcode.Seq
}

// PushInputs stores the inputs that are new.
func (t *TrustClient[I]) PushInputs(batch netcode.InputBatch[I], _ time.Duration) {
	newCount := int(max(0, min(batch.NewestSeq-t.newestSeq, netcode.Seq(len(batch.Inputs)))))
	t.inputs = append(t.inputs, batch.Inputs[len(batch.Inputs)-newCount:]...)
	t.newestSeq = max(t.newestSeq, batch.NewestSeq)
}

// PopInputs returns every buffered input.
func (t *TrustClient[I]) PopInputs(netcode.Tick, time.Duration) []I {
	all := t.inputs // wrong: one tick has time for one input
	t.inputs, t.ack = all[:0], t.newestSeq
	return all
}

// Ack is the sequence number of the last input popped.
func (t *TrustClient[I]) Ack() netcode.Seq { return t.ack }

// Status is zero, since no input waits.
func (t *TrustClient[I]) Status() netcode.BufferStatus { return netcode.BufferStatus{} }

// Len is how many inputs are buffered.
func (t *TrustClient[I]) Len() int { return len(t.inputs) }
