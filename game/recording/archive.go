package recording

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
	"time"
)

const (
	maxRoundBytes = 8 << 20 // in memory; beyond it, the oldest ticks of a round are discarded
	// diskQueueLength holds ten minutes, for a disk that has stalled.
	diskQueueLength = 10 * 60 * ticksPerSecond / chunkTicks
	closeTimeout    = 3 * time.Second
)

var errDiskStalled = errors.New("the disk stopped accepting writes")

// A File is the part of *os.File that an Archive uses.
type File interface {
	io.WriteCloser
	Sync() error
}

// An Archive stores the Records of a real-time server: the last two rounds in memory, and everything in a file if it
// has one. One goroutine compresses and another writes, so that neither the server nor LastRound waits for the disk.
type Archive struct {
	tasks     chan func() // run in order, by the goroutine that owns the fields below
	diskQueue chan []byte // nil with no file
	diskDone  chan struct{}

	previous, current storedRound

	mutex sync.Mutex
	err   error
}

type storedRound struct {
	records    [][]byte
	byteCount  int
	isFinished bool
}

// NewArchive starts an Archive. file may be nil.
func NewArchive(file File) *Archive {
	a := &Archive{tasks: make(chan func(), diskQueueLength), diskDone: make(chan struct{})}
	if file == nil {
		close(a.diskDone)
	} else {
		a.diskQueue = make(chan []byte, diskQueueLength)
		a.diskQueue <- encodeFileHeader()
		go a.writeFile(file)
	}
	go func() {
		for task := range a.tasks {
			task()
		}
	}()
	return a
}

// Add queues record, and does not wait for the disk.
func (a *Archive) Add(record Record) {
	a.tasks <- func() {
		encoded := record.encode()
		a.queueWrite(encoded)
		if record.recordType == typeRound {
			a.previous, a.current = a.current, storedRound{}
		}
		a.current.add(record, encoded)
	}
}

func (r *storedRound) add(record Record, encoded []byte) {
	r.records = append(r.records, encoded)
	r.byteCount += len(encoded)
	if record.chunk != nil {
		isRoundOver := func(mark Mark) bool { return mark.Kind == RoundOverMark }
		r.isFinished = r.isFinished || slices.ContainsFunc(record.chunk.marks, isRoundOver)
	}
	for r.byteCount > maxRoundBytes {
		isChunk := func(data []byte) bool { return bytes.HasPrefix(data, []byte(typeChunk)) }
		oldest := slices.IndexFunc(r.records, isChunk)
		if oldest < 0 {
			return
		}
		r.byteCount -= len(r.records[oldest])
		r.records = slices.Delete(r.records, oldest, oldest+1)
	}
}

// LastRound returns a whole file with the last round that ended or, during the first, that round so far.
func (a *Archive) LastRound() []byte {
	result := make(chan []byte)
	a.tasks <- func() {
		round := &a.previous
		if a.current.isFinished || a.previous.records == nil {
			round = &a.current
		}
		result <- slices.Concat(encodeFileHeader(), slices.Concat(round.records...), encodeFooter())
	}
	return <-result
}

// Err is the reason that the file is no longer written, or nil.
func (a *Archive) Err() error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.err
}

// Close completes the file, and waits up to closeTimeout for the disk. No call but Err may follow it.
func (a *Archive) Close() {
	a.tasks <- func() {
		if a.diskQueue != nil {
			a.queueWrite(encodeFooter())
			close(a.diskQueue)
		}
	}
	close(a.tasks)
	select {
	case <-a.diskDone:
	case <-time.After(closeTimeout):
		a.setErr(errDiskStalled)
	}
}

func (a *Archive) setErr(err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.err = cmp.Or(a.err, err)
}

// queueWrite queues nothing after an error, so that the file has no gap.
func (a *Archive) queueWrite(data []byte) {
	if a.diskQueue == nil || a.Err() != nil {
		return
	}
	select {
	case a.diskQueue <- data:
	default:
		a.setErr(errDiskStalled)
	}
}

func (a *Archive) writeFile(file File) {
	defer close(a.diskDone)
	defer func() { a.setErr(file.Close()) }()
	for data := range a.diskQueue {
		_, err := file.Write(data)
		if err == nil && len(a.diskQueue) == 0 {
			err = file.Sync() // so that a power cut also loses at most one chunk
		}
		if err != nil {
			a.setErr(err)
			return
		}
	}
}
