package discovery

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

func newTestAddress(iface string, flags net.Flags, network string) Address {
	return newAddress(net.Interface{Name: iface, Flags: flags}, netip.MustParsePrefix(network))
}

// rankedAddresses are a laptop's addresses, in the order of compareAddresses.
var rankedAddresses = []Address{
	newTestAddress("wlan0", 0, "192.168.1.20/24"),
	newTestAddress("wlan0", 0, "fd00::20/64"),
	newTestAddress("eth0", 0, "169.254.3.4/16"),
	newTestAddress("corp", net.FlagPointToPoint, "10.8.0.2/24"),
	newTestAddress("tailscale0", 0, "fd7a::1/64"),
	newTestAddress("docker0", 0, "172.17.0.1/16"),
	newTestAddress("vEthernet (WSL)", 0, "fd01::1/64"),
	newTestAddress("wlan0", 0, "fe80::20/64"),
	newTestAddress("lo", net.FlagLoopback, "127.0.0.1/8"),
	newTestAddress("lo", net.FlagLoopback, "::1/128"),
}

func TestMostReachableAddressSortsFirst(t *testing.T) {
	got := slices.Clone(rankedAddresses)
	slices.Reverse(got)
	if slices.SortStableFunc(got, compareAddresses); !slices.Equal(got, rankedAddresses) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyAddressesListenedOnAreAdvertised(t *testing.T) {
	localAddresses := append(slices.Clone(rankedAddresses), newTestAddress("wlan0", 0, "fd00::21/64"))
	if got := selectAdvertised(localAddresses, netip.Addr{}); !slices.Equal(got, rankedAddresses) {
		t.Errorf("on every interface: %v", got)
	}
	if got := selectAdvertised(localAddresses, netip.MustParseAddr("fd00::21")); !slices.Equal(got,
		localAddresses[len(rankedAddresses):]) {
		t.Errorf("on one address: %v", got)
	}
}

// A listFixture is a list on the machine with rankedAddresses, in virtual time.
type listFixture struct {
	*testing.T
	list list
	now  time.Time
}

func (s *listFixture) addInstances(id string, from ...string) {
	for _, at := range from {
		s.list.addInstances([]Instance{{ID: id, Address: netip.MustParseAddrPort(at)}}, rankedAddresses, s.now)
	}
}

func (s *listFixture) advanceTime(d time.Duration) { s.now = s.now.Add(d) }

func (s *listFixture) checkEntries(lines ...string) {
	s.Helper()
	var got []string
	for _, instance := range s.list.listInstances(s.now) {
		got = append(got, fmt.Sprint(instance.ID, " ", instance.Address))
	}
	if !slices.Equal(got, lines) {
		s.Errorf("got %q, expected %q", got, lines)
	}
}

func TestInstanceIsListedOnceAtItsNearestAddress(t *testing.T) {
	s := listFixture{T: t}
	s.addInstances("a", "10.200.0.1:1", "[fe80::5%wlan0]:1", "192.168.1.5:1", "[fd00::5]:1", "172.17.0.1:1")
	s.checkEntries("a 192.168.1.5:1")
	for range 3 {
		s.advanceTime(queryInterval)
		s.addInstances("a", "[fd00::5]:1")
	}
	s.checkEntries("a [fd00::5]:1")
}

func TestEntriesKeepOrderAndExpire(t *testing.T) {
	s := listFixture{T: t}
	s.addInstances("b", "192.168.1.5:2")
	s.addInstances("a", "192.168.1.5:1")
	s.addInstances("c", "192.168.1.5:3")
	s.advanceTime(entryTimeout)
	s.addInstances("c", "192.168.1.5:3")
	s.addInstances("restarted", "192.168.1.5:2")
	s.checkEntries("restarted 192.168.1.5:2", "a 192.168.1.5:1", "c 192.168.1.5:3")
	s.advanceTime(queryInterval)
	s.checkEntries("restarted 192.168.1.5:2", "c 192.168.1.5:3")
}

func TestOnlyChangesAreSignaled(t *testing.T) {
	s := listFixture{T: t, list: list{changes: make(chan time.Time, 1)}}
	for _, c := range []struct {
		name    string
		action  func()
		signals int
	}{
		{"a new game", func() { s.addInstances("a", "192.168.1.5:1") }, 1},
		{"the same answer", func() { s.addInstances("a", "192.168.1.5:1") }, 0},
		{"other details", func() { s.addInstances("b", "192.168.1.5:1") }, 1},
		{"a short silence", func() { s.advanceTime(entryTimeout) }, 0},
		{"a long one", func() { s.advanceTime(queryInterval) }, 1},
	} {
		c.action()
		s.list.listInstances(s.now)
		if signals := len(s.list.changes); signals != c.signals {
			t.Errorf("%s: %d signals, expected %d", c.name, signals, c.signals)
		} else if signals > 0 {
			<-s.list.changes
		}
	}
}

func TestInvalidAddressesAreNotListed(t *testing.T) {
	s := listFixture{T: t}
	s.addInstances("a", "203.0.113.5:1", "224.0.0.1:1", "0.0.0.0:1", "[fe80::5]:1", "192.168.1.5:0")
	s.checkEntries()
}

func TestListIsBounded(t *testing.T) {
	s := listFixture{T: t}
	for port := range 2 * maxInstances {
		s.addInstances(fmt.Sprint(port), fmt.Sprint("192.168.1.5:", port+1))
	}
	if instances := s.list.listInstances(s.now); len(instances) != maxInstances || instances[0].ID != "0" {
		t.Errorf("%d games, from %+v", len(instances), instances[0])
	}
}

func TestTextEntryIsTruncatedAtCharacterBoundary(t *testing.T) {
	got := decodeText(encodeText(map[string]string{"name": "=" + strings.Repeat("김", 100)}))
	if expected := "=" + strings.Repeat("김", 83); got["name"] != expected {
		t.Errorf("got %q, expected %q", got["name"], expected)
	}
}
