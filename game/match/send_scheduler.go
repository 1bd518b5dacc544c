package match

import "lagarena/game"

// A sendScheduler spreads a send rate evenly over the ticks of a second.
type sendScheduler struct{ credit int }

// newSendScheduler returns a scheduler whose phase depends on index, so that the snapshots for many clients are
// spread over the ticks and do not queue behind each other.
func newSendScheduler(index int) sendScheduler {
	const stride = 37 // about the golden ratio of TicksPerSecond
	return sendScheduler{index * stride % game.TicksPerSecond}
}

// advance moves on one tick, and reports whether a packet is due in it at packetsPerSecond.
func (s *sendScheduler) advance(packetsPerSecond int) bool {
	s.credit += max(MinRate, min(packetsPerSecond, game.TicksPerSecond))
	due := s.credit >= game.TicksPerSecond
	s.credit %= game.TicksPerSecond
	return due
}
