package rtc

import (
	"net"
	"net/netip"
	"sync"
)

// A socketPool is a server's UDP port, with one socket for each local address. A wildcard socket would send
// from whichever address the system prefers, and a client's firewall drops a response from an address that it
// did not send to.
type socketPool struct {
	port uint16
	wrap func(UDPSocket) UDPSocket

	mu   sync.Mutex
	open map[netip.Addr]*pooledSocket
}

type pooledSocket struct {
	*socket
	refCount int
}

// newSocketPool binds port on ip, or on every current address if ip is unspecified. An address that is added
// later is bound when a client connects to it.
func newSocketPool(ip netip.Addr, port uint16, wrap func(UDPSocket) UDPSocket) (*socketPool, error) {
	pool := &socketPool{port: port, wrap: wrap, open: map[netip.Addr]*pooledSocket{}}
	if !ip.IsUnspecified() {
		_, err := pool.acquire(ip)
		return pool, err
	}
	for _, network := range listAttachedNetworks() {
		// Other failures are of an address that is not ready yet, or that needs a zone.
		_, err := pool.acquire(network.Addr())
		if isPortInUse(err) {
			pool.close()
			return nil, err
		}
	}
	return pool, nil
}

func (pool *socketPool) acquire(ip netip.Addr) (*socket, error) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if pool.open[ip] == nil {
		opened, err := openSocket(netip.AddrPortFrom(ip, pool.port), pool.wrap)
		if err != nil {
			return nil, err
		}
		pool.open[ip] = &pooledSocket{socket: opened}
	}
	pool.open[ip].refCount++
	return pool.open[ip].socket, nil
}

func (pool *socketPool) release(ip netip.Addr) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pooled := pool.open[ip]
	pooled.refCount--
	if pooled.refCount == 0 {
		pooled.close()
		delete(pool.open, ip)
	}
}

func (pool *socketPool) close() {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for _, pooled := range pool.open {
		pooled.close()
	}
	clear(pool.open)
}

// listAttachedNetworks returns the machine's addresses, each with its prefix length.
func listAttachedNetworks() []netip.Prefix {
	addresses, _ := net.InterfaceAddrs() // empty on error
	var networks []netip.Prefix
	for _, address := range addresses {
		if network, err := netip.ParsePrefix(address.String()); err == nil {
			networks = append(networks, network)
		}
	}
	return networks
}
