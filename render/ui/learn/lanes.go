package learn

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
)

// laneLabelsWidth is the width of the text around the two lanes of a row.
const laneLabelsWidth = len("snapshots A  SERVER  B")

// drawLanes draws the packets in flight, each at the fraction of its latency that has elapsed.
func drawLanes(c canvas.Canvas, f *lab.Frame) {
	width, _ := c.Size()
	laneWidth := (width - laneLabelsWidth) / 2
	for y, label := range [...]string{netsim.Up: "inputs", netsim.Down: "snapshots"} {
		direction, writer := netsim.Direction(y), render.TextWriter{Canvas: c, X: len("snapshots "), Y: y}
		c.DrawText(0, y, label, render.Faint)
		for side, name := range [...]string{"A ", " SERVER "} {
			writer.Write(name, render.Strong)
			rightward := (direction == netsim.Up) == (lab.Side(side) == lab.A)
			l := lane{Canvas: c.Sub(writer.X, y, laneWidth, 1), rightward: rightward}
			l.draw(f.Clients[side].Packets, direction, game.TimeOf(f.Tick))
			writer.X += laneWidth
		}
		writer.Write(" B", render.Strong)
	}
}

// A lane is one direction of one link.
type lane struct {
	canvas.Canvas
	rightward bool
	occupied  [largeFrameWidth / 2]bool
}

func (l *lane) draw(packets []lab.Packet, direction netsim.Direction, now time.Duration) {
	l.Fill('-', render.Foreground(render.Slate))
	arrow := "<"
	if l.rightward {
		arrow = ">"
	}
	// A lost packet disappears halfway. Its mark is drawn first, so that no label takes its cell.
	isDropped := func(p lab.Packet) bool { return p.Lost && 2*(now-p.SendTime) >= p.ArrivalTime-p.SendTime }
	for _, p := range packets {
		if p.Direction == direction && isDropped(p) {
			l.drawLabel("x", 1, 2, render.Bad)
		}
	}
	for _, p := range slices.Backward(packets) {
		if p.Direction != direction || isDropped(p) {
			continue
		}
		number, style := int64(p.InputSeq), render.Foreground(render.Gold)
		if direction == netsim.Down {
			number, style = int64(p.Tick), render.Foreground(render.Green)
		}
		label := arrow + strconv.FormatInt(number%10000, 10)
		if l.rightward {
			label = strings.TrimPrefix(label, arrow) + arrow
		}
		elapsed, total := now-p.SendTime, p.ArrivalTime-p.SendTime
		fits := l.drawLabel(label, elapsed, total, style)
		if !fits {
			l.drawLabel(arrow, elapsed, total, style)
		}
	}
}

// drawLabel draws label at elapsed/total of the lane, or at the nearest free position within two cells.
// It reports whether there was one.
func (l *lane) drawLabel(label string, elapsed, total time.Duration, style canvas.Style) bool {
	width, _ := l.Size()
	maxX := width - len(label)
	idealX := int(time.Duration(maxX) * elapsed / max(total, 1))
	if !l.rightward {
		idealX = maxX - idealX
	}
	for _, shift := range [...]int{0, 1, -1, 2, -2} {
		if x := idealX + shift; x >= 0 && x <= maxX && !slices.Contains(l.occupied[x:x+len(label)], true) {
			end := l.DrawText(x, 0, label, style)
			for ; x < end; x++ {
				l.occupied[x] = true
			}
			return true
		}
	}
	return false
}
