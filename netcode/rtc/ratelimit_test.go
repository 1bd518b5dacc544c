package rtc

import (
	"net/netip"
	"testing"
	"time"
)

func TestOnlyLocalAndAllowedAddressesMayJoin(t *testing.T) {
	extra := []netip.Prefix{netip.MustParsePrefix("203.0.113.0/25")}
	attached := func() []netip.Prefix { return []netip.Prefix{netip.MustParsePrefix("198.51.100.7/24")} }
	for ip, expected := range map[string]bool{
		"127.0.0.1": true, "::1": true, "10.1.2.3": true, "172.31.0.1": true, "192.168.0.9": true, "fd00::1": true,
		"169.254.1.1": true, "fe80::1%eth0": true, "100.127.0.1": true, "198.51.100.200": true, "203.0.113.5": true,
		"203.0.113.200": false, "172.32.0.1": false, "100.128.0.1": false, "2001:db8::1": false,
	} {
		if got := isAllowed(netip.MustParseAddr(ip), extra, attached); got != expected {
			t.Errorf("%s allowed: %v", ip, got)
		}
	}
}

func TestOnlyWrongPasswordsConsumeTokens(t *testing.T) {
	p, now := newAddressLimiter(wrongPasswordRateLimit), time.Now()
	for range wrongPasswordRateLimit.burst {
		if !p.allowAttempt(loopback, now, true) || !p.allowAttempt(loopback, now, false) {
			t.Fatal("refused within the limit")
		}
	}
	if p.allowAttempt(loopback, now, true) {
		t.Error("an attempt past the limit was allowed")
	}
	if !p.allowAttempt(loopback.Next(), now, true) || !p.allowAttempt(loopback, now.Add(2*time.Second), true) {
		t.Error("the limit outlasts its time, or holds for another address")
	}
}

func TestReserveDelaysThenRefuses(t *testing.T) {
	p, now := newAddressLimiter(rateLimit{10, 2}), time.Now()
	for i, expected := range []time.Duration{0, 0, 100 * time.Millisecond, 200 * time.Millisecond} {
		if delay, ok := p.reserve(loopback, now, 250*time.Millisecond); !ok ||
			delay.Round(time.Millisecond) != expected {
			t.Errorf("join %d: delay %v, ok %v", i, delay, ok)
		}
	}
	if _, ok := p.reserve(loopback, now, 250*time.Millisecond); ok {
		t.Error("reserve succeeded past maxDelay")
	}
}

func TestAddressLimiterSizeIsBounded(t *testing.T) {
	p, now, ip := newAddressLimiter(wrongPasswordRateLimit), time.Now(), loopback
	for range maxAddresses + 10 {
		p.allowAttempt(ip, now, false)
		ip = ip.Next()
	}
	if len(p.limiters) != maxAddresses || !p.allowAttempt(ip, now.Add(time.Minute), true) {
		t.Errorf("%d addresses are tracked, or no idle one was evicted", len(p.limiters))
	}
}

func TestQuotaEnforcesPerAddressAndTotalLimits(t *testing.T) {
	q := NewQuota(2, 3)
	acquire := func(ip netip.Addr) bool { _, ok := q.Acquire(ip); return ok }
	release, _ := q.Acquire(loopback)
	other := loopback.Next()
	if !acquire(loopback) || acquire(loopback) || !acquire(other) || acquire(other) {
		t.Fatal("the limits do not hold")
	}
	release()
	release()
	if !acquire(other) || acquire(loopback) {
		t.Error("two calls of release must free one unit")
	}
}
