package discovery

import (
	"net/netip"
	"slices"
	"strings"

	dns "golang.org/x/net/dns/dnsmessage"
)

const (
	serviceListName = "_services._dns-sd._udp.local." // RFC 6763 §9

	// classFlag is the cache-flush bit in a record's class, and the unicast-response bit in a question's.
	classFlag dns.Class = 1 << 15

	recordTTL  = 120 // seconds
	legacyTTL  = 10  // the most that RFC 6762 §6.7 allows in a unicast response to a plain DNS client
	goodbyeTTL = 0
)

// buildRecords describes instance at ips.
func (s Service) buildRecords(instance Instance, ips []netip.Addr, ttl uint32) []dns.Resource {
	serviceName := s.domainName()
	instanceName, hostName := instance.ID+"."+serviceName, instance.ID+".local."
	var records []dns.Resource
	add := func(name string, recordType dns.Type, body dns.ResourceBody) {
		header := dns.ResourceHeader{Name: dns.MustNewName(name), Type: recordType, Class: dns.ClassINET, TTL: ttl}
		if recordType != dns.TypePTR && ttl != legacyTTL {
			header.Class |= classFlag
		}
		records = append(records, dns.Resource{Header: header, Body: body})
	}
	add(serviceName, dns.TypePTR, &dns.PTRResource{PTR: dns.MustNewName(instanceName)})
	add(instanceName, dns.TypeSRV, &dns.SRVResource{Target: dns.MustNewName(hostName), Port: instance.Address.Port()})
	add(instanceName, dns.TypeTXT, &dns.TXTResource{TXT: encodeText(instance.Text)})
	for _, ip := range ips {
		if ip.Is4() {
			add(hostName, dns.TypeA, &dns.AResource{A: ip.As4()})
		} else {
			add(hostName, dns.TypeAAAA, &dns.AAAAResource{AAAA: ip.As16()})
		}
	}
	if ttl != goodbyeTTL { // another instance may still offer the service type
		add(serviceListName, dns.TypePTR, &dns.PTRResource{PTR: dns.MustNewName(serviceName)})
	}
	return records
}

func hasName(record dns.Resource, name dns.Name) bool {
	return strings.EqualFold(record.Header.Name.String(), name.String())
}

// isRequested reports whether query asks for record without listing it as a known answer (RFC 6762 §7.1).
func isRequested(record dns.Resource, query dns.Message) bool {
	matchesQuestion := func(question dns.Question) bool {
		return hasName(record, question.Name) && (question.Type == record.Header.Type || question.Type == dns.TypeALL)
	}
	matchesAnswer := func(known dns.Resource) bool {
		return hasName(record, known.Header.Name) && known.Header.TTL >= recordTTL/2 &&
			known.Body.GoString() == record.Body.GoString()
	}
	return slices.ContainsFunc(query.Questions, matchesQuestion) && !slices.ContainsFunc(query.Answers, matchesAnswer)
}

// parseResponse returns one Instance for each address of each server in response, and the IDs in goodbye
// records. A link-local IPv6 address gets interfaceName as its zone.
func (s Service) parseResponse(response dns.Message, interfaceName string) (instances []Instance, endedIDs []string) {
	records := slices.Concat(response.Answers, response.Additionals)
	for _, record := range records {
		srv, isSRV := record.Body.(*dns.SRVResource)
		id, isService := strings.CutSuffix(strings.ToLower(record.Header.Name.String()), "."+s.domainName())
		if !isSRV || !isService {
			continue
		}
		if record.Header.TTL == goodbyeTTL {
			endedIDs = append(endedIDs, id)
			continue
		}
		text := findText(records, record.Header.Name)
		if text == nil {
			continue
		}
		for _, ip := range findAddresses(records, srv.Target) {
			if ip.Is6() && ip.IsLinkLocalUnicast() {
				ip = ip.WithZone(interfaceName)
			}
			instances = append(instances, Instance{id, netip.AddrPortFrom(ip, srv.Port), decodeText(text)})
		}
	}
	return instances, endedIDs
}

func findText(records []dns.Resource, name dns.Name) []string {
	for _, record := range records {
		if body, ok := record.Body.(*dns.TXTResource); ok && hasName(record, name) {
			return body.TXT
		}
	}
	return nil
}

func findAddresses(records []dns.Resource, name dns.Name) []netip.Addr {
	var ips []netip.Addr
	for _, record := range records {
		if !hasName(record, name) {
			continue
		}
		switch body := record.Body.(type) {
		case *dns.AResource:
			ips = append(ips, netip.AddrFrom4(body.A))
		case *dns.AAAAResource:
			ips = append(ips, netip.AddrFrom16(body.AAAA))
		}
	}
	return ips
}
