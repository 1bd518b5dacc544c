package match

import (
	"time"

	"lagarena/game/protocol"
	"lagarena/netcode"
)

// Counters accumulate what a client has observed since it connected. The difference of two is a measurement.
type Counters struct {
	Corrections, Replays    int64
	HitsSeen, HitsConfirmed int64
	BytesDown, BytesUp      int64
	PacketsDown, PacketsUp  int64

	RoundTrip          DurationSum
	Response           DurationSum // from a key press to the frame that shows it
	InterpolationDelay DurationSum // how far ahead of the render time each snapshot arrived
	InputWait          DurationSum // in the server's input buffer
}

// A DurationSum accumulates samples for a mean.
type DurationSum struct {
	Total time.Duration
	Count int64
}

// Add adds one sample.
func (s *DurationSum) Add(sample time.Duration) { s.Total, s.Count = s.Total+sample, s.Count+1 }

// MeanSince is the mean of the samples added after an earlier copy of s, or zero if there are none.
func (s DurationSum) MeanSince(earlier DurationSum) time.Duration {
	return (s.Total - earlier.Total) / time.Duration(max(1, s.Count-earlier.Count))
}

// netStats measures a client's connection.
type netStats struct {
	Counters
	link netcode.LinkEstimator

	timedSeq  netcode.Seq // the input that carries the key press being timed, or zero
	pressTime time.Duration
}

func (s *netStats) startResponseTimer(seq netcode.Seq, now time.Duration) {
	if s.timedSeq == 0 {
		s.timedSeq, s.pressTime = seq, now
	}
}

func (s *netStats) stopResponseTimer(renderedSeq netcode.Seq, now time.Duration) {
	if s.timedSeq != 0 && renderedSeq >= s.timedSeq {
		s.Response.Add(now - s.pressTime)
		s.timedSeq = 0
	}
}

// recordSnapshot is called once for each snapshot, and returns its round trip.
func (s *netStats) recordSnapshot(
	header *protocol.SnapshotHeader, arrivalTime time.Duration, isNewest bool,
) time.Duration {
	roundTrip := max(0, arrivalTime-header.Echo.Time())
	s.RoundTrip.Add(roundTrip)
	s.InputWait.Add(header.BufferStatus.WaitTime)
	s.link.AddSnapshot(roundTrip, header.Seq, isNewest)
	return roundTrip
}
