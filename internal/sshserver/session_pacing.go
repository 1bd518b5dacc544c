package sshserver

import "time"

const (
	keepaliveInterval = time.Second
	pollInterval      = 100 * time.Millisecond // while a guest is unresponsive
)

func (s *session) sendKeepalives() {
	for s.ctx.Err() == nil {
		s.mutex.Lock()
		controller := s.frameRate
		s.mutex.Unlock()
		if controller.update(s.sendKeepalive) != nil {
			return
		}
		s.mutex.Lock()
		s.frameRate = controller
		s.mutex.Unlock()
		s.sleep(keepaliveInterval)
	}
}

// sendKeepalive returns the round trip. A keepalive queues behind the frames, and ssh answers it without the
// terminal, so it measures the connection alone.
func (s *session) sendKeepalive() (time.Duration, error) {
	sendTime := time.Now()
	s.setKeepaliveTime(sendTime)
	defer s.setKeepaliveTime(time.Time{})
	_, _, err := s.conn.SendRequest("keepalive@openssh.com", true, nil)
	return time.Since(sendTime), err
}

func (s *session) setKeepaliveTime(sendTime time.Time) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.keepaliveTime = sendTime
}

func (s *session) enforceTimeouts() {
	for s.ctx.Err() == nil {
		s.sleep(keepaliveInterval)
		s.mutex.Lock()
		idleTime := time.Since(s.lastInputTime)
		s.mutex.Unlock()
		if s.timeSinceKeepalive() > keepaliveTimeout {
			s.cancel(errNoReply)
		}
		if idleTime > idleTimeout && s.command != "watch" {
			s.cancel(errIdle)
		}
	}
}

// timeSinceKeepalive returns the age of the unanswered keepalive, or 0.
func (s *session) timeSinceKeepalive() time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.keepaliveTime.IsZero() {
		return 0
	}
	return time.Since(s.keepaliveTime)
}

func (s *session) isUnresponsive() bool { return s.timeSinceKeepalive() > unresponsiveTimeout }

func (s *session) Measure() (roundTrip time.Duration, frameRate int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.frameRate.roundTrip, s.frameRate.frameRate()
}

func (s *session) Throttle(busy time.Duration) {
	microseconds := int(min(busy, maxBusyBurst).Microseconds())
	s.sleep(s.busyLimiter.ReserveN(time.Now(), microseconds).Delay())
}

func (s *session) Read(buffer []byte) (int, error) {
	n, err := s.channel.Read(buffer)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lastInputTime = time.Now()
	return n, err
}

// Write sends one frame, and blocks until the next is due. The terminal skips the frames that are drawn meanwhile.
// An unresponsive guest gets none, which leaves room in the send buffer to restore their terminal.
func (s *session) Write(frame []byte) (int, error) {
	n, err := s.channel.Write(frame)
	if _, frameRate := s.Measure(); frameRate < maxFrameRate {
		s.sleep(time.Second / time.Duration(frameRate))
	}
	for s.isUnresponsive() && s.ctx.Err() == nil {
		s.sleep(pollInterval)
	}
	return n, err
}

// sleep returns early if the session ends.
func (s *session) sleep(duration time.Duration) {
	if duration <= 0 {
		return
	}
	select {
	case <-time.After(duration):
	case <-s.ctx.Done():
	}
}
