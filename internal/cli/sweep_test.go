package cli_test

import (
	"bytes"
	"encoding/json/v2"
	"encoding/xml"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func runShortSim(t *testing.T, flags string, more ...string) result {
	t.Helper()
	return runCommand(t, append(strings.Fields("sim --for 4s "+flags), more...)...)
}

func TestEachSweepRowEqualsASingleRun(t *testing.T) {
	t.Parallel()
	const common = "--scene brawl --rtt 80ms --format csv "
	expected := ""
	for _, run := range [][2]string{
		{"9,none,true,", "--loss 9 --no-prediction"},
		{"9,reliable,true,", "--loss 9 --pitfall reliable --no-prediction"},
		{"0,none,true,", "--no-prediction"}, {"0,reliable,true,", "--pitfall reliable --no-prediction"},
	} {
		header, row, _ := strings.Cut(runShortSim(t, common+run[1]).stdout, "\n")
		if expected == "" {
			expected = "loss,pitfall,no-prediction," + header + "\n"
		}
		expected += run[0] + row
	}
	got := runShortSim(t, common+"--sweep loss=9,0 --sweep pitfall=none,reliable --sweep no-prediction=true")
	if got.stdout != expected || !strings.Contains(got.stderr, "4 of 4") {
		t.Errorf("got %+v, expected\n%s", got, expected)
	}
}

func TestSweepJSONHasUniqueKeysAndKeepsARunWithNoPlayers(t *testing.T) {
	t.Parallel()
	got := runShortSim(t, "--format json --sweep players=2 --sweep loss=100")
	var row struct {
		Swept     string   `json:"swept_players"`
		Loss      string   `json:"loss"`
		RoundTrip *float64 `json:"rtt_ms"`
	}
	err := json.Unmarshal([]byte(got.stdout), &row)
	if err != nil || row.Swept != "2" || row.Loss != "100" || row.RoundTrip != nil ||
		!strings.Contains(got.stderr, "nobody") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSweepBarsAreProportional(t *testing.T) {
	t.Parallel()
	got := runShortSim(t, "--sweep players=1,4 --metric players")
	for _, expected := range []string{"1.000 |" + strings.Repeat("#", 10) + "\n",
		"4.000 |" + strings.Repeat("#", 40) + "\n"} {
		if !strings.Contains(got.stdout, expected) {
			t.Errorf("got %+v, expected %q in it", got, expected)
		}
	}
}

func TestPlotWritesValidImages(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{
		"--sweep rtt=0.2s,0,50ms --sweep loss=0,100", "--sweep link=lan,far", "--sweep loss=0 --metric hits_seen",
	} {
		for _, name := range []string{"chart.svg", "chart.PNG"} {
			path := filepath.Join(t.TempDir(), name)
			got := runShortSim(t, flags, "--plot", path)
			data, _ := os.ReadFile(path)
			_, err := png.Decode(bytes.NewReader(data))
			if name == "chart.svg" {
				err = xml.Unmarshal(data, new(struct{}))
			}
			if got.status != 0 || err != nil || bytes.Contains(data, []byte("NaN")) {
				t.Errorf("%s, %s: got %+v, %v", flags, name, got, err)
			}
		}
	}
}

func TestInvalidSweepIsRefusedBeforeAnyRun(t *testing.T) {
	t.Parallel()
	const ten = "=1,2,3,4,5,6,7,8,9,10"
	for flags, expected := range map[string]string{
		"--sweep loss":                        "FLAG=A,B,C",
		"--sweep loss=1,1":                    "twice",
		"--sweep loss=1 --sweep loss=2":       "twice",
		"--sweep los=1":                       `not "los"`,
		"--sweep format=csv":                  `not "format"`,
		"--sweep loss=0,101":                  "with loss=101",
		"--sweep players=1,99":                "with players=99",
		"--sweep loss=1 --loss 2":             "both set and swept",
		"--sweep loss=1 --metric rtt":         "rtt_ms",
		"--sweep loss=1 --plot a.jpg":         ".svg or .png",
		"--sweep loss=1 --plot missing/a.svg": "missing",
		"--sweep loss=1 --record a":           "one run",
		"--plot a.svg":                        "give --sweep",

		"--sweep loss" + ten + " --sweep seed" + ten + " --sweep players" + ten + " --sweep link=lan,far": "limit of 1000",
	} {
		got := runShortSim(t, flags)
		if got.status != 2 || !strings.Contains(got.stderr, expected) || strings.Contains(got.stderr, "runs done") {
			t.Errorf("%s: got %+v, expected %q", flags, got, expected)
		}
	}
}
