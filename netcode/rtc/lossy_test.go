package rtc_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/rtc"
	"lagarena/netcode/rtc/rtctest"
)

func listenWithWrapper(t *testing.T, wrap func(rtc.UDPSocket) rtc.UDPSocket) (address string, accepted chan *rtc.Conn) {
	t.Helper()
	accepted = make(chan *rtc.Conn, 1)
	l, err := rtc.Listen(rtc.ListenConfig{
		IP: netip.MustParseAddr("127.0.0.1"), WrapUDP: wrap,
		Accept: func(_ []byte, c *rtc.Conn) { accepted <- c },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return fmt.Sprint("127.0.0.1:", l.Port()), accepted
}

// The test sends one batch of numbered messages in each phase, both as packets and reliably.
const (
	beforeOutage = iota
	duringOutage
	afterOutage
	phaseCount

	batchSize = 50
)

// receiveStats count what one end has received.
type receiveStats struct {
	conn                        *rtc.Conn
	packets                     [phaseCount]int
	reordered, reliable, newest int
}

func (stats *receiveStats) sendBatch(phase int) {
	for i := range batchSize {
		data := binary.BigEndian.AppendUint16(nil, uint16(phase*batchSize+i))
		stats.conn.Send(netcode.Message{Data: data})
		stats.conn.Send(netcode.Message{Data: data, Reliable: true})
	}
}

func (stats *receiveStats) collect(t *testing.T) {
	for m, ok := stats.conn.Receive(rtc.Now()); ok; m, ok = stats.conn.Receive(rtc.Now()) {
		n := int(binary.BigEndian.Uint16(m.Data))
		if m.Reliable {
			if n != stats.reliable {
				t.Fatalf("got reliable message %d, expected %d", n, stats.reliable)
			}
			stats.reliable++
			continue
		}
		stats.packets[n/batchSize]++
		if n < stats.newest {
			stats.reordered++
		}
		stats.newest = max(stats.newest, n)
	}
}

// An rtpCounter counts the RTP datagrams read from a socket, identified as in RFC 7983 and RFC 5761.
type rtpCounter struct {
	rtc.UDPSocket
	count *atomic.Int64
}

func (c rtpCounter) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	n, from, err := c.UDPSocket.ReadFromUDPAddrPort(buffer)
	if n > 1 && buffer[0]>>6 == 2 && (buffer[1] < 192 || buffer[1] > 223) {
		c.count.Add(1)
	}
	return n, from, err
}

func TestConnToleratesLossReorderingAndOutage(t *testing.T) {
	t.Parallel()
	network := &rtctest.Network{Delay: 20 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.1, Seed: 1}
	var clientPacketCount atomic.Int64
	address, accepted := listenWithWrapper(t,
		func(udp rtc.UDPSocket) rtc.UDPSocket { return network.Wrap(rtpCounter{udp, &clientPacketCount}) })
	client, err := rtc.Dial(t.Context(), address, rtc.DialConfig{})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	ends := []*receiveStats{{conn: client}, {conn: <-accepted}}

	for phase := range phaseCount {
		network.Down.Store(phase == duringOutage)
		for _, end := range ends {
			end.sendBatch(phase)
		}
		rtc.WaitUntil(t, "the client's packets reached the network", func() bool {
			return clientPacketCount.Load() >= int64((phase+1)*batchSize)
		})
		if phase == duringOutage {
			continue
		}
		// 90% are expected. Jitter reorders the whole batch, so dropping late packets would leave about 10%.
		for _, end := range ends {
			rtc.WaitUntil(t, "every reliable message and most packets arrived", func() bool {
				end.collect(t)
				return end.reliable == (phase+1)*batchSize && end.packets[phase] >= batchSize*6/10
			})
		}
	}
	for _, end := range ends {
		// The last packet may be counted before the outage ends and forwarded after. More were retransmitted.
		if end.packets[duringOutage] > 1 || end.reordered == 0 {
			t.Errorf("got %+v", *end)
		}
	}
}

func TestClosedPortReportsNoGame(t *testing.T) {
	_, err := rtc.Dial(t.Context(), rtctest.ReserveClosedPort(t), rtc.DialConfig{})
	if !errors.Is(err, rtc.ErrUnreachable) || !strings.Contains(err.Error(), "no game is running") {
		t.Errorf("got %v", err)
	}
}

func TestBlockedUDPReturnsErrNoUDP(t *testing.T) {
	t.Parallel()
	address, _ := listenWithWrapper(t, (&rtctest.Network{Loss: 1}).Wrap)
	got, err := rtc.Probe(t.Context(), address, rtc.DialConfig{})
	if !errors.Is(err, rtc.ErrNoUDP) || got != (rtc.ProbeResult{TCP: true, Application: true, Allowed: true}) {
		t.Errorf("got %+v and %v", got, err)
	}
}
