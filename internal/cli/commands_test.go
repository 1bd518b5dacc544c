package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lagarena/netcode/rtc/rtctest"
)

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestInvalidArgumentsGiveOneErrorLineAndExitStatus(t *testing.T) {
	broken, closedPort := writeFile(t, "broken.txt", "####\n#SQ#\n"), rtctest.ReserveClosedPort(t)
	for _, c := range []struct {
		args         string
		status       int
		expectedText string
	}{
		{"hots", 2, "unexpected argument hots"},
		{"sim --lnik far", 2, "--link"},
		{"sim --link moon", 2, "far, awful"},
		{"sim --loss 101", 2, "--loss: must be from 0% to 100%"},
		{"sim --no-rewind=x", 2, "not true or false"},
		{"sim --loss NaN", 2, "--loss: must be from 0% to 100%"},
		{"sim --rtt -5ms", 2, "--rtt: must be from 0ms"},
		{"sim --rtt 150", 2, "--rtt"},
		{"sim --players 65", 2, "--players must be from 1 to 64"},
		{"sim --for 1s", 2, "--for must be from 3s"},
		{"sim --snapshot-rate 0", 2, "--snapshot-rate"},
		{"sim --pitfall oops", 2, "compare-present"},
		{"sim --loss 100", 1, "nobody played"},
		{"sim --map nowhere", 1, "crossfire"},
		{"sim --map " + broken, 1, "broken.txt:2:3"},
		{"sim --map " + t.TempDir(), 1, "must end in .txt"},
		{"sim --mode chess", 2, "--mode: must be one of"},
		{"sim --round-time 3", 2, "no unit"},
		{"sim --round-time=-1m", 2, "--round-time: must be from 1s"},
		{"sim --score-limit 70000", 2, "--score-limit: must be from 1 to 9999"},
		{"sim --bots 2", 2, "unknown flag"},
		{"serve --listen 127.0.0.1 --port 70000", 2, "--port"},
		{"serve --listen here", 2, "--listen"},
		{"serve --listen 127.0.0.1 --allow everyone", 2, "--allow"},
		{"serve --listen 127.0.0.1 --bots 9 --max-players 8", 2, "--bots must be from 0 to 8"},
		{"host --listen 127.0.0.1 --pitfall trust-client", 2, "only in sim"},
		{"exercise child prediction", 1, "-tags exercise"},
		{"host --listen 127.0.0.1 --max-players 0 --bots 0", 2, "--max-players must be from 1"},
		{"host --listen 127.0.0.1 --max-players 4 --bots 4", 2, "leaves no slot for you; use at most 3"},
		{"join a:b:c", 2, "a:b:c"},
		{"bots " + closedPort, 1, closedPort},
		{"bots " + closedPort + " --count 0", 2, "--count"},
	} {
		got := runCommand(t, strings.Fields(c.args)...)
		if got.status != c.status || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 ||
			!strings.Contains(got.stderr, c.expectedText) {
			t.Errorf("%s: %+v", c.args, got)
		}
	}
}

func TestTheReportHasTheSameFieldsInEveryFormat(t *testing.T) {
	fields := strings.Fields(`
		players rtt_ms response_ms corrections_per_minute replays_per_minute buffer_ms starved_percent
		uneven_percent input_wait_ms hits_seen hits_confirmed down_bytes_per_second up_bytes_per_second units_per_second
		down_packets_per_second up_packets_per_second`)
	report := func(format string) string {
		return runCommand(t, "sim", "--link", "far", "--rtt", "200ms", "--clock-skew", "-1", "--players", "3", "--for",
			"10s", "--format", format).stdout
	}
	var object map[string]json.Number
	rows, err := csv.NewReader(strings.NewReader(report("csv"))).ReadAll()
	if err != nil || json.Unmarshal([]byte(report("json")), &object) != nil || len(rows) != 2 ||
		!slices.Equal(rows[0], fields) {
		t.Fatalf("got %q and %v: %v", rows, object, err)
	}
	table := strings.Split(report("table"), "\n")
	for i, field := range fields {
		if line := strings.Fields(table[i]); line[0] != field || line[1] != rows[1][i] ||
			object[field].String() != rows[1][i] {
			t.Errorf("%s is %s, %s and %s", field, line[1], rows[1][i], object[field])
		}
	}
	if roundTrip, _ := object["rtt_ms"].Float64(); object["players"] != "3" || roundTrip < 190 || roundTrip > 210 {
		t.Errorf("got %v", object)
	}
}

func TestHelpAndVersionSucceed(t *testing.T) {
	for args, expectedText := range map[string]string{"--help": "doctor", "sim --help": "--no-prediction",
		"class --help": "What to call the class", "--version": "protocol"} {
		if got := runCommand(t, strings.Fields(args)...); got.status != 0 ||
			!strings.Contains(got.stdout, expectedText) {
			t.Errorf("%s: %+v", args, got)
		}
	}
}
