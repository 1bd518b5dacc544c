package discovery

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	dns "golang.org/x/net/dns/dnsmessage"
)

const testService Service = "pong"

type packet struct {
	data                []byte
	source, destination netip.AddrPort
	sentAt              time.Time
}

// A memoryLAN is one network segment on which every machine has ufw's default rules for mDNS:
// only packets to the multicast group are delivered.
type memoryLAN struct {
	mu      sync.Mutex
	sockets []*memorySocket
	sent    []packet
}

type memoryMachine struct {
	lan    *memoryLAN
	prefix string // guarded by lan.mu
}

type memorySocket struct {
	lan     *memoryLAN
	source  netip.AddrPort
	inbound chan packet
	closed  chan struct{}
}

// selectMachine adds the machine on which Browse and Advertise next run.
func (l *memoryLAN) selectMachine(t *testing.T, prefix string) *memoryMachine {
	machine := &memoryMachine{l, prefix}
	defaultNetwork = machine
	t.Cleanup(func() { defaultNetwork = systemNetwork{} })
	return machine
}

func (l *memoryLAN) filterPackets(matches func(packet, dns.Message) bool) []packet {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.sent), func(p packet) bool {
		var message dns.Message
		return message.Unpack(p.data) != nil || !matches(p, message)
	})
}

func (m *memoryMachine) addresses() []Address {
	m.lan.mu.Lock()
	defer m.lan.mu.Unlock()
	return []Address{newTestAddress("eth0", 0, m.prefix)}
}

func (m *memoryMachine) openSocket(address Address) (socket, error) {
	s := &memorySocket{m.lan, netip.AddrPortFrom(address.IP, mdnsPort), make(chan packet, 256), make(chan struct{})}
	m.lan.mu.Lock()
	defer m.lan.mu.Unlock()
	m.lan.sockets = append(m.lan.sockets, s)
	return s, nil
}

func (s *memorySocket) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	select {
	case p := <-s.inbound:
		return copy(buffer, p.data), p.source, nil
	case <-s.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (s *memorySocket) WriteToUDPAddrPort(data []byte, destination netip.AddrPort) (int, error) {
	s.lan.mu.Lock()
	defer s.lan.mu.Unlock()
	p := packet{data, s.source, destination, time.Now()}
	s.lan.sent = append(s.lan.sent, p)
	for _, receiver := range s.lan.sockets {
		if destination.String() == "224.0.0.251:5353" && len(receiver.inbound) < cap(receiver.inbound) {
			receiver.inbound <- p
		}
	}
	return len(data), nil
}

func (s *memorySocket) Close() error {
	close(s.closed)
	return nil
}

func (l *memoryLAN) startServer(t *testing.T) (*Advertiser, *memoryMachine) {
	machine := l.selectMachine(t, "192.168.1.5/24")
	advertiser := Advertise(testService, Instance{
		Address: netip.AddrPortFrom(netip.Addr{}, 9999),
		Text:    map[string]string{"name": "Moth", "players": "1"},
	})
	t.Cleanup(advertiser.Close)
	return advertiser, machine
}

func (l *memoryLAN) startBrowser(t *testing.T) *Browser {
	l.selectMachine(t, "192.168.1.20/24")
	browser := Browse(testService)
	t.Cleanup(browser.Close)
	return browser
}

func isResponse(_ packet, message dns.Message) bool { return message.Response }

func TestInstanceIsListedBehindDefaultFirewallUntilGoodbye(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lan memoryLAN
		advertiser, _ := lan.startServer(t)
		time.Sleep(time.Minute) // past the announcements
		browser := lan.startBrowser(t)
		synctest.Sleep(MaxResponseDelay)
		if got := browser.Instances(); len(got) != 1 || got[0].Text["name"] != "Moth" ||
			got[0].Address.String() != "192.168.1.5:9999" {
			t.Fatalf("got %+v, expected Moth at 192.168.1.5:9999", got)
		}
		advertiser.Update(map[string]string{"name": "Moth", "players": "2"})
		synctest.Sleep(time.Minute)
		if got := browser.Instances(); len(got) != 1 || got[0].Text["players"] != "2" {
			t.Fatalf("after Update: got %+v, expected 2 players", got)
		}
		advertiser.Close()
		synctest.Wait()
		if got := browser.Instances(); len(got) != 0 {
			t.Errorf("after Close: got %+v, expected no games", got)
		}
	})
}

