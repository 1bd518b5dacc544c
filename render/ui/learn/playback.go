package learn

import (
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/netcode/netsim"
	"lagarena/render/input"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

const (
	maxSlowdown = 16
	// maxCatchUp is the largest backlog of wall time that a playback simulates. A larger one is skipped.
	maxCatchUp = 250 * time.Millisecond
	// aimKeys are not passed to the game controls: the lab aims automatically, and uses them as shortcuts.
	aimKeys = "uiojklm,."
)

// A playback runs a lab.Lab in real time, under keyboard control.
type playback struct {
	*lab.Lab
	side             lab.Side // the client that the keys control
	controls         *input.Controls
	lastInput        game.Input
	controlRequested bool // a key requested manual control, even if the input is unchanged

	paused            bool
	slowdown          time.Duration // wall time per unit of simulated time
	nextTickTime      time.Time
	breakOnCorrection bool
	stepper           *correctionStepper // nil unless paused at a correction
}

func newPlayback(setup lab.Setup, hasKeyReleases bool) *playback {
	return &playback{Lab: lab.New(setup), controls: input.New(hasKeyReleases), slowdown: 1}
}

// handleEvent handles the keys that the lab and the lessons share.
func (p *playback) handleEvent(e terminal.Event, now time.Time) {
	if !strings.ContainsRune(aimKeys, rune(e.Key)) && p.controls.Handle(e, now) {
		p.controlRequested = p.controlRequested || e.Kind == terminal.KeyDown
		return
	}
	key := e.Shortcut()
	if e.Kind == terminal.KeyRepeat && (e.Key == ',' || e.Key == '.') {
		key = e.Key
	}
	switch key {
	case 'p':
		p.setPaused(!p.paused)
	case '.':
		p.step(1)
	case ',':
		p.step(-1)
	case '-':
		p.slowdown = min(p.slowdown*2, maxSlowdown)
	case '+', '=':
		p.slowdown = max(p.slowdown/2, 1)
	case 'b':
		p.stepper = nil
		p.ApplyKnockback(p.side)
	case 'n':
		p.DropNextPacket(p.side, netsim.Up)
	case 'm':
		p.DropNextPacket(p.side, netsim.Down)
	case 'g':
		p.resumeScript()
	}
}

func (p *playback) resumeScript() {
	p.controls.Stop()
	p.lastInput = game.Input{}
	p.controlRequested = false
	if p.Frame().Manual[p.side] {
		p.ResumeScript(p.side)
	}
}

func (p *playback) setPaused(paused bool) {
	p.paused = paused
	p.stepper = nil
	p.nextTickTime = time.Time{}
}

// step moves one step (delta is 1 or -1) through the current correction, or else one tick.
func (p *playback) step(delta int) {
	if p.stepper != nil && p.stepper.moveBy(delta) {
		return
	}
	p.setPaused(true)
	if delta > 0 {
		p.advance()
	} else {
		p.Seek(p.Frame().Tick - 1)
	}
}

func (p *playback) advance() {
	p.Advance()
	c := p.Frame().Clients[p.side].Correction
	if p.breakOnCorrection && c != nil && c.FrameTick == p.Frame().Tick {
		p.inspectCorrection()
	}
}

// inspectCorrection seeks to the latest correction, if it is in the history, and pauses at its first step.
func (p *playback) inspectCorrection() {
	c := p.Frame().Clients[p.side].Correction
	if c != nil && p.Seek(c.FrameTick) {
		p.setPaused(true)
		p.stepper = newCorrectionStepper(c, &p.Frame().Clients[p.side].View.Settings)
		p.breakOnCorrection = false
	}
}

func (p *playback) update(now time.Time) {
	intent := p.controls.Intent(now)
	intent.Mouse = false // the lab aims automatically
	if input := ui.InputOf(intent, nil); p.controlRequested || input != p.lastInput {
		p.SetInput(p.side, input)
		p.lastInput, p.controlRequested = input, false
	}
	if now.Sub(p.nextTickTime) > maxCatchUp {
		p.nextTickTime = now
	}
	for !p.paused && !p.nextTickTime.After(now) {
		p.advance()
		p.nextTickTime = p.nextTickTime.Add(p.slowdown * game.TickInterval)
	}
}

func (p *playback) wakeup() <-chan time.Time {
	if p.paused {
		return nil
	}
	return time.After(time.Until(p.nextTickTime))
}
