package metrics_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"lagarena/game/metrics"
)

func TestUnmeasuredValuesAreLeftOutOfMeans(t *testing.T) {
	got := metrics.Combine(
		metrics.Metrics{Players: 1, Response: 210, RoundTrip: 100, Stutter: math.NaN()},
		metrics.Metrics{Players: 1, Response: math.NaN(), RoundTrip: 200, Stutter: math.NaN()},
		metrics.Metrics{},
	)
	if got.Players != 2 || got.Response != 210 || got.RoundTrip != 150 || !math.IsNaN(got.Stutter) {
		t.Errorf("got %+v", got)
	}
}

func TestUnmeasuredValuesAreNullOrEmpty(t *testing.T) {
	report := metrics.Metrics{Players: 1, RoundTrip: 150, Response: math.NaN()}
	for format, expected := range map[metrics.Format]string{
		metrics.JSON: `"rtt_ms":150,"response_ms":null,`, metrics.CSV: "\n1,150,,0,", metrics.Table: " -    from a key",
	} {
		var output strings.Builder
		if err := report.Write(&output, format); err != nil || !strings.Contains(output.String(), expected) {
			t.Errorf("%s: got %q and %v, expected %q in it", format, output.String(), err, expected)
		}
	}
	var decoded metrics.Metrics
	err := json.Unmarshal([]byte(`{"rtt_ms":150,"response_ms":null}`), &decoded)
	if err != nil || decoded.RoundTrip != 150 || !math.IsNaN(decoded.Response) {
		t.Errorf("decoded %+v and %v", decoded, err)
	}
}
