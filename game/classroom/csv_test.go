package classroom_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"testing"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/metrics"
)

func parseRow(t *testing.T, row classroom.Row) map[string]string {
	t.Helper()
	file, marked := bytes.CutPrefix(append(classroom.CSVHeader(), row.CSV()...), []byte("\xef\xbb\xbf"))
	records, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%v in %q; byte order mark: %v", err, file, marked)
	}
	byName := map[string]string{}
	for i, name := range records[0] {
		byName[name] = records[1][i]
	}
	return byName
}

func TestCSVEscapesFormulasInNames(t *testing.T) {
	for name, expected := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "＝1": "'＝1", "a;=1": "a;'=1",
		"김민준": "김민준", `Ann, "Jo"`: `Ann, "Jo"`, "Jo-Ann": "Jo-Ann",
	} {
		if got := parseRow(t, classroom.Row{Name: name})["name"]; got != expected {
			t.Errorf("%q was written as %q", name, got)
		}
	}
}

func TestUnmeasuredCSVCellsAreEmpty(t *testing.T) {
	idle := classroom.Result{Metrics: metrics.Metrics{Players: 1, RoundTrip: 150.5, Response: math.NaN()},
		TerminalLatency: 1500 * time.Microsecond}
	for _, test := range []struct {
		row      classroom.Row
		expected map[string]string
	}{
		{classroom.Row{Group: classroom.A, TechniqueOn: true}, map[string]string{"group": "A", "technique": "on",
			"rating": "", "terminal_ms": "", "rtt_ms": "", "score": ""}},
		{classroom.Row{Rating: 4, Result: idle}, map[string]string{"technique": "off", "rating": "4",
			"terminal_ms": "1.500", "rtt_ms": "150.5", "response_ms": "", "hits_seen": "0"}},
	} {
		got := parseRow(t, test.row)
		for name, expected := range test.expected {
			if value, there := got[name]; !there || value != expected {
				t.Errorf("%s is %q, expected %q", name, value, expected)
			}
		}
	}
}
