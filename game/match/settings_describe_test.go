package match_test

import (
	"testing"
	"time"

	"lagarena/game/match"
	"lagarena/netcode/netsim"
)

func TestDescribeListsNonDefaultsWithinWidth(t *testing.T) {
	custom := match.DefaultSettings(netsim.Profile{RoundTrip: 200 * time.Millisecond})
	custom.NoRewind, custom.Extrapolate = true, true
	for _, test := range []struct {
		settings match.Settings
		width    int
		expected string
	}{
		{match.DefaultSettings(netsim.Far), 60, "far link"},
		{match.DefaultSettings(netsim.Profile{}), 60, "lan link"},
		{custom, 60, "rewind off, extrapolate ON, round trip 200ms"},
		{custom, 20, "rewind off, 2 more"},
	} {
		if got := test.settings.Describe(test.width); got != test.expected {
			t.Errorf("got %q, expected %q", got, test.expected)
		}
	}
}
