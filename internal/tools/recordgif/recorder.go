package main

import (
	"fmt"
	"slices"
	"time"

	"lagarena/internal/ptytest"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

const (
	columns, rows = 160, 46 // a built-in map at zoom 2, and the x-ray's graphs

	frameInterval = 50 * time.Millisecond // a GIF counts in hundredths of a second
	maxFrames     = int(time.Minute / frameInterval)
	maxLabSteps   = 20
)

type inputFunc func(*ptytest.Process) error

// A recorder collects a terminal's screens. After its first error it does nothing, so that a script need
// not check each line.
type recorder struct {
	options ptytest.Options
	process *ptytest.Process
	frames  []canvas.Canvas
	err     error
}

// startProgram runs the program until it shows text.
func (r *recorder) startProgram(text string, args ...string) {
	if r.err == nil {
		r.options.Args = args
		r.process, r.err = ptytest.Start(r.options)
	}
	r.tapAndWait(text)
}

// tapAndWait presses keys, and waits for text.
func (r *recorder) tapAndWait(text string, keys ...terminal.Key) {
	if r.err == nil {
		r.err = r.process.Tap(keys...)
	}
	if r.err == nil {
		_, r.err = r.process.AwaitText(text)
	}
}

// recordFrames runs for length, and calls sendInput, unless it is nil, before each frame.
// An empty caption discards the frames.
func (r *recorder) recordFrames(length time.Duration, caption string, sendInput inputFunc) {
	ticks := time.Tick(frameInterval)
	for n := length / frameInterval; n > 0 && r.err == nil; n-- {
		if sendInput != nil {
			r.err = sendInput(r.process)
		}
		<-ticks
		if caption != "" {
			r.frames = append(r.frames, addCaption(r.process.Screen(), caption))
		}
	}
}

// recordUntilText plays until the screen shows text, and keeps only the leadIn before that.
func (r *recorder) recordUntilText(text string, leadIn time.Duration, caption string, sendInput inputFunc) {
	start, leadInFrames := len(r.frames), int(leadIn/frameInterval)
	r.recordFrames(leadIn, caption, sendInput)
	for count := 0; r.err == nil && !r.process.Screen().Contains(text); count++ {
		r.recordFrames(frameInterval, caption, sendInput)
		r.frames = slices.Delete(r.frames, start, len(r.frames)-leadInFrames)
		if count > maxFrames {
			r.err = fmt.Errorf("%q did not appear in %d frames; the screen:\n%s", text, maxFrames, r.process.Screen())
		}
	}
}

func (r *recorder) close() {
	if r.process != nil {
		r.process.Close()
		r.process = nil
	}
}

// addCaption returns screen with a margin, above a caption bar.
func addCaption(screen ptytest.Screen, caption string) canvas.Canvas {
	frame := canvas.New(columns+2, rows+2)
	barStyle := canvas.Style{Fg: render.Background, Bg: render.Silver}
	frame.Fill(' ', render.Plain)
	for y := range rows {
		for x, cell := range screen.Row(y) {
			frame.Set(1+x, y, byte(cell.Rune()), cell.Style) // these screens are pure ASCII
		}
	}
	bar := frame.Sub(0, rows+1, columns+2, 1)
	bar.Fill(' ', barStyle)
	bar.DrawTextCentered(0, caption, barStyle)
	return frame
}
