package terminal

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"lagarena/render/canvas"
)

// A larger window is used only up to this size, which bounds a Terminal's memory at about 300 bytes a cell.
const maxWidth, maxHeight = 1000, 300

// A Stream is a connection to a terminal in raw mode, such as a tty or an SSH session.
type Stream struct {
	io.Reader
	io.Writer
	Width, Height int                      // the initial size; Terminal.Resize changes it
	Getenv        func(name string) string // for TERM, COLORTERM, NO_COLOR, LC_ALL, LC_CTYPE and LANG
	KeyMode       KeyMode
	// Protect, if set, calls the function of each of the Terminal's goroutines, and may recover from its panic.
	Protect func(func())
}

func (s Stream) startGoroutine(f func()) {
	if s.Protect == nil {
		go f()
	} else {
		go s.Protect(f)
	}
}

// A Terminal is an open Stream. Frame and Show belong to one goroutine; the other methods are safe from any.
// Only Close blocks.
type Terminal struct {
	output     *output
	frame      canvas.Canvas
	colorCount int
	keyMode    KeyMode

	events          chan Event
	pings, resizes  chan struct{}
	closing, closed chan struct{}
	closeOnce       sync.Once

	releases  atomic.Bool
	roundTrip atomic.Int64
}

// Open switches stream to the alternate screen and starts to decode its input. The caller must call Close, and
// then close the stream, which ends any Read or Write that is still blocked.
func Open(stream Stream) (*Terminal, error) {
	s, err := newSession(stream)
	if err != nil {
		return nil, err
	}
	stream.startGoroutine(func() {
		defer s.finish()
		defer s.resetModes()
		s.run()
	})
	return s.Terminal, nil
}

// Close restores the terminal's modes. It waits at most replyTimeout for a stalled terminal.
func (t *Terminal) Close() {
	t.closeOnce.Do(func() { close(t.closing) })
	<-t.closed
}

// Resize records the window's new size in cells. A Resize event follows.
func (t *Terminal) Resize(width, height int) {
	t.setSize(width, height)
	notify(t.resizes)
}

func (t *Terminal) setSize(width, height int) {
	t.output.setSize(min(max(width, 0), maxWidth), min(max(height, 0), maxHeight))
}

// Events delivers the events in order. It is never closed.
func (t *Terminal) Events() <-chan Event { return t.events }

// Frame returns a blank canvas of the window's size, to draw on before Show.
func (t *Terminal) Frame() canvas.Canvas {
	width, height := t.Size()
	frameWidth, frameHeight := t.frame.Size()
	if frameWidth != width || frameHeight != height {
		t.frame = canvas.New(width, height)
	}
	t.frame.Clear()
	return t.frame
}

// Show sends the frame's changed cells. A slow terminal skips frames, and always receives the latest.
func (t *Terminal) Show() { t.output.setFrame(t.frame) }

// TrackMouse enables or disables reports of buttons and dragging. While disabled, the user can select text.
func (t *Terminal) TrackMouse(enabled bool) { t.output.trackMouse(enabled) }

// Size is the window's size in cells.
func (t *Terminal) Size() (width, height int) { return t.output.size() }

// Colors is the number of colors in use: 256, 16, 8 or 0.
func (t *Terminal) Colors() int { return t.colorCount }

// Releases reports whether keys act while held. With KeysAuto it is false until a QueryReply sets it.
func (t *Terminal) Releases() bool { return t.keyMode.resolve(t.releases.Load()) }

// RoundTrip is the round-trip time of the latest query, or 0 before the first QueryReply.
func (t *Terminal) RoundTrip() time.Duration { return time.Duration(t.roundTrip.Load()) }

// Ping measures RoundTrip again; a QueryReply event follows. Open sends the first query itself.
func (t *Terminal) Ping() { notify(t.pings) }

// notify signals a channel of capacity 1 without blocking.
func notify(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}
