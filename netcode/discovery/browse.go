package discovery

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	dns "golang.org/x/net/dns/dnsmessage"
)

// The query interval starts short and doubles, so that one lost query does not leave the list empty for long.
const (
	firstQueryInterval = 250 * time.Millisecond
	queryInterval      = 1500 * time.Millisecond
	// so that one browser queries first, and the others suppress their queries
	queryJitter = 100 * time.Millisecond
)

// A Browser keeps a list of a service's instances on every attached network.
type Browser struct {
	service Service
	network network
	list    list
	stop    context.CancelFunc
	running sync.WaitGroup

	mu  sync.Mutex
	err error
}

// Browse starts querying for service, and returns at once.
func Browse(service Service) *Browser {
	ctx, stop := context.WithCancel(context.Background())
	b := &Browser{service: service, network: defaultNetwork, stop: stop, list: list{changes: make(chan time.Time, 1)}}
	b.running.Go(func() { watchAddresses(ctx, b.network, b.runQueriers) })
	return b
}

// Instances returns the instances that are responding, oldest first.
func (b *Browser) Instances() []Instance { return b.list.listInstances(time.Now()) }

// Changes receives a value when the result of Instances has changed.
func (b *Browser) Changes() <-chan time.Time { return b.list.changes }

// Err is the reason why no interface could be opened, or nil. A network that drops multicast gives no error,
// only an empty list.
func (b *Browser) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// Close stops querying.
func (b *Browser) Close() {
	b.stop()
	b.running.Wait()
}

// FindInstance returns the instance with previous.ID. If ctx ends first, it returns the instance at
// previous.Address, as after a restart of the server, or else previous.
func FindInstance(ctx context.Context, service Service, previous Instance) Instance {
	browser := Browse(service)
	defer browser.Close()
	fallback := previous
	for {
		select {
		case <-ctx.Done():
			return fallback
		case <-browser.Changes():
		}
		for _, instance := range browser.Instances() {
			if instance.ID == previous.ID {
				return instance
			}
			if instance.Address == previous.Address {
				fallback = instance
			}
		}
	}
}

func (b *Browser) runQueriers(ctx context.Context, localAddresses []Address) {
	endpoints, err := openEndpoints(b.network, localAddresses, localAddresses)
	if err != nil {
		err = fmt.Errorf("cannot look for games (%w); type the host's address instead", err)
	}
	b.mu.Lock()
	b.err = err
	b.mu.Unlock()
	var queriers sync.WaitGroup
	for _, e := range endpoints {
		queriers.Go(func() { b.runQuerier(ctx, e, localAddresses) })
	}
	for sleep(ctx, queryInterval) {
		b.Instances() // removes expired entries
	}
	queriers.Wait()
}

// newQuestion omits the unicast-response bit. A stateful firewall does not match a unicast response to a
// multicast query, and drops it.
func (s Service) newQuestion() dns.Question {
	return dns.Question{Name: dns.MustNewName(s.domainName()), Type: dns.TypePTR, Class: dns.ClassINET}
}

func (b *Browser) runQuerier(ctx context.Context, e endpoint, localAddresses []Address) {
	defer e.close()
	question := b.service.newQuestion()
	interval := firstQueryInterval / 2
	queryTimer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-queryTimer.C:
			e.multicastMessage(dns.Message{Questions: []dns.Question{question}})
			interval = min(2*interval, queryInterval)
			queryTimer.Reset(interval + rand.N(queryJitter))
		case message := <-e.received:
			switch {
			case message.source.Port() != mdnsPort: // not mDNS, or a query that is answered by unicast
			case message.Response:
				instances, endedIDs := b.service.parseResponse(message.Message, e.address.Interface)
				b.list.addInstances(instances, localAddresses, time.Now())
				b.list.removeInstances(endedIDs, time.Now())
			case interval == queryInterval && len(message.Answers) == 0 && slices.Contains(message.Questions, question):
				// Every browser receives the responses, so one query serves them all (RFC 6762 §7.3).
				queryTimer.Reset(interval + rand.N(queryJitter))
			}
		}
	}
}
