package netsim

import (
	"slices"
	"time"

	"lagarena/netcode"
)

// maxQueueLength bounds a delayQueue. Further unreliable messages are dropped, as by a full socket buffer.
const maxQueueLength = 1024

// A delayQueue holds a copy of each message until its Time. It reuses its buffers, so it rarely allocates.
type delayQueue struct {
	messages     []netcode.Message // sorted by Time
	freeBuffers  [][]byte
	poppedBuffer []byte // still in use by the caller of pop
}

func (q *delayQueue) push(m netcode.Message) {
	if len(q.messages) >= maxQueueLength && !m.Reliable {
		return
	}
	var buffer []byte
	if last := len(q.freeBuffers) - 1; last >= 0 {
		buffer = q.freeBuffers[last][:0]
		q.freeBuffers = q.freeBuffers[:last]
	} else if !m.Reliable {
		buffer = make([]byte, 0, netcode.MaxPacketSize) // fits any later packet
	}
	m.Data = append(buffer, m.Data...)
	index := len(q.messages)
	for index > 0 && q.messages[index-1].Time > m.Time {
		index--
	}
	q.messages = slices.Insert(q.messages, index, m)
}

// pop returns the first message whose Time is at most now. Its Data is valid until the next pop.
func (q *delayQueue) pop(now time.Duration) (netcode.Message, bool) {
	if len(q.messages) == 0 || q.messages[0].Time > now {
		return netcode.Message{}, false
	}
	m := q.messages[0]
	q.messages = slices.Delete(q.messages, 0, 1)
	if q.poppedBuffer != nil {
		q.freeBuffers = append(q.freeBuffers, q.poppedBuffer)
	}
	q.poppedBuffer = m.Data
	return m, true
}
