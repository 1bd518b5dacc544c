// Package rtctest simulates network faults below real WebRTC, for tests. Of this module it imports only rtc.
package rtctest

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"lagarena/netcode/rtc"
)

// A Network delays, reorders and drops datagrams in both directions.
// Give its Wrap method as rtc.ListenConfig.WrapUDP.
type Network struct {
	Delay  time.Duration // each way
	Jitter time.Duration // added to or taken from each delay
	Loss   float64       // from 0 to 1, each way
	Seed   uint64        // the same seed gives each direction the same sequence of delays and drops
	Down   atomic.Bool   // while true, everything is lost
}

// Wrap returns a socket that applies the network's faults to udp.
func (n *Network) Wrap(udp rtc.UDPSocket) rtc.UDPSocket {
	s := &socket{network: n, udp: udp, received: make(chan datagram, 4096), closed: make(chan struct{})}
	s.inbound.random = rand.New(rand.NewPCG(n.Seed, 0))
	s.outbound.random = rand.New(rand.NewPCG(n.Seed, 1))
	go s.readLoop()
	return s
}

type datagram struct {
	data []byte
	peer netip.AddrPort
}

type socket struct {
	network  *Network
	udp      rtc.UDPSocket
	received chan datagram
	closed   chan struct{}

	inbound, outbound direction
}

// A direction has its own generator, so that traffic the other way does not change its sequence.
type direction struct {
	mu     sync.Mutex
	random *rand.Rand
}

// scheduleDelivery calls deliver with a copy of data after the delay, unless the datagram is dropped.
func (n *Network) scheduleDelivery(d *direction, data []byte, deliver func([]byte)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if n.Down.Load() || d.random.Float64() < n.Loss {
		return
	}
	data = bytes.Clone(data)
	jitter := time.Duration(d.random.Int64N(int64(2*n.Jitter+1))) - n.Jitter
	time.AfterFunc(n.Delay+jitter, func() { deliver(data) })
}

func (s *socket) readLoop() {
	defer close(s.closed)
	buffer := make([]byte, 1<<16)
	for {
		n, from, err := s.udp.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		s.network.scheduleDelivery(&s.inbound, buffer[:n], func(data []byte) {
			select {
			case s.received <- datagram{data, from}:
			default:
			}
		})
	}
}

func (s *socket) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	select {
	case d := <-s.received:
		return copy(buffer, d.data), d.peer, nil
	case <-s.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (s *socket) WriteToUDPAddrPort(data []byte, to netip.AddrPort) (int, error) {
	s.network.scheduleDelivery(&s.outbound, data, func(data []byte) { _, _ = s.udp.WriteToUDPAddrPort(data, to) })
	return len(data), nil
}

func (s *socket) Close() error { return s.udp.Close() }
