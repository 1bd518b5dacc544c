package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"

	"lagarena/game/metrics"
)

var renderers = map[string]chartdraw.RendererProvider{".svg": chartdraw.SVG, ".png": chartdraw.PNG}

// A series has one of Okabe and Ito's colorblind-safe colors, and a dash pattern that survives printing in gray.
var (
	colors = [...]string{"0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9", "000000"}
	dashes = [...][]float64{nil, {12, 6}, {3, 5}}
)

const maxSeries = len(colors) * len(dashes)

// CheckImage returns an error if RenderImage would refuse path or the number of series.
func (c *Chart) CheckImage(path string) error {
	if findRenderer(path) == nil {
		return fmt.Errorf("--plot must end in .svg or .png, not %q", path)
	}
	if len(c.series) > maxSeries {
		return fmt.Errorf("--plot draws at most %d lines, not %d; the first --sweep is the x axis, "+
			"so put the longest first", maxSeries, len(c.series))
	}
	return nil
}

func findRenderer(path string) chartdraw.RendererProvider {
	return renderers[strings.ToLower(filepath.Ext(path))]
}

// RenderImage returns a 16:9 image in the format of path's extension.
func (c *Chart) RenderImage(path string) ([]byte, error) {
	err := c.CheckImage(path)
	if err != nil {
		return nil, err
	}
	text := chartdraw.Style{FontSize: 16, FontColor: drawing.ColorBlack}
	grid := chartdraw.Style{StrokeColor: drawing.ColorFromHex("DDDDDD"), StrokeWidth: 1}
	axis := c.newXAxis()
	image := chartdraw.Chart{
		Width: 1280, Height: 720,
		Title:      c.metric.Name + ": " + c.metric.Description,
		TitleStyle: chartdraw.Style{FontSize: 22, FontColor: drawing.ColorBlack},
		Background: chartdraw.Style{Padding: chartdraw.Box{Top: 80, Left: 30, Right: 40, Bottom: 20, IsSet: true}},
		XAxis:      chartdraw.XAxis{Name: axis.name, NameStyle: text, Style: text, Ticks: axis.ticks},

		YAxisSecondary: chartdraw.YAxis{Style: chartdraw.Style{Hidden: true}},
		YAxis: chartdraw.YAxis{
			AxisType: chartdraw.YAxisSecondary, // on the left
			Style:    text, Ticks: newTicks(c.valueRange()), GridMajorStyle: grid, GridMinorStyle: grid,
		},
	}
	for index, s := range c.series {
		line := s.newLine(index, axis)
		if line.Len() > 0 {
			image.Series = append(image.Series, line)
		}
	}
	if len(image.Series) == 0 {
		return nil, fmt.Errorf("no run measured %s", c.metric.Name)
	}
	if c.series[0].name != "" {
		const pixelsPerCharacter, sampleWidth = 12, 60
		longest := slices.MaxFunc(c.series, func(a, b series) int { return len(a.name) - len(b.name) })
		legendWidth := len(longest.name)*pixelsPerCharacter + sampleWidth
		image.Background.Padding.Left = legendWidth
		image.Width = max(image.Width, 3*legendWidth)
		image.Elements = append(image.Elements, chartdraw.LegendLeft(&image, chartdraw.Style{FontSize: 14}))
	}
	var encoded bytes.Buffer
	err = image.Render(findRenderer(path), &encoded)
	return encoded.Bytes(), err
}

// newLine returns the measured points of s from left to right.
func (s series) newLine(index int, axis xAxis) chartdraw.ContinuousSeries {
	color := drawing.ColorFromHex(colors[index%len(colors)])
	padding := strings.Repeat(" ", len(s.name)/2) // in the legend, for an SVG viewer that substitutes a wider font
	line := chartdraw.ContinuousSeries{Name: s.name + padding, Style: chartdraw.Style{
		StrokeColor: color, StrokeWidth: 3, StrokeDashArray: dashes[index%len(dashes)], DotColor: color, DotWidth: 6,
	}}
	for i, value := range s.values {
		if !math.IsNaN(value) {
			at, _ := slices.BinarySearch(line.XValues, axis.positions[i])
			line.XValues = slices.Insert(line.XValues, at, axis.positions[i])
			line.YValues = slices.Insert(line.YValues, at, value)
		}
	}
	return line
}

type xAxis struct {
	name      string
	positions []float64 // one for each of Chart.xLabels
	ticks     []chartdraw.Tick
}

// newXAxis returns a linear axis if every label is a number or a duration, and otherwise spaces them evenly.
func (c *Chart) newXAxis() xAxis {
	axis, unit := xAxis{name: "--" + c.xName}, ""
	for _, label := range c.xLabels {
		position, err := strconv.ParseFloat(strings.TrimSuffix(label, "%"), 64)
		duration, durationErr := time.ParseDuration(label)
		switch {
		case err == nil && !math.IsNaN(position) && !math.IsInf(position, 0):
		case durationErr == nil:
			position, unit = metrics.Millis(duration), " (ms)"
		default:
			return c.newCategoryAxis()
		}
		axis.positions = append(axis.positions, position)
	}
	if c.xName == "loss" || c.xName == "clock-skew" {
		unit = " (%)"
	}
	axis.name += unit
	axis.ticks = newTicks(slices.Min(axis.positions), slices.Max(axis.positions))
	return axis
}

func (c *Chart) newCategoryAxis() xAxis {
	axis := xAxis{name: "--" + c.xName, ticks: []chartdraw.Tick{{Value: -0.5}}}
	for i, label := range c.xLabels {
		axis.positions = append(axis.positions, float64(i))
		axis.ticks = append(axis.ticks, chartdraw.Tick{Value: float64(i), Label: label})
	}
	axis.ticks = append(axis.ticks, chartdraw.Tick{Value: float64(len(c.xLabels)) - 0.5})
	return axis
}

// newTicks covers low to high in steps of 1, 2 or 5 times a power of ten. The library's own ticks are not round.
func newTicks(low, high float64) []chartdraw.Tick {
	const maxIntervals = 8
	span := cmp.Or(high-low, math.Abs(high), 1)
	magnitude := math.Pow(10, math.Floor(math.Log10(span/maxIntervals)))
	var step float64
	for _, factor := range []float64{10, 5, 2, 1} {
		if factor*magnitude*maxIntervals >= span {
			step = factor * magnitude
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+0.1)))
	first := math.Floor(low / step)
	var ticks []chartdraw.Tick
	for i := range max(1, int(math.Ceil(high/step)-first)) + 1 {
		value := (first + float64(i)) * step
		ticks = append(ticks, chartdraw.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', decimals, 64)})
	}
	return ticks
}
