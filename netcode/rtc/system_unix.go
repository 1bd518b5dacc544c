//go:build unix

package rtc

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"syscall"
)

func isPortInUse(err error) bool         { return errors.Is(err, syscall.EADDRINUSE) }
func isConnectionRefused(err error) bool { return errors.Is(err, syscall.ECONNREFUSED) }

// A nonBlockingSocket drops a datagram when the send buffer is full. A net.UDPConn would block until there is
// space, so a congested Wi-Fi interface would stall the game loop.
type nonBlockingSocket struct {
	*net.UDPConn
	raw syscall.RawConn

	// Each send passes its arguments through these fields, to avoid allocation.
	mu       sync.Mutex
	send     func(fd uintptr) (done bool)
	datagram []byte
	to       syscall.Sockaddr
	to4      syscall.SockaddrInet4
	to6      syscall.SockaddrInet6
	err      error
}

func newNonBlockingSocket(conn *net.UDPConn) (UDPSocket, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	u := &nonBlockingSocket{UDPConn: conn, raw: raw}
	u.send = func(fd uintptr) bool {
		u.err = syscall.Sendto(int(fd), u.datagram, 0, u.to)
		return true
	}
	return u, nil
}

func (u *nonBlockingSocket) WriteToUDPAddrPort(datagram []byte, to netip.AddrPort) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if err := u.setDestination(to); err != nil {
		return 0, err
	}
	u.datagram = datagram
	if err := u.raw.Write(u.send); err != nil {
		return 0, err
	}
	return len(datagram), u.err
}

func (u *nonBlockingSocket) setDestination(to netip.AddrPort) error {
	if to.Addr().Is4() {
		u.to4.Addr, u.to4.Port, u.to = to.Addr().As4(), int(to.Port()), &u.to4
		return nil
	}
	u.to6.Addr, u.to6.Port, u.to = to.Addr().As16(), int(to.Port()), &u.to6
	if zone := to.Addr().Zone(); zone != "" && u.to6.ZoneId == 0 { // a socket's interface never changes
		link, err := net.InterfaceByName(zone)
		if err != nil {
			return err
		}
		u.to6.ZoneId = uint32(link.Index)
	}
	return nil
}
