package netsim_test

import (
	"encoding/binary"
	"math"
	"testing"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

const (
	messageCount = 100_000
	sendInterval = 10 * time.Millisecond
)

type arrival struct {
	seq   int
	delay time.Duration
}

// sendMessages sends numbered messages upstream, and returns them in arrival order.
func sendMessages(profile netsim.Profile, reliable bool) (got []arrival) {
	clientEnd, serverEnd := netsim.NewPipe()
	link := netsim.New(clientEnd, profile, 1)
	for n := range messageCount + 1000 {
		now := time.Duration(n) * sendInterval
		link.Flush(now)
		if n < messageCount {
			link.Send(netcode.Message{Data: binary.AppendUvarint(nil, uint64(n)), Reliable: reliable, Time: now})
		}
		for m, ok := serverEnd.Receive(now); ok; m, ok = serverEnd.Receive(now) {
			seq, _ := binary.Uvarint(m.Data)
			got = append(got, arrival{int(seq), m.Time - time.Duration(seq)*sendInterval})
		}
	}
	return got
}

func TestPresetsProduceTheirDelayLossAndBurstLength(t *testing.T) {
	for _, preset := range netsim.Presets {
		got := sendMessages(preset, false)
		arrived, reordered := make([]bool, messageCount), false
		for i, a := range got {
			arrived[a.seq] = true
			reordered = reordered || i > 0 && a.seq < got[i-1].seq
			if (a.delay - preset.RoundTrip/2).Abs() > preset.Jitter {
				t.Fatalf("%s: delay %v is outside the jitter range", preset.Name, a.delay)
			}
		}
		lostCount, burstCount := float64(messageCount-len(got)), 0.0
		for n := range arrived {
			if !arrived[n] && (n == 0 || arrived[n-1]) {
				burstCount++
			}
		}
		if math.Abs(100*lostCount/messageCount-preset.Loss) > preset.Loss/8 || reordered != (preset.Jitter > 0) {
			t.Errorf("%s: lost %v of %d; reordered: %v", preset.Name, lostCount, messageCount, reordered)
		}
		if preset.MeanBurstLength > 0 && math.Abs(lostCount/burstCount-float64(preset.MeanBurstLength)) > 0.2 {
			t.Errorf("%s: mean burst length is %v", preset.Name, lostCount/burstCount)
		}
	}
}

func TestReliableMessagesArriveInOrderDespiteLoss(t *testing.T) {
	got, maxDelay := sendMessages(netsim.Awful, true), time.Duration(0)
	for i, a := range got {
		maxDelay = max(maxDelay, a.delay)
		if a.seq != i {
			t.Fatalf("message %d arrived at index %d", a.seq, i)
		}
	}
	if len(got) != messageCount || maxDelay < netsim.Awful.RoundTrip {
		t.Errorf("%d messages arrived, with a maximum delay of %v; expected all, and some retransmitted",
			len(got), maxDelay)
	}
}
