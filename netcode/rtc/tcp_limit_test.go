package rtc

import (
	"net"
	"testing"
)

func TestTCPLimitRefusalNamesLimit(t *testing.T) {
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	h := startServer(t, ListenConfig{})
	listener := newQuotaListener(tcp, h.config, &h.running)
	for range maxTCPPerAddress { // real idle connections would expire after requestTimeout
		listener.clients.Acquire(loopback)
	}
	h.running.Go(func() { _ = h.server.Serve(listener) })
	_, err = Dial(t.Context(), tcp.Addr().String(), DialConfig{})
	checkError(t, err, ErrBusy, "256 TCP connections from one address")
}
