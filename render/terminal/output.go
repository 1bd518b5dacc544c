package terminal

import (
	"io"
	"sync"

	"lagarena/render/canvas"
)

// output is the only writer to the terminal. Callers store the latest frame and any control sequences for its
// goroutine, which is the only one that blocks when the terminal stalls.
type output struct {
	wakeup chan struct{}

	mu            sync.Mutex
	latest        canvas.Canvas
	controls      []byte // control sequences not yet written
	width, height int
	modesEnabled  bool // true once enableModes is in controls
	mouseEnabled  bool
	needsRedraw   bool // the terminal's content is unknown
	writing       bool
}

// run writes until done is closed. It ignores write errors: the reader reports a closed terminal.
func (o *output) run(writer io.Writer, r *renderer, done <-chan struct{}) {
	defer r.screen.Fini()
	var frame canvas.Canvas
	for {
		select {
		case <-done:
			return
		case <-o.wakeup:
		}
		o.mu.Lock()
		data := o.controls
		o.controls, o.writing = nil, true
		frame.CopyFrom(o.latest)
		width, height := frame.Size()
		drawable := o.modesEnabled && width == o.width && height == o.height
		if o.needsRedraw {
			r.invalidate()
			o.needsRedraw = false
		}
		o.mu.Unlock()

		if drawable {
			data = append(data, r.render(frame)...)
		}
		if len(data) > 0 {
			_, _ = writer.Write(data)
		}
		o.mu.Lock()
		o.writing = false
		o.mu.Unlock()
	}
}

func (o *output) setFrame(frame canvas.Canvas) {
	o.mu.Lock()
	defer o.mu.Unlock()
	changed := o.latest.CopyFrom(frame)
	if changed {
		notify(o.wakeup)
	}
}

// update calls modify under the lock, and wakes the goroutine.
func (o *output) update(modify func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	modify()
	notify(o.wakeup)
}

func (o *output) sendSequence(sequence string) {
	o.update(func() { o.controls = append(o.controls, sequence...) })
}

func (o *output) enableModes() {
	o.update(func() {
		o.modesEnabled, o.needsRedraw = true, true
		o.controls = append(o.controls, enableModes+queryReleases...)
		if o.mouseEnabled {
			o.controls = append(o.controls, enableMouse...)
		}
	})
}

func (o *output) resetModes() {
	o.update(func() {
		o.controls = append(o.controls, resetModes...)
		o.modesEnabled = false
	})
}

func (o *output) trackMouse(enabled bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.modesEnabled && enabled != o.mouseEnabled {
		sequence := disableMouse
		if enabled {
			sequence = enableMouse
		}
		o.controls = append(o.controls, sequence...)
		notify(o.wakeup)
	}
	o.mouseEnabled = enabled
}

// setSize redraws even at an unchanged size: the window may have shrunk and grown between two notifications.
func (o *output) setSize(width, height int) {
	o.update(func() { o.width, o.height, o.needsRedraw = width, height, true })
}

func (o *output) size() (width, height int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.width, o.height
}

func (o *output) isFlushed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.writing && len(o.controls) == 0
}
