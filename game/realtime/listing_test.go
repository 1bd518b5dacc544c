package realtime

import (
	"net/netip"
	"strings"
	"testing"
	"unicode"

	"lagarena/netcode/discovery"
)

func TestListingRoundTripsThroughTXTRecord(t *testing.T) {
	expected := Listing{"김=민준", "pit", "teams", 3, 64, true, 7, netip.MustParseAddrPort("10.0.0.1:9999"), "id"}
	if got := parseListing(expected.toInstance()); got != expected {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
}

func FuzzParseListing(f *testing.F) {
	f.Add("a\x1b[2J\u202e\n", "-1")
	f.Add(strings.Repeat("\u0958\u0301", 99), "99999999999999999999")
	f.Fuzz(func(t *testing.T, name, players string) {
		got := parseListing(discovery.Instance{Text: map[string]string{"name": name, "players": players}})
		hasControl := strings.ContainsFunc(got.Name, func(r rune) bool { return !unicode.IsGraphic(r) })
		if hasControl || got.Players < 0 || got.Players > maxListingNumber {
			t.Errorf("got %+v", got)
		}
	})
}
