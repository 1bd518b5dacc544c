package netcode_test

import (
	"slices"
	"testing"
	"time"

	"lagarena/netcode"
)

func TestPendingInputsAreBounded(t *testing.T) {
	p := predictSteps(1000)
	if len(p.Pending) != netcode.MaxPending || p.Pending[netcode.MaxPending-1].Seq != 1000 || p.State != 1000 {
		t.Errorf("%d inputs pending at position %d", len(p.Pending), p.State)
	}
}

func TestEachMispredictionIsReplayedOnce(t *testing.T) {
	p := predictSteps(6)
	var got []bool
	for i, snapshot := range []struct {
		ack   netcode.Seq
		state position
	}{{1, 1}, {2, 12}, {2, 12}, {3, 13}, {3, 20}} {
		result, _ := p.ApplySnapshot(netcode.Tick(i+1), snapshot.ack, snapshot.state)
		got = append(got, result.Replayed)
	}
	if expected := []bool{false, true, false, false, true}; !slices.Equal(got, expected) || p.State != 23 {
		t.Errorf("replays %v and position %d, expected %v and 23", got, p.State, expected)
	}
}

func TestReconcilerIgnoresAnOlderAck(t *testing.T) {
	p := predictSteps(10)
	var reconciler netcode.ReplayReconciler[position, int]
	reconciler.Reconcile(&p.Prediction, 7, 7)
	reconciler.Reconcile(&p.Prediction, 5, 5)
	if p.State != 10 {
		t.Errorf("position %d, expected 10", p.State)
	}
}

func TestReorderedSnapshotWithTheSameAckIsIgnored(t *testing.T) {
	p := predictSteps(10)
	p.ApplySnapshot(101, 7, 4) // after a knockback of 3
	if _, applied := p.ApplySnapshot(100, 7, 7); applied || p.State != 7 {
		t.Errorf("applied %v and position %d, expected false and 7", applied, p.State)
	}
}

func TestBatchesRepeatPendingInputsUnlessRedundancyIsOff(t *testing.T) {
	for noRedundancy, expected := range map[bool]int{false: 3, true: 1} {
		p := predictSteps(4)
		p.NoRedundancy = noRedundancy
		p.NextBatch(0)
		p.ApplySnapshot(1, 2, 2)
		p.AddInput(1)
		if batch := p.NextBatch(0); len(batch.Inputs) != expected || batch.NewestSeq != 5 {
			t.Errorf("NoRedundancy %v: got %+v, expected %d inputs ending at 5", noRedundancy, batch, expected)
		}
	}
}

func TestSuspendedClientMakesUpShortGapsOnly(t *testing.T) {
	p := predictSteps(0)
	got := []int{p.DueInputCount(0), p.DueInputCount(ms), p.DueInputCount(100 * ms), p.DueInputCount(time.Minute)}
	if expected := []int{1, 0, 6, 1}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestTimeDilationFollowsTheSurplusWithinLimits(t *testing.T) {
	interval := rate.Interval()
	for surplus, expected := range map[time.Duration]time.Duration{
		0: interval, time.Second: interval + interval/12, -time.Second: interval - interval/12,
	} {
		dilation := netcode.TimeDilation{Rate: rate}
		for range 100 {
			dilation.ApplyBufferStatus(netcode.BufferStatus{Surplus: surplus})
		}
		if got := dilation.InputInterval(); got != expected {
			t.Errorf("surplus %v: interval %v, expected %v", surplus, got, expected)
		}
	}
}

func TestTimeDilationCancelsClockDrift(t *testing.T) {
	dilation := netcode.TimeDilation{Rate: rate}
	var surplus time.Duration
	for range 60 * rate { // the client's clock runs 1% fast
		surplus += rate.Interval() - dilation.InputInterval()*100/101
		dilation.ApplyBufferStatus(netcode.BufferStatus{Surplus: surplus})
	}
	if surplus.Abs() > ms {
		t.Errorf("surplus %v after a minute, expected under 1ms", surplus)
	}
}

func TestErrorSmootherDecaysAndAccumulates(t *testing.T) {
	smoother := netcode.ErrorSmoother[position]{Duration: 100 * ms}
	smoother.AddError(40, 0)
	got := []position{smoother.Offset(0), smoother.Offset(50 * ms)}
	smoother.AddError(60, 50*ms)
	got = append(got, smoother.Offset(50*ms), smoother.Offset(125*ms), smoother.Offset(150*ms))
	if expected := []position{40, 20, 80, 20, 0}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}
