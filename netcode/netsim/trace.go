package netsim

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	opportunitySize = 1500 // bytes
	headerSize      = 56   // bytes of IP, UDP, RTP and SRTP around each message

	maxTraceLines = 10_000_000
	maxTraceTime  = 24 * time.Hour
)

// A Trace is one direction of a measured link, in Mahimahi's format: each line is a time in milliseconds at which
// the link can deliver 1,500 bytes. An unused opportunity is lost, and the trace repeats when it ends.
type Trace struct {
	times []time.Duration // in ascending order; the last is the period, and is not zero
}

// ReadTrace parses a trace. Errors start with name and the line number.
func ReadTrace(name string, r io.Reader) (*Trace, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var trace Trace
	var previous time.Duration
	lineNumber := 1
	for ; lines.Scan(); lineNumber++ {
		text := strings.TrimSpace(lines.Text())
		milliseconds, err := strconv.ParseUint(text, 10, 32)
		opportunity := time.Duration(milliseconds) * time.Millisecond
		switch {
		case lineNumber > maxTraceLines:
			return nil, fmt.Errorf("%s:%d: a trace has at most %d lines", name, lineNumber, maxTraceLines)
		case text == "":
			continue
		case err != nil || opportunity > maxTraceTime:
			return nil, fmt.Errorf("%s:%d: %+.20q is not a time; each line is a whole number of milliseconds "+
				"from 0 to %d",
				name, lineNumber, text, maxTraceTime.Milliseconds())
		case opportunity < previous:
			return nil, fmt.Errorf("%s:%d: time %s is before the previous line's %d; times must not decrease",
				name, lineNumber, text, previous.Milliseconds())
		}
		trace.times, previous = append(trace.times, opportunity), opportunity
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line is too long to be a time in milliseconds", name, lineNumber)
	case err != nil:
		return nil, fmt.Errorf("cannot read the trace: %w", err)
	case previous == 0:
		return nil, fmt.Errorf("%s:%d: the trace has no time after 0 ms", name, max(1, lineNumber-1))
	}
	return &trace, nil
}

// opportunityTime returns the time of an opportunity, counting across repeats of the trace.
func (t *Trace) opportunityTime(index int) time.Duration {
	return time.Duration(index/len(t.times))*t.times[len(t.times)-1] + t.times[index%len(t.times)]
}

// findOpportunity returns the index of the first opportunity at or after elapsed.
func (t *Trace) findOpportunity(elapsed time.Duration) int {
	period := t.times[len(t.times)-1]
	repeatCount := (elapsed - 1) / period // an opportunity at the end of a period belongs to it
	index, _ := slices.BinarySearch(t.times, elapsed-repeatCount*period)
	return int(repeatCount)*len(t.times) + index
}

// A traceQueue is the bottleneck queue in front of a Trace, which starts with the first message.
type traceQueue struct {
	started     bool
	startTime   time.Duration
	opportunity int // the index of the one in use
	usedBytes   int // of it
}

// enqueue returns when a message of size bytes that arrives at now leaves the queue.
func (q *traceQueue) enqueue(trace *Trace, size int, now time.Duration) time.Duration {
	if !q.started {
		q.started, q.startTime = true, now
	}
	if elapsed := now - q.startTime; trace.opportunityTime(q.opportunity) < elapsed {
		q.opportunity, q.usedBytes = trace.findOpportunity(elapsed), 0
	}
	for q.usedBytes += size + headerSize; q.usedBytes > opportunitySize; q.usedBytes -= opportunitySize {
		q.opportunity++
	}
	return q.startTime + trace.opportunityTime(q.opportunity)
}
