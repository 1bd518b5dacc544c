package metrics

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// Metrics are the fields of a report. Over several clients, an int64 is their total and a float64 their mean.
// A mean that has no samples is NaN, never zero.
type Metrics struct {
	Players            int64   `json:"players" description:"played from start to end"`
	RoundTrip          float64 `json:"rtt_ms" description:"measured round trip"`
	Response           float64 `json:"response_ms" description:"from a key to one's own screen"`
	Corrections        float64 `json:"corrections_per_minute" description:"mispredictions that moved the local player"`
	Replays            float64 `json:"replays_per_minute" description:"pending inputs were replayed"`
	InterpolationDelay float64 `json:"buffer_ms" description:"interpolation delay behind arriving snapshots"`
	Starved            float64 `json:"starved_percent" description:"frames with no newer snapshot"`
	Stutter            float64 `json:"uneven_percent" description:"frames with a runner's speed 25% off"`
	InputWait          float64 `json:"input_wait_ms" description:"time in the server's input buffer"`
	HitsSeen           int64   `json:"hits_seen" description:"rail hits on the shooter's screen"`
	HitsConfirmed      int64   `json:"hits_confirmed" description:"those that the server confirmed"`
	DownBytes          float64 `json:"down_bytes_per_second" description:"payload from the server"`
	UpBytes            float64 `json:"up_bytes_per_second" description:"payload to the server"`
	Speed              float64 `json:"units_per_second" description:"ground covered, in the authoritative state"`
	DownPackets        float64 `json:"down_packets_per_second" description:"packets from the server"`
	UpPackets          float64 `json:"up_packets_per_second" description:"packets to the server"`
}

// Millis converts d to milliseconds.
func Millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// An Accumulator combines reports. The zero Accumulator is empty.
type Accumulator struct{ sums, weights Metrics }

// Add adds m, whose means count in proportion to weight. It ignores m if m.Players is 0.
func (a *Accumulator) Add(m Metrics, weight float64) {
	if m.Players == 0 {
		return
	}
	sums, weights := reflect.ValueOf(&a.sums).Elem(), reflect.ValueOf(&a.weights).Elem()
	for field, value := range reflect.ValueOf(m).Fields() {
		sum, weightSum := sums.FieldByIndex(field.Index), weights.FieldByIndex(field.Index)
		if value.CanInt() {
			sum.SetInt(sum.Int() + value.Int())
		} else if !math.IsNaN(value.Float()) {
			sum.SetFloat(sum.Float() + weight*value.Float())
			weightSum.SetFloat(weightSum.Float() + weight)
		}
	}
}

// Result returns the totals, and the means rounded to three decimals. A mean of no measurements is NaN.
func (a *Accumulator) Result() Metrics {
	result := a.sums
	for field, sum := range reflect.ValueOf(&result).Elem().Fields() {
		if sum.CanFloat() {
			weightSum := reflect.ValueOf(a.weights).FieldByIndex(field.Index).Float()
			sum.SetFloat(math.Round(sum.Float()*1000/weightSum) / 1000)
		}
	}
	return result
}

// Combine merges reports with equal weights.
func Combine(reports ...Metrics) Metrics {
	var total Accumulator
	for _, report := range reports {
		total.Add(report, 1)
	}
	return total.Result()
}

// MarshalJSON writes a field that was not measured as null.
func (m Metrics) MarshalJSON() ([]byte, error) {
	var members []string
	for _, column := range m.Columns() {
		members = append(members, fmt.Sprintf("%q:%s", column.Name, cmp.Or(column.Value, "null")))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// UnmarshalJSON reads a null or absent mean as NaN.
func (m *Metrics) UnmarshalJSON(data []byte) error {
	type withoutMethods Metrics
	*m = Combine()
	return json.Unmarshal(data, (*withoutMethods)(m))
}

// A Column is one metric as text. Value is empty if it was not measured.
type Column struct{ Name, Value, Description string }

// Columns returns the metrics in report order.
func (m Metrics) Columns() []Column {
	var columns []Column
	for field, value := range reflect.ValueOf(m).Fields() {
		var text string
		number := value.Convert(reflect.TypeFor[float64]()).Float()
		if !math.IsNaN(number) {
			text = strconv.FormatFloat(number, 'f', -1, 64)
		}
		columns = append(columns, Column{field.Tag.Get("json"), text, field.Tag.Get("description")})
	}
	return columns
}

// Record returns a CSV header and row.
func (m Metrics) Record() (names, values []string) {
	for _, column := range m.Columns() {
		names = append(names, column.Name)
		values = append(values, column.Value)
	}
	return names, values
}

// A Format is an output format of Write.
type Format string

// The formats.
const (
	Table Format = "table"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// Write writes the report to w in format.
func (m Metrics) Write(w io.Writer, format Format) error {
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(m)
	case CSV:
		names, values := m.Record()
		return csv.NewWriter(w).WriteAll([][]string{names, values})
	default:
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, column := range m.Columns() {
			fmt.Fprintf(table, "%s\t%s\t%s\n", column.Name, cmp.Or(column.Value, "-"), column.Description)
		}
		return table.Flush()
	}
}
