package pitfall

import (
	"time"

	"lagarena/netcode"
)

// ArrivalStamps stamps each snapshot with its arrival time. The server sends snapshots at even intervals but they do
// not arrive so, and the link's jitter becomes stutter in the remote players' speed.
type ArrivalStamps struct {
	offset  time.Duration // set by the first snapshot, only to keep times near the server's
	started bool
}

// StampSnapshot ignores the snapshot's tick.
func (s *ArrivalStamps) StampSnapshot(snapshot netcode.SnapshotArrival) time.Duration {
	if !s.started {
		s.offset, s.started = snapshot.ArrivalTime-snapshot.ServerTime, true
	}
	return snapshot.ArrivalTime - s.offset // wrong: the link's timing, not the game's
}

// RenderTime is one interpolation delay ago.
func (s *ArrivalStamps) RenderTime(now, delay time.Duration) time.Duration {
	return now - s.offset - delay
}

// SenderClock synchronizes with the server's clock, and renders one interpolation delay behind that. The one-way
// latency is then subtracted from the delay, and a high latency starves the buffer.
type SenderClock struct {
	netcode.InterpolationClock
	latency time.Duration
}

// StampSnapshot records the one-way latency.
func (s *SenderClock) StampSnapshot(snapshot netcode.SnapshotArrival) time.Duration {
	s.latency = snapshot.RoundTrip / 2
	return s.InterpolationClock.StampSnapshot(snapshot)
}

// RenderTime is one interpolation delay behind the server's present.
func (s *SenderClock) RenderTime(now, delay time.Duration) time.Duration {
	return s.InterpolationClock.RenderTime(now, delay-s.latency) // wrong: snapshots are already that old on arrival
}
