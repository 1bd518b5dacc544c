package netsim

import (
	"sync"
	"time"

	"lagarena/netcode"
)

// NewPipe returns the two ends of an in-memory connection with no delay or loss. The ends share a clock, and
// each may be used from its own goroutine.
func NewPipe() (a, b netcode.Conn) {
	p := new(pipe)
	a = &pipeEnd{pipe: p, incoming: &p.queues[0], outgoing: &p.queues[1]}
	b = &pipeEnd{pipe: p, incoming: &p.queues[1], outgoing: &p.queues[0]}
	return a, b
}

type pipe struct {
	mutex  sync.Mutex
	queues [2]delayQueue
	closed bool
}

type pipeEnd struct {
	*pipe
	incoming, outgoing *delayQueue
}

func (e *pipeEnd) Send(m netcode.Message) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if !e.closed {
		e.outgoing.push(m)
	}
}

func (e *pipeEnd) Receive(now time.Duration) (netcode.Message, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.incoming.pop(now)
}

func (p *pipe) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed = true
}

func (p *pipe) Closed() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.closed
}
