package netcode_test

import (
	"slices"
	"testing"

	"lagarena/netcode"
)

// newBatch returns a batch whose inputs are their own sequence numbers.
func newBatch(first, last netcode.Seq) (batch netcode.InputBatch[netcode.Seq]) {
	for seq := first; seq <= last; seq++ {
		batch.Inputs = append(batch.Inputs, seq)
	}
	batch.NewestSeq, batch.SendTime = last, rate.TimeOf(netcode.Tick(last))
	return batch
}

func TestJitterBufferNeverInventsOrRepeatsAnInput(t *testing.T) {
	buffer := netcode.NewJitterBuffer[netcode.Seq](rate)
	arrivals := map[netcode.Tick]netcode.InputBatch[netcode.Seq]{
		1: newBatch(1, 1), 3: newBatch(1, 3), 4: newBatch(1, 2), 6: newBatch(5, 5),
	}
	var got [][]netcode.Seq
	for tick := netcode.Tick(1); tick <= 8; tick++ {
		if batch, ok := arrivals[tick]; ok {
			buffer.PushInputs(batch, rate.TimeOf(tick))
		}
		got = append(got, slices.Clone(buffer.PopInputs(tick, rate.TimeOf(tick))))
	}
	expected := [][]netcode.Seq{{1}, {}, {2}, {3}, {}, {}, {5}, {}}
	if !slices.EqualFunc(got, expected, slices.Equal) || buffer.Ack() != 5 {
		t.Errorf("got %v with ack %d, expected %v with ack 5", got, buffer.Ack(), expected)
	}
}

func TestJitterBufferDiscardsTheBacklogOfAnOutageAndCatchesUpOnTheRest(t *testing.T) {
	buffer := netcode.NewJitterBuffer[netcode.Seq](rate)
	buffer.PushInputs(newBatch(1, 1), rate.TimeOf(1))
	buffer.PopInputs(1, rate.TimeOf(1))
	catchUp := rate.MaxCatchUpTicks()
	var got []netcode.Seq
	for tick := netcode.Tick(300); tick <= 300+catchUp; tick++ {
		buffer.PushInputs(newBatch(2, netcode.Seq(tick)), rate.TimeOf(tick))
		got = append(got, buffer.PopInputs(tick, rate.TimeOf(tick))...)
	}
	expected := newBatch(netcode.Seq(300-catchUp), netcode.Seq(300+catchUp)).Inputs
	if !slices.Equal(got, expected) || buffer.Len() != 0 {
		t.Errorf("got %v with %d left, expected %v", got, buffer.Len(), expected)
	}
}

func TestWaitingForTheFirstInputEarnsNoCatchUp(t *testing.T) {
	buffer := netcode.NewJitterBuffer[netcode.Seq](rate)
	for tick := netcode.Tick(1); tick < 100; tick++ {
		buffer.PopInputs(tick, rate.TimeOf(tick))
	}
	buffer.PushInputs(newBatch(1, 10), rate.TimeOf(100))
	appliedCount := 0
	for tick := netcode.Tick(100); tick < 105; tick++ {
		appliedCount += len(buffer.PopInputs(tick, rate.TimeOf(tick)))
	}
	if appliedCount != 5 {
		t.Errorf("applied %d inputs in 5 ticks, expected 5", appliedCount)
	}
}
