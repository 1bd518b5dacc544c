package discovery

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	dns "golang.org/x/net/dns/dnsmessage"
)

// recheckInterval is the polling interval for address changes.
const recheckInterval = 3 * time.Second

// watchAddresses calls run with this machine's addresses, and restarts it whenever they change, until ctx is
// done. A socket receives only on the interface that it was opened for.
func watchAddresses(ctx context.Context, network network, run func(context.Context, []Address)) {
	for ctx.Err() == nil {
		localAddresses := network.addresses()
		unchanged, cancel := context.WithCancel(ctx)
		go func() {
			defer cancel()
			for sleep(unchanged, recheckInterval) {
				if !slices.Equal(localAddresses, network.addresses()) {
					return
				}
			}
		}()
		run(unchanged, localAddresses)
		<-unchanged.Done()
	}
}

// sleep reports whether all of d passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// An endpoint exchanges DNS messages on one interface, in one address family.
type endpoint struct {
	socket  socket
	address Address
	// received has the messages from local networks. It is closed when the socket is.
	received chan receivedMessage
}

type receivedMessage struct {
	dns.Message
	source netip.AddrPort
}

// openEndpoints opens an endpoint for each interface and family in addresses. Not every interface can
// multicast, so it fails only if none opens.
func openEndpoints(network network, addresses, localAddresses []Address) ([]endpoint, error) {
	type family struct {
		iface string
		is4   bool
	}
	var endpoints []endpoint
	lastErr := errors.New("no network is connected")
	familyOf := func(a Address) family { return family{a.Interface, a.IP.Is4()} }
	for _, address := range uniqueBy(addresses, familyOf) {
		socket, err := network.openSocket(address)
		if err != nil {
			lastErr = err
			continue
		}
		e := endpoint{socket, address, make(chan receivedMessage)}
		go e.receiveMessages(localAddresses)
		endpoints = append(endpoints, e)
	}
	if len(endpoints) == 0 {
		return nil, lastErr
	}
	return endpoints, nil
}

func (e endpoint) receiveMessages(localAddresses []Address) {
	defer close(e.received)
	buffer := make([]byte, maxPacketSize)
	for {
		size, source, err := e.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // Windows reports an oversized packet or an ICMP error here
			time.Sleep(10 * time.Millisecond)
			continue
		}
		var message dns.Message
		if isLocalSource(source.Addr(), localAddresses) && message.Unpack(buffer[:size]) == nil && message.OpCode == 0 {
			e.received <- receivedMessage{message, source}
		}
	}
}

// isLocalSource rejects unicast from the Internet, which also reaches the port (RFC 6762 §11).
func isLocalSource(ip netip.Addr, localAddresses []Address) bool {
	_, ok := rankAddress(ip, localAddresses)
	return ok || ip.IsLinkLocalUnicast()
}

// sendMessage ignores errors, because a failed send is retried as a lost packet is.
func (e endpoint) sendMessage(message dns.Message, destination netip.AddrPort) {
	if packet, err := message.Pack(); err == nil {
		_, _ = e.socket.WriteToUDPAddrPort(packet, destination)
	}
}

func (e endpoint) multicastMessage(message dns.Message) {
	e.sendMessage(message, multicastGroup(e.address.IP))
}

// close returns once receiveMessages has.
func (e endpoint) close() {
	_ = e.socket.Close()
	for range e.received {
	}
}

// maxSockets bounds the cost on a machine with dozens of container interfaces, which rank last.
const maxSockets = 16

// uniqueBy keeps the first address for each value of key, up to maxSockets.
func uniqueBy[K comparable](addresses []Address, key func(Address) K) []Address {
	var kept []Address
	for _, a := range addresses {
		if len(kept) < maxSockets && !slices.ContainsFunc(kept, func(b Address) bool { return key(a) == key(b) }) {
			kept = append(kept, a)
		}
	}
	return kept
}
