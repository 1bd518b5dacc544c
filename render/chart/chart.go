package chart

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"lagarena/game/metrics"
	"lagarena/game/sweep"
	"lagarena/internal/sanitize"
)

const barWidth, maxLabelWidth = 40, 80

// A Chart has the first swept flag on its x axis, and a series for each combination of the others.
type Chart struct {
	xName   string
	xLabels []string
	metric  metrics.Column
	series  []series
}

type series struct {
	name   string
	values []float64 // one for each of xLabels; NaN if not measured
}

// New returns a chart of the report field called metric.
func New(s *sweep.Sweep, metric string) (*Chart, error) {
	fields, _ := metrics.Metrics{}.Record()
	column := slices.Index(fields, metric)
	if column < 0 {
		return nil, fmt.Errorf("--metric must be one of %s, not %q", strings.Join(fields, ", "), metric)
	}
	c := &Chart{xName: s.Flags[0], metric: metrics.Metrics{}.Columns()[column]}
	for _, run := range s.Runs {
		name := sanitize.Line(s.DescribeRun(run, 1), maxLabelWidth)
		index := slices.IndexFunc(c.series, func(other series) bool { return other.name == name })
		if index < 0 {
			index = len(c.series)
			c.series = append(c.series, series{name: name})
		}
		if index == 0 {
			c.xLabels = append(c.xLabels, sanitize.Line(run.Values[0], maxLabelWidth))
		}
		value, err := strconv.ParseFloat(run.Metrics.Columns()[column].Value, 64)
		if err != nil || run.Metrics.Players == 0 {
			value = math.NaN()
		}
		c.series[index].values = append(c.series[index].values, value)
	}
	return c, nil
}

// valueRange returns the smallest range that has zero and every measured value.
func (c *Chart) valueRange() (low, high float64) {
	for _, s := range c.series {
		for _, value := range s.values {
			if !math.IsNaN(value) {
				low, high = min(low, value), max(high, value)
			}
		}
	}
	return low, high
}

// WriteBars writes a row for each run, with its value and a bar. A negative value's bar is of minus signs.
func (c *Chart) WriteBars(w io.Writer) error {
	low, high := c.valueRange()
	scale := barWidth / cmp.Or(max(high, -low), 1)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s\n", c.metric.Name, c.metric.Description)
	for _, s := range c.series {
		fmt.Fprintln(table)
		if s.name != "" {
			fmt.Fprintln(table, s.name)
		}
		for i, value := range s.values {
			text, bar := "-", " not measured"
			if !math.IsNaN(value) {
				text, bar = strconv.FormatFloat(value, 'f', 3, 64), formatBar(value*scale)
			}
			fmt.Fprintf(table, "  %s=%s\t%10s |%s\n", c.xName, c.xLabels[i], text, bar)
		}
	}
	return table.Flush()
}

func formatBar(length float64) string {
	glyph := "#"
	if length < 0 {
		glyph = "-"
	}
	return strings.Repeat(glyph, int(math.Round(math.Abs(length))))
}
