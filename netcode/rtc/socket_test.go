package rtc

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"
)

func TestADatagramArrivesWithItsSenderInEitherFamily(t *testing.T) {
	for _, ip := range []netip.Addr{loopback, netip.IPv6Loopback()} {
		t.Run(ip.String(), func(t *testing.T) {
			from, sender := openNonBlocking(t, ip)
			to, receiver := openNonBlocking(t, ip)
			if _, err := sender.WriteToUDPAddrPort([]byte("hello"), to); err != nil {
				t.Fatal(err)
			}
			buffer := make([]byte, maxDatagramBytes)
			if n, source, err := receiver.ReadFromUDPAddrPort(buffer); string(buffer[:n]) != "hello" ||
				source != from || err != nil {
				t.Errorf("got %q from %v, expected it from %v: %v", buffer[:n], source, from, err)
			}
			go func() { _ = receiver.Close() }()
			if _, _, err := receiver.ReadFromUDPAddrPort(buffer); !errors.Is(err, net.ErrClosed) {
				t.Errorf("a read on a closed socket: %v", err)
			}
		})
	}
}

func openNonBlocking(t *testing.T, ip netip.Addr) (netip.AddrPort, UDPSocket) {
	t.Helper()
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.AddrPortFrom(ip, 0)))
	if err != nil && ip.Is6() {
		t.Skip("this machine has no IPv6:", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	udp, err := newNonBlockingSocket(conn)
	if err = errors.Join(err, conn.SetDeadline(time.Now().Add(time.Minute))); err != nil {
		t.Fatal(err)
	}
	return toAddrPort(conn.LocalAddr()), udp
}
