package rtc

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"lagarena/netcode"
)

// waitTimeout bounds the wait for a condition. It is not a performance assertion.
const waitTimeout = 30 * time.Second

var loopback = netip.MustParseAddr("127.0.0.1")

type testServer struct {
	*Listener
	address  string
	accepted chan *Conn
}

func startServer(t testing.TB, config ListenConfig) *testServer {
	t.Helper()
	h := &testServer{accepted: make(chan *Conn, 128)}
	config.IP = loopback
	if config.Accept == nil {
		config.Accept = func(_ []byte, c *Conn) { h.accepted <- c }
	}
	var err error
	if h.Listener, err = Listen(config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	h.address = fmt.Sprint("127.0.0.1:", h.Port())
	return h
}

func (h *testServer) dial(t testing.TB, config DialConfig) *Conn {
	t.Helper()
	client, err := Dial(t.Context(), h.address, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		client.Close()
		client.Wait()
	})
	return client
}

// connectClient returns both ends of a new connection.
func (h *testServer) connectClient(t testing.TB) (server, client *Conn) {
	t.Helper()
	client = h.dial(t, DialConfig{})
	return <-h.accepted, client
}

func waitUntil(t testing.TB, description string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(waitTimeout); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting until ", description)
		}
	}
}

func receiveMessage(t testing.TB, c *Conn) (m netcode.Message) {
	t.Helper()
	waitUntil(t, "a message arrived", func() (ok bool) {
		m, ok = c.Receive(Now())
		return ok
	})
	return m
}

func newReliable(text string) netcode.Message {
	return netcode.Message{Data: []byte(text), Reliable: true}
}

func checkError(t *testing.T, err, kind error, substring string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), substring) {
		t.Fatalf("got %v, expected %q with the words %q", err, kind, substring)
	}
}
