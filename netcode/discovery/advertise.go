package discovery

import (
	"context"
	"crypto/rand"
	"maps"
	mathrand "math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	dns "golang.org/x/net/dns/dnsmessage"
)

// The timing of multicast responses, from RFC 6762 §6 and §8.3.
const (
	minResponseDelay    = 20 * time.Millisecond
	responseJitter      = 100 * time.Millisecond
	minResponseInterval = time.Second
	announcementCount   = 2
)

// MaxResponseDelay is the longest that a server takes to respond to a query.
const MaxResponseDelay = minResponseInterval

// An Advertiser is the mDNS responder for one instance.
type Advertiser struct {
	service Service
	network network
	listen  netip.AddrPort
	stop    context.CancelFunc
	closing context.Context
	running sync.WaitGroup

	mu       sync.Mutex
	instance Instance
	changed  chan struct{} // closed and replaced when instance changes
}

// Advertise announces instance on every network that instance.Address listens on, including those attached
// later, but not on loopback. It returns at once and cannot fail: without multicast, clients can still connect
// by address.
func Advertise(service Service, instance Instance) *Advertiser {
	ctx, stop := context.WithCancel(context.Background())
	// 60 random bits are unique without the probing of RFC 6762 §8.1.
	instance.ID = string(service) + "-" + strings.ToLower(rand.Text()[:12])
	a := &Advertiser{
		service:  service,
		network:  defaultNetwork,
		listen:   instance.Address,
		stop:     stop,
		closing:  ctx,
		changed:  make(chan struct{}),
		instance: instance,
	}
	if !instance.Address.Addr().IsLoopback() {
		a.running.Go(func() { watchAddresses(ctx, a.network, a.runResponders) })
	}
	return a
}

// Update replaces the TXT record. It never blocks, and sends nothing if text is unchanged.
func (a *Advertiser) Update(text map[string]string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !maps.Equal(text, a.instance.Text) {
		close(a.changed)
		a.instance.Text, a.changed = text, make(chan struct{})
	}
}

// Close sends a goodbye packet and stops responding.
func (a *Advertiser) Close() {
	a.stop()
	a.running.Wait()
}

// watchInstance returns the instance, and a channel that is closed when it next changes.
func (a *Advertiser) watchInstance() (Instance, <-chan struct{}) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.instance, a.changed
}

func (a *Advertiser) runResponders(ctx context.Context, localAddresses []Address) {
	addresses := selectAdvertised(localAddresses, a.listen.Addr())
	endpoints, _ := openEndpoints(a.network, addresses, localAddresses) // see Advertise
	var responders sync.WaitGroup
	for _, e := range endpoints {
		var ips []netip.Addr
		for _, address := range addresses {
			if address.Interface == e.address.Interface {
				ips = append(ips, address.IP)
			}
		}
		responders.Go(func() { a.runResponder(ctx, e, ips) })
	}
	responders.Wait()
}

// runResponder announces the instance at ips and answers queries. Every response holds all the records, so one
// timer limits the rate of each.
func (a *Advertiser) runResponder(ctx context.Context, e endpoint, ips []netip.Addr) {
	defer e.close()
	instance, changed := a.watchInstance()
	buildResponse := func(ttl uint32) dns.Message {
		return dns.Message{Response: true, Authoritative: true, Answers: a.service.buildRecords(instance, ips, ttl)}
	}
	pendingCount := announcementCount
	var nextAllowed time.Time
	var sendTimer <-chan time.Time
	for {
		if pendingCount > 0 && sendTimer == nil {
			sendTimer = time.After(max(time.Until(nextAllowed), minResponseDelay+mathrand.N(responseJitter)))
		}
		select {
		case <-ctx.Done():
			if a.closing.Err() != nil { // otherwise only the addresses changed
				e.multicastMessage(buildResponse(goodbyeTTL))
			}
			return
		case <-changed:
			instance, changed = a.watchInstance()
			pendingCount = announcementCount
		case <-sendTimer:
			e.multicastMessage(buildResponse(recordTTL))
			pendingCount--
			sendTimer, nextAllowed = nil, time.Now().Add(minResponseInterval)
		case query := <-e.received:
			if query.Response {
				continue
			}
			response := buildResponse(legacyTTL)
			isInQuery := func(r dns.Resource) bool { return isRequested(r, query.Message) }
			switch {
			case !slices.ContainsFunc(response.Answers, isInQuery):
			case query.source.Port() == mdnsPort:
				pendingCount = max(pendingCount, 1)
			default: // a plain DNS client, such as dig (RFC 6762 §6.7)
				response.ID, response.Questions = query.ID, query.Questions
				e.sendMessage(response, query.source)
			}
		}
	}
}

// selectAdvertised returns one address on each network that the server listens on.
func selectAdvertised(localAddresses []Address, listen netip.Addr) []Address {
	if listen.IsValid() && !listen.IsUnspecified() {
		isOtherIP := func(a Address) bool { return a.IP != listen.Unmap() }
		localAddresses = slices.DeleteFunc(slices.Clone(localAddresses), isOtherIP)
	}
	networkOf := func(a Address) Address { return Address{Network: a.Network, Interface: a.Interface} }
	return uniqueBy(localAddresses, networkOf)
}