func TestInstanceIsAnnouncedTwiceWithoutQuery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lan memoryLAN
		lan.startServer(t)
		time.Sleep(time.Minute)
		if got := lan.filterPackets(isResponse); len(got) != 2 || got[1].sentAt.Sub(got[0].sentAt) != time.Second {
			t.Errorf("got %v, expected 2 announcements 1s apart", got)
		}
	})
}

func TestMulticastRateDoesNotGrowWithBrowserCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lan memoryLAN
		lan.startServer(t)
		for range 30 {
			lan.startBrowser(t)
		}
		time.Sleep(10 * time.Second)
		start := time.Now()
		time.Sleep(time.Minute)
		got := len(lan.filterPackets(func(p packet, _ dns.Message) bool { return p.sentAt.After(start) }))
		if expected := 2*int(time.Minute/queryInterval) + 4; got > expected {
			t.Errorf("got %d packets in a minute, expected at most %d", got, expected)
		}
	})
}

func TestResponseDependsOnQuerySourceAndKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		name, source        string
		knownAnswerTTL      uint32
		expectedDestination string
	}{
		{"mDNS", "192.168.1.20:5353", 0, "224.0.0.251:5353"},
		{"plain DNS", "192.168.1.20:40000", 0, "192.168.1.20:40000"},
		{"public address", "203.0.113.5:40000", 0, ""},
		{"known answer", "192.168.1.20:5353", recordTTL, ""},
		{"expiring known answer", "192.168.1.20:5353", recordTTL / 4, "224.0.0.251:5353"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var lan memoryLAN
			advertiser, _ := lan.startServer(t)
			time.Sleep(time.Minute)
			query := dns.Message{Questions: []dns.Question{testService.newQuestion()}}
			if instance, _ := advertiser.watchInstance(); c.knownAnswerTTL > 0 {
				query.Answers = testService.buildRecords(instance, nil, c.knownAnswerTTL)[:1]
			}
			client := endpoint{socket: &memorySocket{lan: &lan, source: netip.MustParseAddrPort(c.source)},
				address: rankedAddresses[0]}
			client.multicastMessage(query)
			time.Sleep(time.Minute)
			got := ""
			for _, p := range lan.filterPackets(isResponse)[announcementCount:] {
				got += p.destination.String()
			}
			if got != c.expectedDestination {
				t.Errorf("%s: got a response to %q, expected %q", c.name, got, c.expectedDestination)
			}
		})
	}
}

func TestInstanceIsFoundAfterAddressChangeOrRestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lan memoryLAN
		_, server := lan.startServer(t)
		browser := lan.startBrowser(t)
		synctest.Sleep(MaxResponseDelay)
		previous := browser.Instances()[0]
		lan.mu.Lock()
		server.prefix = "192.168.1.77/24"
		lan.mu.Unlock()
		time.Sleep(recheckInterval)
		moved := previous
		moved.Address = netip.MustParseAddrPort("192.168.1.77:9999")
		restarted := Instance{ID: "pong-ended", Address: moved.Address}
		absent := Instance{ID: "pong-ended", Address: previous.Address}
		for _, pair := range [][2]Instance{{previous, moved}, {restarted, moved}, {absent, absent}} {
			previous, expected := pair[0], pair[1]
			ctx, cancel := context.WithTimeout(t.Context(), 2*MaxResponseDelay)
			if got := FindInstance(ctx, testService, previous); !got.equal(expected) {
				t.Errorf("FindInstance(%+v) = %+v, expected %+v", previous, got, expected)
			}
			cancel()
		}
	})
}

func TestOtherServicesAreIgnored(t *testing.T) {
	records := testService.buildRecords(Instance{ID: "a"}, []netip.Addr{netip.MustParseAddr("fe80::5")}, recordTTL)
	if got, _ := testService.parseResponse(dns.Message{Answers: records}, "eth0"); len(got) != 1 ||
		got[0].Address.Addr().Zone() != "eth0" {
		t.Fatalf("got %+v, expected one game with zone eth0", got)
	}
	printer := dns.MustNewName("a._ipp._tcp.local.")
	records[1].Header.Name, records[2].Header.Name = printer, printer
	if got, _ := testService.parseResponse(dns.Message{Answers: records}, "eth0"); len(got) != 0 {
		t.Errorf("got %+v, expected no games", got)
	}
}
