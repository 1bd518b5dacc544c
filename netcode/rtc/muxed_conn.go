package rtc

import (
	"crypto/rand"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/transport/v5/packetio"
	"golang.org/x/time/rate"
)

// A muxedConn is one peer's share of a socket, and pion's only access to the network. It sends to one address,
// and only after that address is bound, whatever candidates the SDP lists.
//
// Pion's own UDP mux queues without limit, sends to any candidate, and closes every connection at the first
// read error.
type muxedConn struct {
	ufrag         string // the local ICE username fragment
	socket        *socket
	remoteAddress atomic.Pointer[netip.AddrPort]
	limiter       *rate.Limiter
	queue         *packetio.Buffer

	receivedFirst    chan struct{} // closed by the first datagram
	setReceivedFirst func()
	releaseSocket    func() // called once, when the connection is released
}

var (
	_ ice.UDPMux               = (*muxedConn)(nil)
	_ ice.AddrPortReaderWriter = (*muxedConn)(nil)
)

func newMuxedConn(datagrams rateLimit) *muxedConn {
	m := &muxedConn{
		ufrag:         rand.Text(),
		limiter:       datagrams.newLimiter(),
		queue:         packetio.NewBuffer(),
		receivedFirst: make(chan struct{}),
		releaseSocket: func() {},
	}
	m.remoteAddress.Store(&netip.AddrPort{})
	m.queue.SetLimitSize(maxQueuedBytes)
	m.setReceivedFirst = sync.OnceFunc(func() { close(m.receivedFirst) })
	return m
}

func (m *muxedConn) remote() netip.AddrPort { return *m.remoteAddress.Load() }

func (m *muxedConn) deliver(datagram []byte) {
	m.setReceivedFirst()
	if m.limiter.Allow() {
		_, _ = m.queue.Write(datagram, nil) // a full queue drops the datagram
	}
}

// withoutZone returns a in the form that pion uses. The socket is already bound to the interface.
func withoutZone(a netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(a.Addr().Unmap().WithZone(""), a.Port())
}

func (m *muxedConn) ReadFromAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	n, _, err := m.queue.Read(buffer, nil)
	return n, withoutZone(m.remote()), err
}

func (m *muxedConn) WriteToAddrPort(datagram []byte, to netip.AddrPort) (int, error) {
	if remote := m.remote(); withoutZone(to) == withoutZone(remote) {
		return m.socket.udp.WriteToUDPAddrPort(datagram, remote)
	}
	return len(datagram), nil
}

func (m *muxedConn) Close() error { return m.queue.Close() }

// The remaining methods implement net.PacketConn and ice.UDPMux. Deadlines are not needed, because a write
// never blocks and Close ends a read.

func (m *muxedConn) ReadFrom(buffer []byte) (int, net.Addr, error) {
	n, from, err := m.ReadFromAddrPort(buffer)
	return n, net.UDPAddrFromAddrPort(from), err
}

func (m *muxedConn) WriteTo(datagram []byte, to net.Addr) (int, error) {
	return m.WriteToAddrPort(datagram, toAddrPort(to))
}

func (m *muxedConn) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(withoutZone(m.socket.local)) }

func (m *muxedConn) GetListenAddresses() []net.Addr                   { return []net.Addr{m.LocalAddr()} }
func (m *muxedConn) GetConn(string, net.Addr) (net.PacketConn, error) { return m, nil }
func (*muxedConn) RemoveConnByUfrag(string)                           {}
func (*muxedConn) SetDeadline(time.Time) error                        { return nil }
func (*muxedConn) SetReadDeadline(time.Time) error                    { return nil }
func (*muxedConn) SetWriteDeadline(time.Time) error                   { return nil }
