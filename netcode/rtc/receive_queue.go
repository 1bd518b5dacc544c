package rtc

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"lagarena/netcode"
)

var epoch = time.Now()

// Now is the process's monotonic clock. Arriving messages are stamped with it.
func Now() time.Duration { return time.Since(epoch) }

// A receiveQueue holds messages until the game polls for them. It is double-buffered: the network appends to
// back while the game reads front, and then they swap. No goroutine is woken, and memory is reused.
type receiveQueue struct {
	limits            receiveLimits
	packets, reliable *rate.Limiter

	mu   sync.Mutex
	back batch

	front      batch
	frontIndex int
}

type batch struct {
	messages []netcode.Message
	bytes    []byte
}

func newReceiveQueue(limits receiveLimits) *receiveQueue {
	return &receiveQueue{limits: limits, packets: limits.messages.newLimiter(), reliable: limits.messages.newLimiter()}
}

// push copies data into the queue, and reports whether it was within the limits.
func (q *receiveQueue) push(data []byte, reliable bool) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	limiter, maxMessages, maxBytes := q.reliable, q.limits.queueMessageCount, q.limits.queueBytes
	if !reliable { // reserves half of the queue for reliable messages, which cannot be dropped
		limiter, maxMessages, maxBytes = q.packets, maxMessages/2, maxBytes/2
	}
	b := &q.back
	if len(b.messages) >= maxMessages || len(b.bytes)+len(data) > maxBytes || !limiter.Allow() {
		return false
	}
	start := len(b.bytes)
	b.bytes = append(b.bytes, data...)
	end := len(b.bytes)
	message := netcode.Message{Data: b.bytes[start:end:end], Reliable: reliable, Time: Now()}
	b.messages = append(b.messages, message)
	return true
}

// pop returns the next message that had arrived by now. It must be called from one goroutine at a time.
func (q *receiveQueue) pop(now time.Duration) (netcode.Message, bool) {
	if q.frontIndex == len(q.front.messages) {
		q.mu.Lock()
		q.front, q.back = q.back, batch{q.front.messages[:0], q.front.bytes[:0]}
		q.mu.Unlock()
		q.frontIndex = 0
	}
	if q.frontIndex == len(q.front.messages) || q.front.messages[q.frontIndex].Time > now {
		return netcode.Message{}, false
	}
	q.frontIndex++
	return q.front.messages[q.frontIndex-1], true
}
