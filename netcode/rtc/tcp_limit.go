package rtc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"
)

// A quotaListener rejects TCP connections over a quota. Addresses that are not allowed have a separate quota,
// so that they cannot exhaust the clients'.
type quotaListener struct {
	net.Listener
	config              ListenConfig
	running             *sync.WaitGroup
	clients, disallowed *Quota
	draining            *Quota // rejected connections that are still open
}

func newQuotaListener(tcp net.Listener, config ListenConfig, running *sync.WaitGroup) quotaListener {
	return quotaListener{
		Listener:   tcp,
		config:     config,
		running:    running,
		clients:    NewQuota(maxTCPPerAddress, maxTCP),
		disallowed: NewQuota(maxDisallowedTCP, maxDisallowedTCP),
		draining:   NewQuota(maxDrainingTCP, maxDrainingTCP),
	}
}

func (l quotaListener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		conn := accepted.(*net.TCPConn)
		ip, quota := toAddrPort(conn.RemoteAddr()).Addr(), l.disallowed
		if isAllowed(ip, l.config.Allow, listAttachedNetworks) {
			quota = l.clients
		}
		release, ok := quota.Acquire(ip)
		if ok {
			_ = conn.SetWriteBuffer(tcpSendBufferBytes)
			return quotaConn{conn, release}, nil
		}
		l.rejectConn(conn, ip, quota)
	}
}

// rejectConn names the limit without waiting for the request, so idle peers cannot delay the reply.
func (l quotaListener) rejectConn(conn *net.TCPConn, ip netip.Addr, exceeded *Quota) {
	reason := fmt.Sprintf("the host is at its limit of %d TCP connections from one address, or %d in all; "+
		"stop some downloads, or try again in a moment", exceeded.maxPerAddress, exceeded.maxTotal)
	body, _ := json.Marshal(newReply(l.config, "", &refusal{codeBusy, reason})) // a reply always encodes
	response := http.Response{
		StatusCode: http.StatusServiceUnavailable, ProtoMajor: 1, ProtoMinor: 1, Close: true,
		Header:        http.Header{"Content-Type": {contentType}},
		Body:          io.NopCloser(bytes.NewReader(body)),
		ContentLength: int64(len(body)),
	}
	var encoded bytes.Buffer
	_ = response.Write(&encoded)
	_ = conn.SetDeadline(time.Now().Add(drainTimeout))
	_, _ = encoded.WriteTo(conn) // fits in the empty send buffer, so it does not block

	// Closing with the request unread sends a reset, and some systems then discard the reply.
	release, ok := l.draining.Acquire(ip)
	if !ok {
		_ = conn.Close()
		return
	}
	l.running.Go(func() {
		defer release()
		_, _ = io.CopyN(io.Discard, conn, maxHeaderBytes+maxSignalBytes)
		_ = conn.Close()
	})
}

type quotaConn struct {
	*net.TCPConn
	release func()
}

func (c quotaConn) Close() error {
	c.release()
	return c.TCPConn.Close()
}
