package discovery

import (
	"errors"
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

const (
	mdnsPort      = 5353
	mdnsHopLimit  = 255  // RFC 6762 §11
	maxPacketSize = 9000 // RFC 6762 §17
)

// A network is this machine's interfaces.
type network interface {
	addresses() []Address
	// openSocket joins the mDNS group of address's family on address's interface.
	openSocket(address Address) (socket, error)
}

// A socket sends from mdnsPort, and receives what arrives there on one interface.
type socket interface {
	ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(packet []byte, destination netip.AddrPort) (int, error)
	Close() error
}

// defaultNetwork is what Browse and Advertise use. Tests replace it with an in-memory network.
var defaultNetwork network = systemNetwork{}

// multicastGroup returns the mDNS group of ip's family.
func multicastGroup(ip netip.Addr) netip.AddrPort {
	if ip.Is4() {
		return netip.AddrPortFrom(netip.MustParseAddr("224.0.0.251"), mdnsPort)
	}
	return netip.AddrPortFrom(netip.MustParseAddr("ff02::fb"), mdnsPort)
}

type systemNetwork struct{}

func (systemNetwork) addresses() []Address { return ListAddresses() }

func (systemNetwork) openSocket(address Address) (socket, error) {
	iface, err := net.InterfaceByName(address.Interface)
	if err != nil {
		return nil, err
	}
	family := "udp6"
	if address.IP.Is4() {
		family = "udp4"
	}
	conn, err := net.ListenMulticastUDP(family, iface, net.UDPAddrFromAddrPort(multicastGroup(address.IP)))
	if err != nil {
		return nil, err
	}
	// Multicast loopback lets a browser find a game on the same machine. Windows has no control
	// messages, so their error is ignored.
	if address.IP.Is4() {
		options := ipv4.NewPacketConn(conn)
		_ = options.SetControlMessage(ipv4.FlagInterface, true)
		err = errors.Join(options.SetMulticastLoopback(true), options.SetMulticastTTL(mdnsHopLimit))
	} else {
		options := ipv6.NewPacketConn(conn)
		_ = options.SetControlMessage(ipv6.FlagInterface, true)
		err = errors.Join(options.SetMulticastLoopback(true), options.SetMulticastHopLimit(mdnsHopLimit))
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return interfaceSocket{conn, iface.Index}, nil
}

// An interfaceSocket discards packets from other interfaces, which Linux delivers to every socket on the port.
type interfaceSocket struct {
	*net.UDPConn
	interfaceIndex int
}

func (s interfaceSocket) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	control := make([]byte, 128)
	for {
		size, controlSize, _, source, err := s.ReadMsgUDPAddrPort(buffer, control)
		index := parseInterfaceIndex(control[:max(controlSize, 0)])
		if err != nil || index == 0 || index == s.interfaceIndex {
			return size, source, err
		}
	}
}

// parseInterfaceIndex returns the receiving interface named in a control message, or 0 if it names none.
func parseInterfaceIndex(control []byte) int {
	var v4 ipv4.ControlMessage
	var v6 ipv6.ControlMessage
	_, _ = v4.Parse(control), v6.Parse(control)
	return max(v4.IfIndex, v6.IfIndex)
}
