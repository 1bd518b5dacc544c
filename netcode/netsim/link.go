package netsim

import (
	"math"
	"math/rand/v2"
	"time"

	"lagarena/netcode"
)

const (
	// Never is the deadline of a link that has nothing to send.
	Never time.Duration = math.MaxInt64

	// A lost reliable message is retransmitted after a round trip plus retransmitMargin, as in TCP and SCTP.
	retransmitMargin = 50 * time.Millisecond
	maxRetransmits   = 8
)

// A Direction is upstream or downstream.
type Direction int

// The directions.
const (
	Up   Direction = iota // from client to server
	Down                  // from server to client
)

// A PacketTrace records what a Link did with one message.
type PacketTrace struct {
	Direction
	netcode.Message               // its Time is the send time
	ArrivalTime     time.Duration // also set for a lost packet
	Lost            bool
}

// A Link is a netcode.Conn that applies a Profile to both directions of a client's connection.
type Link struct {
	Profile
	// OnPacket, if set, is called for every message. It must not retain the Data.
	OnPacket func(PacketTrace)

	conn     netcode.Conn
	random   *rand.Rand
	channels [2]channel // by Direction
	outage   outage
}

// A channel is the state of one Direction.
type channel struct {
	delayQueue
	bottleneck          traceQueue
	lastReliableArrival time.Duration
	inLossBurst         bool
	pendingDrops        int
}

// An outage delays the messages sent from start to end until end. If dropsPackets, it drops the unreliable ones.
type outage struct {
	start, end   time.Duration
	dropsPackets bool
}

// New wraps conn, the client's end of a connection. The same seed gives the same delays and drops.
func New(conn netcode.Conn, profile Profile, seed uint64) *Link {
	return &Link{Profile: profile, conn: conn, random: rand.New(rand.NewPCG(seed, 0))}
}

// DropBetween drops every packet that is sent from start to end.
func (l *Link) DropBetween(start, end time.Duration) {
	l.outage = outage{start: start, end: end, dropsPackets: true}
}

// StallBetween holds the messages that are sent from start to end, then delivers them in a burst, as Wi-Fi does.
func (l *Link) StallBetween(start, end time.Duration) {
	l.outage = outage{start: start, end: end}
}

// Restore ends DropBetween or StallBetween early, and delivers held and retransmitted messages at the normal delay.
func (l *Link) Restore(now time.Duration) {
	l.outage.end = min(l.outage.end, now)
	latestArrival := now + l.RoundTrip/2 + l.Jitter + l.ServerDelay
	for direction := range l.channels {
		c := &l.channels[direction]
		c.lastReliableArrival = min(c.lastReliableArrival, latestArrival)
		for i := range c.messages {
			c.messages[i].Time = min(c.messages[i].Time, latestArrival)
		}
	}
}

// DropNext drops the next packet in direction.
func (l *Link) DropNext(direction Direction) { l.channels[direction].pendingDrops++ }

// Send queues m for the server.
func (l *Link) Send(m netcode.Message) {
	l.transmit(Up, m)
	l.Flush(m.Time)
}

// Flush forwards the upstream messages whose delay has elapsed. Call it at NextDeadline.
func (l *Link) Flush(now time.Duration) {
	for {
		m, ok := l.channels[Up].pop(now)
		if !ok {
			return
		}
		l.conn.Send(m)
	}
}

// NextDeadline returns when Flush next has a message to forward, or Never.
func (l *Link) NextDeadline() time.Duration {
	queued := l.channels[Up].messages
	if len(queued) == 0 {
		return Never
	}
	return queued[0].Time
}

// Receive returns the next message from the server whose delay has elapsed.
func (l *Link) Receive(now time.Duration) (netcode.Message, bool) {
	l.Flush(now)
	for {
		m, ok := l.conn.Receive(now)
		if !ok {
			return l.channels[Down].pop(now)
		}
		l.transmit(Down, m)
	}
}

// Close forwards all queued upstream messages, then closes the underlying connection.
func (l *Link) Close() {
	l.Flush(Never)
	l.conn.Close()
}

// Closed reports whether the underlying connection is closed and every downstream message has been received.
func (l *Link) Closed() bool { return l.conn.Closed() && len(l.channels[Down].messages) == 0 }

// transmit decides whether and when m arrives, and queues it.
func (l *Link) transmit(direction Direction, m netcode.Message) {
	c := &l.channels[direction]
	trace := PacketTrace{Direction: direction, Message: m}
	departure := m.Time
	if l.outage.start <= m.Time && m.Time < l.outage.end {
		departure = l.outage.end
		trace.Lost = l.outage.dropsPackets && !m.Reliable
	}
	if l.Traces[direction] != nil {
		departure = c.bottleneck.enqueue(l.Traces[direction], len(m.Data), departure)
	}
	trace.ArrivalTime = departure + l.sampleDelay(direction)
	if m.Reliable {
		// Head-of-line blocking: a reliable message cannot arrive before an earlier one.
		trace.ArrivalTime = max(trace.ArrivalTime+l.sampleRetransmitDelay(c), c.lastReliableArrival)
		c.lastReliableArrival = trace.ArrivalTime
	} else {
		trace.Lost = l.sampleLoss(c) || trace.Lost
	}
	if l.OnPacket != nil {
		l.OnPacket(trace)
	}
	if trace.Lost {
		return
	}
	m.Time = trace.ArrivalTime
	c.push(m)
	if !m.Reliable && l.sampleChance(l.Duplication) {
		m.Time = departure + l.sampleDelay(direction)
		c.push(m)
	}
}

func (l *Link) sampleDelay(direction Direction) time.Duration {
	delay := l.RoundTrip / 2
	if direction == Up {
		delay += l.ServerDelay
	}
	if l.Jitter > 0 {
		delay += time.Duration(l.random.Int64N(int64(2*l.Jitter))) - l.Jitter
	}
	return max(delay, 0)
}

func (l *Link) sampleRetransmitDelay(c *channel) time.Duration {
	var delay time.Duration
	for count := 0; count < maxRetransmits && l.sampleLoss(c); count++ {
		delay += l.RoundTrip + retransmitMargin
	}
	return delay
}

// sampleLoss reports whether the next packet on c is lost. Burst loss follows the Gilbert model, a two-state Markov
// chain whose transition probabilities give the profile's Loss and MeanBurstLength.
func (l *Link) sampleLoss(c *channel) bool {
	burstLength := float64(l.MeanBurstLength)
	switch {
	case c.pendingDrops > 0:
		c.pendingDrops--
		return true
	case l.MeanBurstLength < 2 || l.Loss >= 50:
		return l.sampleChance(l.Loss)
	case c.inLossBurst:
		c.inLossBurst = !l.sampleChance(100 / burstLength)
	default:
		c.inLossBurst = l.sampleChance(100 * l.Loss / (100 - l.Loss) / burstLength)
	}
	return c.inLossBurst
}

func (l *Link) sampleChance(percent float64) bool {
	return percent > 0 && l.random.Float64() < percent/100
}
