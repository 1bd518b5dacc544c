package classroom

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"

	"lagarena/game/metrics"
	"lagarena/internal/sanitize"
)

// leadingMetricCount is how many metrics precede "score". Any others end the row, so that no column ever moves.
const leadingMetricCount = 14

// CSVHeader is the start of a results file. Without the byte order mark, Excel decodes non-ASCII names in the
// system's code page.
func CSVHeader() []byte {
	metricCells, _ := metrics.Metrics{}.Record()
	return append([]byte("\ufeff"), encodeRecord(slices.Concat(
		[]string{"name", "group", "technique", "rating", "terminal_ms"}, metricCells[:leadingMetricCount],
		[]string{"score", "seconds", "experiment", "run", "half", "bot"}, metricCells[leadingMetricCount:],
	))...)
}

// CSV is the row as a line of a results file. What was not measured is empty, never zero.
func (r *Row) CSV() []byte {
	measured := r.Metrics.Players > 0
	_, metricCells := r.Metrics.Record()
	if !measured {
		clear(metricCells)
	}
	return encodeRecord(slices.Concat(
		[]string{
			sanitize.Cell(r.Name), r.Group.String(), formatOnOff(r.TechniqueOn),
			formatCell(r.Rating > 0, float64(r.Rating), 0),
			formatCell(r.TerminalLatency > 0, metrics.Millis(r.TerminalLatency), 3),
		},
		metricCells[:leadingMetricCount],
		[]string{
			formatCell(measured, float64(r.Score), 0), formatCell(measured, r.Duration.Seconds(), 1),
			r.Experiment, strconv.Itoa(r.Run), strconv.Itoa(r.Half), strconv.FormatBool(r.Bot),
		},
		metricCells[leadingMetricCount:],
	))
}

func formatCell(known bool, value float64, decimals int) string {
	if !known {
		return ""
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func encodeRecord(record []string) []byte {
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{record}) // a bytes.Buffer cannot fail
	return line.Bytes()
}
