package netcode

import (
	"math/bits"
	"time"
)

const (
	roundTripWindow = 32  // samples
	lossWindow      = 512 // snapshots
	reorderWindow   = 8   // a snapshot that this many later ones have overtaken is lost
	maxLossRun      = 24  // a longer run of lost snapshots is an outage, not random loss
)

// A LinkEstimator measures a connection from the snapshots that arrive on it. The zero value is ready.
type LinkEstimator struct {
	RoundTrip time.Duration // a moving average
	Jitter    time.Duration // the mean difference between consecutive round trips, as in RFC 3550
	Loss      float64       // the fraction of recent snapshots

	sampleCount   time.Duration
	lastRoundTrip time.Duration

	newestSeq            uint8
	missing              uint64 // bit n is set if the snapshot n before the newest has not arrived
	lostCount, sentCount int
}

// AddSnapshot takes a snapshot's round trip and its sequence number, which counts the snapshots sent on this
// connection and may wrap. isNewest says that its tick is the highest so far.
func (e *LinkEstimator) AddSnapshot(roundTrip time.Duration, seq uint8, isNewest bool) {
	if e.sampleCount > 0 {
		e.Jitter += ((roundTrip - e.lastRoundTrip).Abs() - e.Jitter) / e.sampleCount
		e.countLoss(seq, isNewest)
	} else {
		e.newestSeq = seq
	}
	e.sampleCount = min(e.sampleCount+1, roundTripWindow)
	e.RoundTrip += (roundTrip - e.RoundTrip) / e.sampleCount
	e.lastRoundTrip = roundTrip
}

func (e *LinkEstimator) countLoss(seq uint8, isNewest bool) {
	if !isNewest {
		e.missing &^= 1 << (e.newestSeq - seq)
		return
	}
	advance := seq - e.newestSeq
	e.newestSeq = seq
	if advance == 0 || advance > maxLossRun {
		return
	}
	e.missing = e.missing<<advance | (1<<advance - 2)
	e.lostCount += bits.OnesCount64(e.missing >> reorderWindow)
	e.missing &= 1<<reorderWindow - 1
	e.sentCount += int(advance)
	e.Loss = float64(e.lostCount) / float64(e.sentCount)
	if e.sentCount >= 2*lossWindow {
		e.lostCount, e.sentCount = e.lostCount/2, e.sentCount/2
	}
}
