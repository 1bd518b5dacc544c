package ptytest

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"

	"lagarena/render/canvas"
)

// emulator is the terminal's side: its screen, and the modes that the program has set.
type emulator struct {
	mu         sync.Mutex
	vt         *cvt.Emulator
	modes      map[ansi.Mode]bool
	kittyFlags []int // a stack

	scratch canvas.Canvas
	screen  Screen
	changed chan struct{} // closed and replaced when screen is
}

func newEmulator(w, h int, kitty bool) *emulator {
	e := &emulator{vt: cvt.NewEmulator(w, h), modes: map[ansi.Mode]bool{}, changed: make(chan struct{})}
	e.vt.SetCallbacks(cvt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { e.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { e.modes[mode] = false },
	})
	if kitty {
		e.registerKittyHandlers()
	}
	e.publishScreen()
	return e
}

func (e *emulator) registerKittyHandlers() {
	e.vt.RegisterCsiHandler(ansi.Command('>', 0, 'u'), func(params ansi.Params) bool {
		flags, _, _ := params.Param(0, 0)
		e.kittyFlags = append(e.kittyFlags, flags)
		return true
	})
	e.vt.RegisterCsiHandler(ansi.Command('<', 0, 'u'), func(ansi.Params) bool {
		e.kittyFlags = e.kittyFlags[:max(len(e.kittyFlags)-1, 0)]
		return true
	})
	e.vt.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
		e.vt.SendText(fmt.Sprintf("\x1b[?%du", e.currentKittyFlags()))
		return true
	})
}

func (e *emulator) currentKittyFlags() int {
	if len(e.kittyFlags) == 0 {
		return 0
	}
	return e.kittyFlags[len(e.kittyFlags)-1]
}

func (e *emulator) reportsReleases() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.currentKittyFlags()&ansi.KittyReportEventTypes != 0
}

func (e *emulator) reportsMouse() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.modes[ansi.ModeMouseExtSgr] && (e.modes[ansi.ModeMouseButtonEvent] || e.modes[ansi.ModeMouseAnyEvent])
}

// write reports whether the screen changed. Like a real terminal, it shows no half of an update.
func (e *emulator) write(output []byte) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	_, _ = e.vt.Write(output) // fails only after vt.Close, which is never called
	return !e.modes[ansi.ModeSynchronizedOutput] && e.publishScreen()
}

func (e *emulator) resize(w, h int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.vt.Resize(w, h)
	e.publishScreen()
}

func (e *emulator) publishScreen() bool {
	next := captureScreen(e.vt)
	if !e.scratch.CopyFrom(next) {
		return false
	}
	close(e.changed)
	e.screen, e.changed = Screen{next}, make(chan struct{})
	return true
}

func (e *emulator) watchScreen() (Screen, <-chan struct{}) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.screen, e.changed
}

func (e *emulator) alteredModes() (altered []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for mode, set := range e.modes {
		if set != (mode == ansi.ModeAutoWrap || mode == ansi.ModeTextCursorEnable) {
			altered = append(altered, fmt.Sprint("mode ", mode.Mode()))
		}
	}
	if len(e.kittyFlags) > 0 {
		altered = append(altered, "kitty keyboard")
	}
	slices.Sort(altered)
	return altered
}

// close ends the stream of replies. vt.Close would too, but races with their reader.
func (e *emulator) close() {
	if replies, ok := e.vt.InputPipe().(io.Closer); ok {
		_ = replies.Close()
	}
}
