package sim

import (
	"math"
	"time"

	"lagarena/netcode"
)

const million = 1_000_000

// A clock converts between simulation time and one machine's local time.
type clock struct {
	offset time.Duration
	rate   time.Duration // local nanoseconds per million nanoseconds of simulation time
}

func newClock(skewPercent float64, offset time.Duration) clock {
	return clock{offset: offset, rate: million + time.Duration(math.Round(skewPercent*million/100))}
}

// toLocalTime scales the quotient and the remainder separately, so that it does not overflow.
func (c clock) toLocalTime(simTime time.Duration) time.Duration {
	return c.offset + simTime/million*c.rate + simTime%million*c.rate/million
}

// toSimTime returns the first simulation time at which the clock reads at least localTime.
func (c clock) toSimTime(localTime time.Duration) time.Duration {
	elapsed := localTime - c.offset
	return elapsed/c.rate*million + (elapsed%c.rate*million+c.rate-1)/c.rate
}

// A suspension is an interval of simulation time in which a process does not run.
type suspension struct{ start, end time.Duration }

// A localTimeConn presents a connection that runs on simulation time in one machine's local time.
type localTimeConn struct {
	netcode.Conn
	clock      clock
	suspension *suspension
}

func (c *localTimeConn) Send(m netcode.Message) {
	m.Time = c.clock.toSimTime(m.Time)
	c.Conn.Send(m)
}

func (c *localTimeConn) Receive(now time.Duration) (netcode.Message, bool) {
	m, ok := c.Conn.Receive(c.clock.toSimTime(now))
	if c.suspension.start <= m.Time {
		m.Time = max(m.Time, c.suspension.end) // a suspended process timestamps its messages when it resumes
	}
	m.Time = c.clock.toLocalTime(m.Time)
	return m, ok
}
