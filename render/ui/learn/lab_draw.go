package learn

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/ui"
)

// eventDisplayTicks is how long an event stays on screen.
const eventDisplayTicks = 3 * game.TicksPerSecond

func (s *labScreen) Draw(c canvas.Canvas) {
	c = centerFrame(c, s.zoom)
	w, h := c.Size()
	playbackRows := countPlaybackRows(w)
	f := s.Frame()
	s.drawHeader(c.Sub(0, 0, w, 1))
	s.draw(c.Sub(0, 1, w, playbackRows), overlays{pending: true, newest: true})
	if status := c.Sub(0, 1+playbackRows, w, stepperRows); s.stepper != nil {
		s.stepper.draw(status)
	} else {
		s.drawStatus(status)
	}
	s.drawOverrides(c.Sub(0, 1+playbackRows, w-2, 1))
	s.drawSwitches(c.Sub(0, h-4, w, 2))
	drawMetrics(c.Sub(0, h-2, w, 1), &f.Clients[s.side])
	render.DrawKeyHelp(c, 0, h-1, s.keyHelp())
	if s.panelOpen {
		s.panel.Draw(c.Sub(w-render.PanelWidth, 1, render.PanelWidth, render.PanelHeight), "Both players", &f.Settings)
	}
	if s.helpOpen {
		s.drawKeyList(c)
	}
}

func (s *labScreen) drawHeader(c canvas.Canvas) {
	f, writer := s.Frame(), render.TextWriter{Canvas: c}
	link := f.Settings.Link
	writer.Write("LAB  ", render.Accent).Write(cmp.Or(link.Name, "link")+": ", render.Strong)
	writer.Write(fmt.Sprintf("%dms +-%d loss %.3g%%",
		game.MillisOf(link.RoundTrip), game.MillisOf(link.Jitter), link.Loss), render.Plain)
	if link.ServerDelay > 0 {
		writer.Write(fmt.Sprintf(" up+%d", game.MillisOf(link.ServerDelay)), render.Plain)
	}
	writer.Write(fmt.Sprintf("  tick %d", f.Tick), render.Faint)
	width, _ := c.Size()
	c.DrawTextRight(width, 0, s.statusText(), render.Accent)
}

// drawOverrides lists the non-default settings that drawSwitches does not show.
func (s *labScreen) drawOverrides(c canvas.Canvas) {
	var overrides []string
	_, hasStudentCode := match.StudentTechniques()
	switch code := s.Frame().Settings.StudentCode; {
	case code != nil && code.Err() != nil:
		overrides = append(overrides, match.DescribeStudentError(code.Err()))
	case code != nil || hasStudentCode:
		overrides = append(overrides, "YOUR CODE")
	}
	if skew := s.Setup().ClockSkew; skew != 0 {
		overrides = append(overrides, fmt.Sprintf("A's clock %+.3g%%", skew))
	}
	if name := s.Frame().Settings.Pitfall; name != "" {
		overrides = append(overrides, "pitfall "+string(name))
	}
	if w, _ := c.Size(); len(overrides) > 0 {
		c.DrawTextRight(w, 0, " "+strings.Join(overrides, ", ")+" ", render.Bold(render.Orange))
	}
}

// drawStatus describes the progress of the client and the server.
func (s *labScreen) drawStatus(c canvas.Canvas) {
	f := s.Frame()
	client, side := &f.Clients[s.side], s.side
	local := &client.View.Local
	drawDivider(c, 0, "Right now")
	pendingCount := len(local.Pending)
	renderTick := float64(client.View.RenderTime) / float64(game.TickInterval)
	for i, line := range []string{
		fmt.Sprintf("%s has made input %d. The server has applied %d, and has %d buffered.",
			side, local.Seq, client.AppliedSeq, client.BufferedInputCount),
		fmt.Sprintf("The last ack to reach %s was %d, so %d are pending.",
			side, local.Seq-netcode.Seq(pendingCount), pendingCount),
		fmt.Sprintf("%s's newest snapshot is %d, and its render time for %s is tick %.1f.",
			side, client.View.Tick, side.Other(), renderTick),
	} {
		c.DrawText(0, 1+i, line, render.Plain)
	}
	if e := f.LastEvent; e.Kind != 0 && f.Tick-e.Tick < eventDisplayTicks {
		c.DrawText(0, 4, describeEvent(e), render.Bold(render.Orange))
	}
	c.DrawText(0, 5, s.selectHint(), render.Good)
}

func describeEvent(e lab.Event) string {
	packet := fmt.Sprintf("input packet from %s", e.Side)
	if e.Packet.Direction == netsim.Down {
		packet = fmt.Sprintf("snapshot for %s", e.Side)
	}
	switch e.Kind {
	case lab.KnockbackApplied:
		return fmt.Sprintf("In tick %d the server applied %+.2f of knockback to %s: a misprediction.",
			e.Tick, toUnits(e.Displacement.X), e.Side)
	case lab.DropScheduled:
		return fmt.Sprintf("The next %s will be lost.", packet)
	case lab.PacketDropped:
		return fmt.Sprintf("You dropped the %s, number %d.",
			packet, cmp.Or(int64(e.Packet.Tick), int64(e.Packet.InputSeq)))
	}
	outcome := "a miss"
	if e.Hit {
		outcome = "a hit"
	}
	return fmt.Sprintf("%s fired at a state %d ms old. The server rewound %s %d ms: %s.",
		e.Side, game.MillisOf(e.Lag.ViewDelay), e.Side.Other(), game.MillisOf(e.Lag.Rewind), outcome)
}

