package ui

import (
	"time"

	"lagarena/game"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// killCamTickInterval plays the kill cam at half speed.
const killCamTickInterval = 2 * game.TickInterval

// A killCamDialog plays a death in slow motion, and stops on the hit.
type killCamDialog struct {
	killCam        *render.KillCam
	exitHelp       string
	startTime      time.Time
	paused         bool
	ticksBeforeHit int
}

func (d *killCamDialog) HandleKey(key terminal.Key) bool {
	switch key {
	case ',', terminal.Left:
		d.paused, d.ticksBeforeHit = true, min(d.ticksBeforeHit+1, render.KillCamTicks)
	case '.', terminal.Right:
		d.paused, d.ticksBeforeHit = true, max(d.ticksBeforeHit-1, 0)
	case 'r':
		d.paused, d.startTime = false, time.Time{}
	}
	return key == terminal.Esc || key == terminal.Enter || key == ' '
}

func (d *killCamDialog) Draw(c canvas.Canvas) {
	if d.startTime.IsZero() {
		d.startTime = time.Now()
	}
	if !d.paused {
		d.ticksBeforeHit = max(0, render.KillCamTicks-int(time.Since(d.startTime)/killCamTickInterval))
	}
	c.Fill(' ', render.Plain)
	c = Centered(c, 140, MinHeight+2)
	_, height := c.Size()
	d.killCam.Draw(c, d.ticksBeforeHit)
	render.DrawKeyHelp(c, 0, height-1, "Left/Right step  r again  Esc "+d.exitHelp)
}
