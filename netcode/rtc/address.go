package rtc

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"lagarena/internal/sanitize"
)

// DefaultPort is the TCP and UDP port of an address that names none.
const DefaultPort = 9999

const maxHostBytes = 253

var (
	hostNamePattern = regexp.MustCompile(`^\w[\w-]*(\.\w[\w-]*)*\.?$`)
	numericPattern  = regexp.MustCompile(`^[\d.]+$`)
	zonePattern     = regexp.MustCompile(`^[\pL\pN_.*() -]*$`) // Windows has names such as "Ethernet 2"
)

// ParseAddress normalizes user input to "host:port". It accepts a host name or an IP address, with or without
// a port, brackets, surrounding spaces or the prefix "http://".
func ParseAddress(input string) (string, error) {
	scheme, rest, hasScheme := strings.Cut(strings.TrimSpace(input), "://")
	if hasScheme && !strings.EqualFold(scheme, "http") {
		return "", newError(ErrAddress, "a host is not reached over %q; leave that out, as in %q",
			sanitize.Line(scheme, 20)+"://", cmp.Or(sanitize.Line(rest, 60), "192.168.1.20"))
	}
	host, port := splitAddress(input)
	if len(host) > maxHostBytes || !isValidHost(host) {
		return "", newError(ErrAddress,
			"%q is not an address; type the one on the host's screen, such as 192.168.1.20:%d",
			sanitize.Line(input, 40), DefaultPort)
	}
	ip, _ := netip.ParseAddr(host) // zero for a host name
	if err := CheckZone(ip); err != nil {
		return "", err
	}
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 {
		return "", newError(ErrAddress, "%q is not a port; use a number from 1 to 65535, or leave it out for %d",
			sanitize.Line(port, 20), DefaultPort)
	}
	return net.JoinHostPort(host, strconv.FormatUint(number, 10)), nil
}

// CheckZone rejects an IPv6 link-local address with no zone, for which the system cannot choose an interface.
func CheckZone(ip netip.Addr) error {
	if !ip.Unmap().Is6() || !ip.IsLinkLocalUnicast() || ip.Zone() != "" {
		return nil
	}
	return newError(ErrAddress, "%s is link-local, so it needs the name of this machine's interface, "+
		"such as %[1]s%%eth0 (the interfaces are %s)", ip, formatInterfaceNames())
}

func formatInterfaceNames() string {
	interfaces, _ := net.Interfaces() // empty on error
	var names []string
	for _, candidate := range interfaces {
		names = append(names, candidate.Name)
	}
	return strings.Join(names, ", ")
}

// hasUnknownZone reports whether address has a zone that is neither an index nor a local interface's name.
func hasUnknownZone(address string) bool {
	parsed, _ := netip.ParseAddrPort(address) // a host name has no zone
	zone := parsed.Addr().Zone()
	if zone == "" || numericPattern.MatchString(zone) {
		return false
	}
	_, err := net.InterfaceByName(zone)
	return err != nil
}

func splitAddress(input string) (host, port string) {
	address := strings.TrimSpace(input)
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	address = strings.TrimSuffix(address, "/")
	if host, port, err := net.SplitHostPort(address); err == nil {
		return host, port
	}
	if strings.HasPrefix(address, "[") && strings.HasSuffix(address, "]") {
		address = address[1 : len(address)-1]
	}
	return address, strconv.Itoa(DefaultPort)
}

func isValidHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return zonePattern.MatchString(ip.Zone())
	}
	return hostNamePattern.MatchString(host) && !numericPattern.MatchString(host)
}

// toAddrPort converts a socket address. An IPv4 peer of a dual-stack socket becomes plain IPv4.
func toAddrPort(address net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(address.String()) // a socket's own address always parses
	return parsed
}