func (s *labScreen) selectHint() string {
	f := s.Frame()
	correction := f.Clients[s.side].Correction
	switch {
	case f.Clients[s.side].View.Closed:
		return "Press l for a better link, then r to start over."
	case f.Settings.Pitfall == pitfall.TrustClientName && s.Setup().ClockSkew == 0:
		return "This server trusts its clients. Press k to give A a fast clock."
	case f.Settings.NoPrediction:
		return "With no prediction there is nothing to correct. Press 1 to turn it on."
	case correction != nil && f.Tick+s.TicksBehind()-correction.FrameTick < lab.HistoryTicks:
		return fmt.Sprintf("Enter steps through %s's last correction, in tick %d.", s.side, correction.FrameTick)
	case f.Settings.StudentCode != nil && correction == nil && f.LastEvent.Kind == lab.KnockbackApplied &&
		f.Tick-f.LastEvent.Tick > game.TicksPerSecond:
		return "The knockback caused no correction. Check predict.js and reconcile.js."
	case s.breakOnCorrection && !f.Manual[lab.A]:
		return "The server is about to knock A back. The lab will stop at the correction."
	}
	return fmt.Sprintf("Press b to knock %s back, and step through the correction.", s.side)
}

func (s *labScreen) drawSwitches(c canvas.Canvas) {
	settings, columns := &s.Frame().Settings, [...]int{0, 19, 42, 64}
	drawSwitch := func(column, y int, key, label, value string) {
		style := render.Foreground(render.Green)
		if value == "off" {
			style = render.Bold(render.Orange)
		}
		writer := render.TextWriter{Canvas: c, X: columns[column], Y: y}
		writer.Write("["+key+"] ", render.Foreground(render.Gold)).Write(label+" ", render.Plain).Write(value, style)
	}
	for i, spec := range match.SettingSpecs[:6] {
		drawSwitch(i%3, i/3, string(spec.Key), spec.Label, spec.Format(settings))
	}
	drawSwitch(3, 0, "l", "link", cmp.Or(settings.Link.Name, "custom"))
	drawSwitch(3, 1, "-+", "speed", s.speedText())
}

func drawMetrics(c canvas.Canvas, client *lab.ClientFrame) {
	f, counters, writer := &client.Metrics, &client.View.Counters, render.TextWriter{Canvas: c}
	writeMetric := func(label, value string) { writer.Write(label+" ", render.Faint).Write(value+"  ", render.Strong) }
	format := func(value float64, unit string) string {
		if math.IsNaN(value) {
			return "-"
		}
		return fmt.Sprintf("%.0f%s", value, unit)
	}
	writeMetric("response", format(f.Response, "ms"))
	writeMetric("buffer", format(f.InterpolationDelay, "ms"))
	writeMetric("starved", format(f.Starved, "%"))
	writeMetric("corrections", fmt.Sprint(counters.Corrections))
	writeMetric("replays", fmt.Sprint(counters.Replays))
}

func (s *labScreen) keyHelp() string {
	switch {
	case s.panelOpen:
		return render.PanelKeys + "  o close the panel"
	case s.stepper != nil && s.stepper.step+1 == s.stepper.stepCount():
		return "Enter resume  , step back  . next tick  ? keys  Esc leave"
	case s.stepper != nil:
		return "Enter next step  , step back  p resume  ? keys  Esc leave"
	}
	pause := "pause"
	if s.paused {
		pause = "resume"
	}
	return fmt.Sprintf("wasd run  Tab drive %s  n drop  b knockback  p %s  ,/. step  ? keys",
		s.side.Other(), pause)
}

func (s *labScreen) drawKeyList(c canvas.Canvas) {
	rows := []input.HelpRow{
		s.controls.HelpRows()[0],
		{Keys: "x, Space, f", Description: "stop, fire at the other player, dash"},
		{Keys: "Tab, g", Description: "drive the other player, give yours back to the script"},
		{Keys: "p, - +", Description: "pause, slower and faster"},
		{Keys: ", .", Description: "one tick back or forward, within the last 10 seconds"},
		{Keys: "b", Description: "apply knockback to your player, and stop at the correction"},
		{Keys: "Enter", Description: "step through the last correction"},
		{Keys: "n, m", Description: "drop your next input packet, your next snapshot"},
		{Keys: "1 to 7", Description: "switch a technique; 7 is extrapolation"},
		{Keys: "l, 9", Description: "next link, next pitfall"},
		{Keys: "o", Description: "every setting: delay, loss, buffer, rates"},
		{Keys: "k", Description: "give A a fast clock, or an honest one"},
		{Keys: "r, Esc", Description: "start over, leave"},
	}
	const note = "Whatever you do after stepping back happens at that tick, and changes what follows. " +
		"A small letter on the server is a target, rewound by lag compensation."
	render.DrawParagraph(ui.DrawKeyList(c, rows, 3), 1, note, render.Faint)
}
