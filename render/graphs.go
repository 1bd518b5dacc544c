package render

import (
	"fmt"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	graphSampleInterval = 250 * time.Millisecond
	graphSampleCount    = 64
)

// A graphSeries describes one graph.
type graphSeries struct {
	labelFormat string
	minScale    int // the top of the graph is this or the largest visible sample
	color       canvas.Color
	cumulative  bool // the label shows the total, and the graph its increase
}

var netGraphSeries = [...]graphSeries{
	{"rtt %dms", 100, Cyan, false},
	{"loss %d%%", 10, Red, false},
	{"pending %d", 8, Gold, false},
	{"buffer %dms", 120, Green, false},
	{"corrections %d", 2, Pink, true},
}

// Graphs is a client's net graph. The zero value is empty.
type Graphs struct {
	samples    [len(netGraphSeries)][graphSampleCount]int // newest last
	latest     [len(netGraphSeries)]int
	sampleTime time.Duration
}

// Observe takes a sample from view, at most once every graphSampleInterval.
func (g *Graphs) Observe(view *match.View) {
	if view.Now >= g.sampleTime && view.Now-g.sampleTime < graphSampleInterval {
		return
	}
	values := [len(netGraphSeries)]int{
		int(game.MillisOf(view.RoundTrip)),
		view.Loss,
		len(view.Local.Pending),
		int(game.MillisOf(view.BufferedTime)),
		int(view.Counters.Corrections),
	}
	for index, sample := range values {
		if netGraphSeries[index].cumulative {
			sample = max(0, sample-g.latest[index])
		}
		copy(g.samples[index][:], g.samples[index][1:])
		g.samples[index][graphSampleCount-1] = sample
	}
	g.sampleTime, g.latest = view.Now, values
}

// Draw draws the graphs side by side, each above its label.
func (g *Graphs) Draw(c canvas.Canvas) {
	const levelGlyphs = "_.-'" // the heights within one row
	c.Fill(' ', Plain)
	width, height := c.Size()
	plotWidth := width/len(netGraphSeries) - 1
	maxLevel := (height-1)*len(levelGlyphs) - 1
	for index, series := range netGraphSeries {
		plot := c.Sub(index*width/len(netGraphSeries), 0, plotWidth, height)
		plot.DrawText(0, height-1, fmt.Sprintf(series.labelFormat, g.latest[index]), Bold(series.color))
		samples := g.samples[index][graphSampleCount-clamp(plotWidth, 1, graphSampleCount):]
		scale := max(series.minScale, slices.Max(samples))
		for x, sample := range samples {
			level := max(0, (sample*maxLevel+scale/2)/scale)
			y := height - 2 - level/len(levelGlyphs)
			plot.Set(x, y, levelGlyphs[level%len(levelGlyphs)], Foreground(series.color))
			plot.Sub(x, y+1, 1, height-2-y).Fill(':', canvas.Style{Fg: series.color, Bg: Surface})
		}
	}
}
