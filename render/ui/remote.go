package ui

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lagarena/game"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
)

const (
	// slowRemoteRoundTrip is three frames, at which input latency becomes noticeable.
	slowRemoteRoundTrip = 50 * time.Millisecond
	slowAdviceDuration  = 10 * time.Second
	// statusBarWidth is the number of columns that render.DrawStatusBar may use.
	statusBarWidth = 49
)

// A Remote is the SSH connection to an App's terminal.
type Remote interface {
	// Done is closed when the App must quit.
	Done() <-chan struct{}
	// Measure returns the connection's round-trip time, and the frames per second that are sent over it.
	Measure() (roundTrip time.Duration, frameRate int)
	// Throttle is told how long a frame took to compute, and may sleep to limit the App's CPU use.
	Throttle(busy time.Duration)
	// Protect calls f, and ends the connection instead of the process if f panics.
	Protect(f func())
}

// PlayRemote plays in the game that dial connects to, with no way to another screen. address is shown as the one to
// join. It returns an error if the server refuses or removes the player; any other reason is left in a.Notice.
func (a *App) PlayRemote(dial realtime.Dialer, address string) error {
	screen, err := a.connect(context.Background(), dial)
	if err != nil {
		return err
	}
	screen.play(nil, address)
	if disconnect := screen.view.Disconnect; disconnect != nil && disconnect.IsError {
		return errors.New(disconnect.Reason)
	}
	return nil
}

// throttleRemote reports the time since the last wakeup, and returns the channel that ends the App, or nil.
func (a *App) throttleRemote() (done <-chan struct{}) {
	if a.Remote == nil {
		return nil
	}
	a.Remote.Throttle(time.Since(a.wakeupTime))
	return a.Remote.Done()
}

// drawSSHStatus draws, in the status row and left of column right, an SSH guest's own delay or the host's command.
func (s *playScreen) drawSSHStatus(c canvas.Canvas, right int) {
	if s.app.Remote != nil {
		roundTrip, frameRate := s.app.Remote.Measure()
		text, style := fmt.Sprintf(" ssh %dms  ", roundTrip.Milliseconds()), render.Plain
		if frameRate < game.TicksPerSecond {
			text = fmt.Sprintf(" ssh %dms %dfps  ", roundTrip.Milliseconds(), frameRate)
		}
		if roundTrip >= slowRemoteRoundTrip {
			style = render.Foreground(render.Orange)
		}
		c.DrawTextRight(right, 0, text, style)
		return
	}
	if s.server == nil {
		return
	}
	command := s.server.SSHCommand("") // a name would put a second @ on the screen
	width, _ := c.Size()
	switch {
	case statusBarWidth+len(command)+2 <= right:
		c.DrawTextRight(right-2, 0, command, render.Plain)
	case statusBarWidth+len(command) <= width && s.view.Settings.Link.IsIdeal(): // the host's round trip is 0
		c.DrawTextRight(width, 0, command, render.Plain)
	}
}

// drawSlowSSHAdvice draws over the arena's first row, once, when the round trip first reaches slowRemoteRoundTrip.
func (s *playScreen) drawSlowSSHAdvice(c canvas.Canvas) {
	if s.app.Remote == nil {
		return
	}
	roundTrip, _ := s.app.Remote.Measure()
	if s.slowAdviceEnd.IsZero() && roundTrip >= slowRemoteRoundTrip {
		s.slowAdviceEnd = time.Now().Add(slowAdviceDuration)
	}
	if time.Now().Before(s.slowAdviceEnd) {
		text := "Prediction cannot hide SSH's delay. The download will feel better: http://" + s.address
		render.DrawParagraph(c, 0, text, render.Block(render.Orange))
	}
}
