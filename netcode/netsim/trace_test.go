package netsim_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// sendThroughTrace sends messages of size bytes at sendTimes, and returns their arrival times. Times are in ms.
func sendThroughTrace(t *testing.T, text string, size int, sendTimes ...time.Duration) (arrivals []time.Duration) {
	t.Helper()
	trace, err := netsim.ReadTrace("up", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	clientEnd, _ := netsim.NewPipe()
	link := netsim.New(clientEnd, netsim.Profile{Traces: [2]*netsim.Trace{netsim.Up: trace}}, 1)
	link.OnPacket = func(p netsim.PacketTrace) {
		arrivals = append(arrivals, (p.ArrivalTime-time.Hour)/time.Millisecond)
	}
	for _, sendTime := range sendTimes {
		link.Send(netcode.Message{Data: make([]byte, size), Time: time.Hour + sendTime*time.Millisecond})
	}
	return arrivals
}

func TestTraceDeliversAtItsOpportunitiesInEveryEncoding(t *testing.T) {
	expected := []time.Duration{10, 10, 50, 50, 100, 110, 350}
	for _, text := range []string{
		"10\n50\n100\n", "\ufeff10\r\n\r\n 50 \r\n100", "\xff\xfe1\x000\x00\n\x005\x000\x00\n\x001\x000\x000\x00",
	} {
		if got := sendThroughTrace(t, text, 20, 0, 5, 11, 50, 100, 101, 320); !slices.Equal(got, expected) {
			t.Errorf("%q: got %v, expected %v", text, got, expected)
		}
	}
}

func TestTraceQueuesBytesBeyondOpportunitySize(t *testing.T) {
	got := sendThroughTrace(t, "10\n10\n20\n", 1000, 0, 0, 0, 0, 0)
	if expected := []time.Duration{10, 10, 20, 20, 30}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestInvalidTraceErrorGivesItsLine(t *testing.T) {
	for text, expected := range map[string]string{
		"1\n\n2.5\n":                `up:3: "2.5" is not a time`,
		"1\n-4\n":                   `up:2: "-4" is not a time`,
		"5\n4\n":                    "up:2: time 4 is before",
		"0\n0\n":                    "up:2: the trace has no time after 0 ms",
		"":                          "up:1: the trace has no time",
		"1\n\x1b[2J":                `up:2: "\x1b[2J"`,
		strings.Repeat("1", 100000): "up:1: the line is too long",
	} {
		if _, err := netsim.ReadTrace("up", strings.NewReader(text)); err == nil ||
			!strings.HasPrefix(err.Error(), expected) {
			t.Errorf("%.20q: got %v, expected %s", text, err, expected)
		}
	}
}
