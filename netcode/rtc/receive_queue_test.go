package rtc

import (
	"bytes"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/stun/v4"

	"lagarena/netcode"
	"lagarena/netcode/rtc/pionpeer"
)

func drainQueue(q *receiveQueue) (count int) {
	for _, ok := q.pop(Now()); ok; _, ok = q.pop(Now()) {
		count++
	}
	return count
}

func TestQueueHoldsMessageUntilArrivalTime(t *testing.T) {
	q := newReceiveQueue(limitsFromClient)
	before := Now() - 1
	q.push([]byte("first"), false)
	if _, early := q.pop(before); early {
		t.Fatal("got a message before it arrived")
	}
	m, _ := q.pop(Now())
	q.push([]byte("later"), false)
	if string(m.Data) != "first" {
		t.Errorf("the popped message became %q", m.Data)
	}
}

func TestBurstAfterLongestStallIsWithinLimits(t *testing.T) {
	for _, reliable := range []bool{false, true} {
		q := newReceiveQueue(limitsFromClient)
		for n := range 60 * int(pionpeer.IdleTimeout/time.Second) {
			if !q.push(make([]byte, netcode.MaxPacketSize), reliable) {
				t.Fatalf("message %d was refused, reliable %v", n, reliable)
			}
		}
	}
}

func TestUnreadPacketsAreBoundedAndLeaveRoomForReliableMessages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newReceiveQueue(limitsFromClient)
		for range 10_000 {
			q.push(make([]byte, netcode.MaxPacketSize), false)
			time.Sleep(time.Second / 60)
		}
		if len(q.back.bytes) > limitsFromClient.queueBytes || !q.push(make([]byte, MaxClientMessageSize), true) {
			t.Errorf("%d bytes are held, or a reliable message found no room", len(q.back.bytes))
		}
	})
}

func TestQueueEnforcesRateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, taken := newReceiveQueue(limitsFromClient), 0
		for range 10_000 {
			q.push(nil, false)
			taken += drainQueue(q)
			time.Sleep(100 * time.Microsecond)
		}
		if expected := limitsFromClient.messages.burst + int(limitsFromClient.messages.perSecond); taken < expected-1 ||
			taken > expected {
			t.Errorf("took %d in a second, expected %d", taken, expected)
		}
	})
}

func TestPacketPathAllocatesNothing(t *testing.T) {
	s, err := openSocket(netip.AddrPortFrom(loopback, 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	p, q := newMuxedConn(limitsFromServer.datagrams), newReceiveQueue(limitsFromServer)
	s.connect(p, s.local)
	rtpStream, packet, buffer := rtpSink{receiveQueue: q}, append([]byte{2 << 6}, make([]byte, 99)...),
		make([]byte, maxDatagramBytes)
	allocations := testing.AllocsPerRun(200, func() {
		_, _ = p.WriteToAddrPort(packet, s.local)
		n, _, _ := p.ReadFromAddrPort(buffer)
		_, _ = rtpStream.Write(buffer[:n])
		if drainQueue(q) != 1 {
			t.Fatal("the packet did not arrive")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a packet", allocations)
	}
}

func FuzzRoute(f *testing.F) {
	const ufrag = "expected"
	f.Add(stun.MustBuild(stun.BindingRequest, stun.NewUsername(ufrag+":client")).Raw)
	f.Add(stun.MustBuild(stun.BindingRequest, stun.NewUsername("other:client")).Raw)
	f.Add([]byte{0x80})
	f.Fuzz(func(t *testing.T, datagram []byte) {
		s, p := socket{conns: map[netip.AddrPort]*muxedConn{}, pending: map[pendingKey]*muxedConn{}},
			newMuxedConn(limitsFromClient.datagrams)
		p.ufrag = ufrag
		s.addPending(p, loopback)
		if s.route(datagram, netip.AddrPortFrom(loopback.Next(), 1)) != nil {
			t.Error("a datagram was routed from an address that made no offer")
		}
		if s.route(datagram, netip.AddrPortFrom(loopback, 1)) != nil && !bytes.Contains(datagram, []byte(ufrag)) {
			t.Error("a datagram was routed from a port that did not ask for it")
		}
	})
}
