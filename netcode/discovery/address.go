package discovery

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// An InterfaceKind classifies an interface. Other machines are more likely to reach a lower value.
type InterfaceKind int

// The kinds of interface.
const (
	Physical InterfaceKind = iota // Wi-Fi or Ethernet
	VPN
	Virtual // to this machine's own containers and virtual machines
	Loopback
)

func (k InterfaceKind) String() string {
	return [...]string{"Wi-Fi or Ethernet", "VPN", "containers or virtual machines", "this machine only"}[k]
}

// No operating system reports an interface's purpose, but each program has a naming convention.
var (
	vpnNamePattern = regexp.MustCompile(
		`(?i)^(tun|tap|utun|wg|ppp|zt|ipsec|nordlynx|ham)|tailscale|zerotier|wireguard|vpn`)
	virtualNamePattern = regexp.MustCompile(
		`(?i)^(docker|br-|veth|virbr|vnet|vmnet|vmenet|vboxnet|bridge\d{3}|` +
			`cni|flannel|cali|podman|lx[cd]|incus|awdl|llw)|virtualbox|vmware`)
)

func classifyInterface(iface net.Interface) InterfaceKind {
	switch {
	case iface.Flags&net.FlagLoopback != 0:
		return Loopback
	case iface.Flags&net.FlagPointToPoint != 0 || vpnNamePattern.MatchString(iface.Name):
		return VPN
	case virtualNamePattern.MatchString(iface.Name):
		return Virtual
	}
	return Physical
}

// An Address is a local address and its interface.
type Address struct {
	IP        netip.Addr // with a zone, if it is link-local IPv6
	Network   netip.Prefix
	Interface string
	Kind      InterfaceKind
}

// ListAddresses returns the addresses of the running interfaces. Other machines are most likely to reach the
// first, and loopback is last. The list is empty if even loopback is down.
func ListAddresses() []Address {
	interfaces, _ := net.Interfaces() // empty on error
	var all []Address
	for _, iface := range interfaces {
		if iface.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := iface.Addrs()
		for _, address := range addresses {
			if network, err := netip.ParsePrefix(address.String()); err == nil {
				all = append(all, newAddress(iface, network))
			}
		}
	}
	slices.SortStableFunc(all, compareAddresses)
	return all
}

func newAddress(iface net.Interface, network netip.Prefix) Address {
	ip := network.Addr()
	if ip.Is6() && ip.IsLinkLocalUnicast() {
		ip = ip.WithZone(iface.Name)
	}
	return Address{IP: ip, Network: network.Masked(), Interface: iface.Name, Kind: classifyInterface(iface)}
}

func compareAddresses(a, b Address) int {
	sortLast := func(matches func(Address) bool) int {
		switch {
		case matches(a) == matches(b):
			return 0
		case matches(a):
			return 1
		}
		return -1
	}
	return cmp.Or(
		sortLast(func(x Address) bool { return x.Kind == Loopback }),
		sortLast(func(x Address) bool { return x.IP.Zone() != "" }), // a zone means nothing on another machine
		cmp.Compare(a.Kind, b.Kind),
		sortLast(func(x Address) bool { return x.IP.IsLinkLocalUnicast() }), // no DHCP server answered
		sortLast(func(x Address) bool { return x.IP.Is6() }),
	)
}

// rankAddress returns the index of the first of localAddresses on the same network as ip. A routed address
// ranks last, and must be private, or a forged response could direct clients to any host.
func rankAddress(ip netip.Addr, localAddresses []Address) (rank int, ok bool) {
	rank = slices.IndexFunc(localAddresses, func(a Address) bool {
		return a.Network.Contains(ip.WithZone("")) && a.IP.Zone() == ip.Zone()
	})
	if rank < 0 {
		return len(localAddresses), ip.IsPrivate()
	}
	return rank, true
}
