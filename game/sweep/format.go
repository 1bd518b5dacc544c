package sweep

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"lagarena/game/metrics"
	"lagarena/internal/sanitize"
)

// listJSONKeys returns a key for each swept flag. Keys must be unique, so a flag with the name of a report field
// gets the prefix "swept_".
func (s *Sweep) listJSONKeys() (names []string) {
	fields, _ := metrics.Metrics{}.Record()
	for _, flag := range s.Flags {
		if slices.Contains(fields, flag) {
			flag = "swept_" + flag
		}
		names = append(names, flag)
	}
	return names
}

// ListDoneRuns returns the runs that have a report.
func (s *Sweep) ListDoneRuns() []Run {
	return slices.DeleteFunc(slices.Clone(s.Runs), func(run Run) bool { return !run.Done })
}

// WriteCSV writes a header and a row for each completed run: the swept values, and then the report.
func (s *Sweep) WriteCSV(w io.Writer) error {
	fields, _ := metrics.Metrics{}.Record()
	records := [][]string{slices.Concat(s.Flags, fields)}
	for _, run := range s.ListDoneRuns() {
		var record []string
		for _, value := range run.Values {
			_, err := strconv.ParseFloat(value, 64)
			if err != nil { // a negative number is no formula
				value = sanitize.Cell(value)
			}
			record = append(record, value)
		}
		_, cells := run.Metrics.Record()
		records = append(records, append(record, cells...))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteJSON writes a line for each completed run: its report, after the swept values as strings.
func (s *Sweep) WriteJSON(w io.Writer) error {
	keys := s.listJSONKeys()
	for _, run := range s.ListDoneRuns() {
		var line strings.Builder
		line.WriteString("{")
		for i, name := range keys {
			value, _ := json.Marshal(run.Values[i]) // a string cannot fail
			fmt.Fprintf(&line, "%q:%s,", name, value)
		}
		report, _ := run.Metrics.MarshalJSON() // never fails
		_, err := fmt.Fprintf(w, "%s%s\n", line.String(), report[1:])
		if err != nil {
			return err
		}
	}
	return nil
}
