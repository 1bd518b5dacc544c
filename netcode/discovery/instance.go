package discovery

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
)

// maxTextEntryBytes is the size limit of "key=value" in a TXT record (RFC 6763 §6.1).
const maxTextEntryBytes = 255

// A Service is an application's DNS-SD service name: up to 15 lowercase letters, digits and hyphens.
// The Service "pong" has the service type _pong._udp.
type Service string

func (s Service) domainName() string { return "_" + string(s) + "._udp.local." }

// An Instance is one server of a Service.
type Instance struct {
	// ID identifies the server for as long as it runs, whatever its address. Advertise chooses it.
	ID string
	// Address is where a client can connect. For Advertise it is the listen address,
	// with a zero or unspecified IP for every interface.
	Address netip.AddrPort
	// Text is the TXT record. It must not be modified once shared. From a Browser it is untrusted input.
	Text map[string]string
}

// encodeText truncates each entry to maxTextEntryBytes.
func encodeText(text map[string]string) []string {
	if len(text) == 0 {
		return []string{""} // a TXT record needs at least one string
	}
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(text)) {
		entry := key + "=" + text[key]
		entries = append(entries, strings.ToValidUTF8(entry[:min(len(entry), maxTextEntryBytes)], ""))
	}
	return entries
}

func decodeText(entries []string) map[string]string {
	text := map[string]string{}
	for _, entry := range entries {
		key, value, _ := strings.Cut(entry, "=")
		if key != "" {
			text[key] = value
		}
	}
	return text
}

func (i Instance) equal(other Instance) bool {
	return i.ID == other.ID && i.Address == other.Address && maps.Equal(i.Text, other.Text)
}
