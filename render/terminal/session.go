package terminal

import (
	"io"
	"time"
)

const (
	escapeTimeout   = 100 * time.Millisecond // an ESC with no further input for this long is the Esc key
	replyTimeout    = 500 * time.Millisecond // how long resetModes waits for the terminal's reply
	maxQueuedEvents = 4096                   // further input stays in the Stream until the caller catches up
	readBufferSize  = 4096
)

// A session is the input side of a Terminal. Only the goroutine that calls run uses its fields.
type session struct {
	*Terminal

	// The Stream is read only on request, so that no pending read consumes input meant for the shell.
	readRequests chan struct{}
	readResults  chan []byte // closed when the Stream ends
	reading      bool
	lastReadTime time.Time

	decoder        decoder
	keys           keyState
	queue          []Event
	pendingReplies int
	pingTime       time.Time
	quitting       bool
	detached       bool // quitting while suspended: the shell owns the tty

	// Only the process's own tty uses these.
	tasks             chan func() // called on the session's goroutine
	onQuit, onSuspend func()
}

func newSession(stream Stream) (*session, error) {
	charset := detectCharset(stream.Getenv)
	r, err := newRenderer(detectColorCount(stream.Getenv), charset)
	if err != nil {
		return nil, err
	}
	t := &Terminal{
		output: &output{wakeup: make(chan struct{}, 1)}, colorCount: r.colorCount, keyMode: stream.KeyMode,
		events: make(chan Event), pings: make(chan struct{}, 1), resizes: make(chan struct{}, 1),
		closing: make(chan struct{}), closed: make(chan struct{}),
	}
	s := &session{Terminal: t, readRequests: make(chan struct{}, 1), readResults: make(chan []byte, 1)}
	s.setSize(stream.Width, stream.Height)
	s.enableModes()
	stream.startGoroutine(func() { s.output.run(stream, r, s.closed) })
	stream.startGoroutine(func() { readOnRequest(charset.NewDecoder().Reader(stream), s.readRequests, s.readResults) })
	return s, nil
}

// run delivers events until Close is called.
func (s *session) run() {
	escapeTimer := time.NewTimer(escapeTimeout)
	for {
		var events chan<- Event
		var next Event
		if len(s.queue) > 0 {
			events, next = s.events, s.queue[0]
		}
		if len(s.queue) < maxQueuedEvents && !s.detached {
			s.requestRead()
		}
		select {
		case events <- next:
			s.queue = s.queue[1:]
		case data, ok := <-s.readResults:
			s.handleEvents(s.decodeResult(data, ok))
			if s.decoder.needsTimeout() {
				escapeTimer.Reset(escapeTimeout)
			}
		case <-escapeTimer.C:
			if s.reading && len(s.readResults) == 0 { // otherwise this goroutine was late, not the input
				s.handleEvents(s.decoder.decode(nil, nil, true))
			}
		case <-s.pings:
			if s.pendingReplies == 0 && !s.detached {
				s.sendPing()
			}
		case <-s.resizes:
			s.queue = append(s.queue, Event{Kind: Resize})
		case task := <-s.tasks:
			task()
		case <-s.closing:
			return
		}
	}
}

// finish ends the session's other goroutines, and lets Close return.
func (s *session) finish() {
	close(s.readRequests)
	close(s.closed)
}

func readOnRequest(reader io.Reader, requests <-chan struct{}, results chan<- []byte) {
	defer close(results)
	buffer := make([]byte, readBufferSize)
	for range requests {
		n, err := reader.Read(buffer)
		if n == 0 && err != nil {
			return
		}
		results <- buffer[:n]
	}
}

func (s *session) requestRead() {
	if !s.reading {
		s.reading = true
		s.readRequests <- struct{}{}
	}
}

// decodeResult decodes a value received from s.readResults, and counts the query replies in it.
func (s *session) decodeResult(data []byte, ok bool) []Event {
	if !ok {
		s.readResults = nil
		return []Event{{Kind: Quit}}
	}
	s.reading = false
	events := s.decoder.decodeRead(data, time.Since(s.lastReadTime))
	s.lastReadTime = time.Now()
	for _, e := range events {
		if e.Kind == QueryReply && s.pendingReplies > 0 {
			s.pendingReplies--
			s.roundTrip.Store(int64(max(time.Since(s.pingTime), 1)))
		}
	}
	return events
}

func (s *session) handleEvents(decoded []Event) {
	var events []Event
	now := time.Now()
	for _, e := range decoded {
		events = s.keys.process(events, e, now)
	}
	s.releases.Store(s.keys.usable)
	for _, e := range events {
		isControl := e.Kind == KeyDown && e.Ctrl
		switch {
		case e.Kind == Quit || isControl && e.Key == 'c':
			s.requestQuit()
		case isControl && e.Key == 'z' && s.onSuspend != nil && !s.quitting:
			s.onSuspend()
		default:
			s.queue = append(s.queue, s.keyMode.apply(e))
		}
	}
}

func (s *session) requestQuit() {
	if s.quitting {
		return
	}
	s.quitting = true
	s.queue = append(s.queue, Event{Kind: Quit})
	if s.onQuit != nil {
		s.onQuit()
	}
}

func (s *session) sendPing() {
	s.pendingReplies++
	s.pingTime = time.Now()
	s.output.sendSequence(pingQuery)
}

func (s *session) enableModes() {
	s.output.enableModes()
	s.sendPing()
}

// resetModes discards input until the terminal confirms the reset. Otherwise the shell would receive the
// release of the key that quit, or an unread mouse report.
func (s *session) resetModes() (confirmed bool) {
	s.output.resetModes()
	s.sendPing()
	timeout := time.After(replyTimeout)
	for s.pendingReplies > 0 {
		s.requestRead()
		select {
		case data, ok := <-s.readResults:
			s.decodeResult(data, ok)
		case <-timeout:
			s.pendingReplies = 0
			return false
		}
	}
	return true
}
