package rtc

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/stun/v4"
)

// socketBufferBytes absorbs the traffic of a scheduling delay. The system may grant less.
const socketBufferBytes = 4 << 20

// UDPSocket is what this package needs of a socket. A read on a closed one fails with net.ErrClosed.
type UDPSocket interface {
	ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(datagram []byte, to netip.AddrPort) (int, error)
	Close() error
}

// A socket demultiplexes datagrams by source address. It silently drops those from unknown addresses.
type socket struct {
	udp   UDPSocket
	local netip.AddrPort
	done  chan struct{}

	mu      sync.Mutex
	conns   map[netip.AddrPort]*muxedConn
	pending map[pendingKey]*muxedConn
	check   stun.Message
}

// A pendingKey identifies a client that has sent its offer. Its UDP port is not known yet, because a NAT may
// choose any.
type pendingKey struct {
	ip    netip.Addr
	ufrag string
}

func openSocket(local netip.AddrPort, wrap func(UDPSocket) UDPSocket) (*socket, error) {
	conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(local))
	if err != nil {
		return nil, err
	}
	_, _ = conn.SetReadBuffer(socketBufferBytes), conn.SetWriteBuffer(socketBufferBytes)
	udp, err := newNonBlockingSocket(conn)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	if wrap != nil {
		udp = wrap(udp)
	}
	s := &socket{
		udp:     udp,
		local:   toAddrPort(conn.LocalAddr()),
		done:    make(chan struct{}),
		conns:   map[netip.AddrPort]*muxedConn{},
		pending: map[pendingKey]*muxedConn{},
	}
	go s.readLoop()
	return s, nil
}

func (s *socket) close() {
	_ = s.udp.Close()
	<-s.done
}

// connect binds m to a known remote address.
func (s *socket) connect(m *muxedConn, remote netip.AddrPort) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m.socket = s
	s.bindRemote(m, remote)
}

// addPending binds m to the first port of ip that sends an ICE check with m.ufrag.
func (s *socket) addPending(m *muxedConn, ip netip.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m.socket = s
	s.pending[pendingKey{ip, m.ufrag}] = m
}

// remove undoes addPending.
func (s *socket) remove(m *muxedConn, ip netip.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.pending, pendingKey{ip, m.ufrag})
	if s.conns[m.remote()] == m { // a newer client may have the same port
		delete(s.conns, m.remote())
	}
}

func (s *socket) bindRemote(m *muxedConn, remote netip.AddrPort) {
	m.remoteAddress.Store(&remote)
	s.conns[remote] = m
}

func (s *socket) readLoop() {
	defer close(s.done)
	buffer := make([]byte, maxDatagramBytes+1)
	for {
		n, from, err := s.udp.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || n > maxDatagramBytes { // Windows reports a long datagram as an error
			continue
		}
		if m := s.route(buffer[:n], from); m != nil {
			m.deliver(buffer[:n])
		}
	}
}

func (s *socket) route(datagram []byte, from netip.AddrPort) *muxedConn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pending) > 0 && stun.IsMessage(datagram) {
		client := pendingKey{from.Addr(), s.parseLocalUfrag(datagram)}
		if m := s.pending[client]; m != nil {
			delete(s.pending, client)
			s.bindRemote(m, from)
		}
	}
	return s.conns[from]
}

// parseLocalUfrag returns the receiver's half of an ICE check's USERNAME attribute.
func (s *socket) parseLocalUfrag(datagram []byte) string {
	s.check.Raw = datagram
	if s.check.Decode() != nil {
		return ""
	}
	username, _ := s.check.Get(stun.AttrUsername)
	ufrag, _, _ := bytes.Cut(username, []byte(":"))
	return string(ufrag)
}
