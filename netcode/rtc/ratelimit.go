package rtc

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// carrierGradeNAT is the shared address space of RFC 6598, which Tailscale and some campuses use.
var carrierGradeNAT = netip.MustParsePrefix("100.64.0.0/10")

// isAllowed reports whether ip is on a local network or in extra.
func isAllowed(ip netip.Addr, extra []netip.Prefix, attached func() []netip.Prefix) bool {
	ip = ip.WithZone("")
	containsIP := func(network netip.Prefix) bool { return network.Contains(ip) }
	return ip.IsLoopback() || ip.IsPrivate() || ip.IsLinkLocalUnicast() || containsIP(carrierGradeNAT) ||
		slices.ContainsFunc(extra, containsIP) || slices.ContainsFunc(attached(), containsIP)
}

// A Quota is a non-blocking semaphore with a limit for each address and a total limit.
type Quota struct {
	maxPerAddress, maxTotal int

	mu     sync.Mutex
	counts map[netip.Addr]int
	total  int
}

// NewQuota returns a Quota of which nothing is taken.
func NewQuota(maxPerAddress, maxTotal int) *Quota {
	return &Quota{maxPerAddress: maxPerAddress, maxTotal: maxTotal, counts: map[netip.Addr]int{}}
}

// Acquire takes one unit for ip. release is idempotent.
func (q *Quota) Acquire(ip netip.Addr) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.counts[ip] >= q.maxPerAddress || q.total >= q.maxTotal {
		return nil, false
	}
	q.counts[ip]++
	q.total++
	return sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.total--
		q.counts[ip]--
		if q.counts[ip] == 0 {
			delete(q.counts, ip)
		}
	}), true
}

// An addressLimiter keeps a token bucket for each address.
type addressLimiter struct {
	rateLimit rateLimit

	mu       sync.Mutex
	limiters map[netip.Addr]*rate.Limiter
}

func newAddressLimiter(limit rateLimit) *addressLimiter {
	return &addressLimiter{rateLimit: limit, limiters: map[netip.Addr]*rate.Limiter{}}
}

// reserve takes a token for ip and returns the delay until it is valid. It fails if that exceeds maxDelay.
func (a *addressLimiter) reserve(ip netip.Addr, now time.Time, maxDelay time.Duration) (time.Duration, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	reservation := a.findLimiter(ip, now).ReserveN(now, 1)
	if reservation.DelayFrom(now) > maxDelay {
		reservation.CancelAt(now)
		return 0, false
	}
	return reservation.DelayFrom(now), true
}

// allowAttempt reports whether ip may try a password now, and takes a token only for a wrong one. Without
// tokens, a correct password is refused too, or the limit would not slow a brute-force search.
func (a *addressLimiter) allowAttempt(ip netip.Addr, now time.Time, isCorrect bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	limiter := a.findLimiter(ip, now)
	return limiter.TokensAt(now) >= 1 && (isCorrect || limiter.AllowN(now, 1))
}

func (a *addressLimiter) findLimiter(ip netip.Addr, now time.Time) *rate.Limiter {
	if known := a.limiters[ip]; known != nil {
		return known
	}
	if len(a.limiters) >= maxAddresses {
		isIdle := func(_ netip.Addr, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) }
		maps.DeleteFunc(a.limiters, isIdle)
	}
	if len(a.limiters) >= maxAddresses {
		return rate.NewLimiter(0, 0)
	}
	a.limiters[ip] = a.rateLimit.newLimiter()
	return a.limiters[ip]
}
