package rtc

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/pion/rtcp"

	"lagarena/netcode"
)

func TestLargestMessagesArriveInBothDirections(t *testing.T) {
	server, client := startServer(t, ListenConfig{}).connectClient(t)
	for _, c := range []struct {
		from, to *Conn
		size     int
		reliable bool
	}{
		{server, client, netcode.MaxPacketSize, false},
		{client, server, netcode.MaxPacketSize, false},
		{server, client, MaxServerMessageSize, true},
		{client, server, MaxClientMessageSize, true},
		{client, server, 0, true},
	} {
		data, before := bytes.Repeat([]byte{7}, c.size), Now()
		c.from.Send(netcode.Message{Data: data, Reliable: c.reliable})
		m := receiveMessage(t, c.to)
		if !bytes.Equal(m.Data, data) || m.Reliable != c.reliable || m.Time < before {
			t.Errorf("sent %d bytes at %v, reliable %v; got %d at %v, reliable %v",
				c.size, before, c.reliable, len(m.Data), m.Time, m.Reliable)
		}
	}
	if server.RemoteAddress().Addr() != loopback || client.RemoteAddress().Addr() != loopback {
		t.Errorf("remote addresses are %v and %v", server.RemoteAddress(), client.RemoteAddress())
	}
}

func TestLastMessageArrivesBeforeClosed(t *testing.T) {
	for name, closeOneEnd := range map[string]func(h *testServer, server, client *Conn) (remaining *Conn){
		"client closes": func(_ *testServer, server, client *Conn) *Conn {
			client.Send(newReliable("bye"))
			client.Close()
			return server
		},
		"server closes": func(_ *testServer, server, client *Conn) *Conn {
			server.Send(newReliable("bye"))
			server.Close()
			return client
		},
		"listener closes": func(h *testServer, server, client *Conn) *Conn {
			server.Send(newReliable("bye"))
			h.Close()
			return client
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := startServer(t, ListenConfig{})
			server, client := h.connectClient(t)
			remaining := closeOneEnd(h, server, client)
			waitUntil(t, "the peer saw it closed", remaining.Closed)
			if m, _ := remaining.Receive(Now()); string(m.Data) != "bye" || remaining.Err() != nil {
				t.Errorf("got %q and error %v", m.Data, remaining.Err())
			}
		})
	}
}

func TestServerMayCloseInsideAccept(t *testing.T) {
	h := startServer(t, ListenConfig{Accept: func(hello []byte, c *Conn) {
		c.Send(newReliable("no room for " + string(hello)))
		c.Close()
	}})
	for range 20 {
		if m := receiveMessage(t, h.dial(t, DialConfig{Hello: []byte("Ada")})); string(m.Data) != "no room for Ada" {
			t.Fatalf("got %q", m.Data)
		}
	}
}

func TestLimitViolationClosesOnlyThatConnection(t *testing.T) {
	for name, c := range map[string]struct {
		misbehave func(client *Conn)
		expected  error
	}{
		"floods": {func(g *Conn) { repeat(200, func(uint32) { g.Send(newReliable("x")) }) },
			errReceiveLimit},
		"opens more channels": {func(g *Conn) { _, _ = g.peer.CreateDataChannel("more", nil) }, errUnexpectedStream},
		"opens more streams": {func(g *Conn) {
			repeat(20, func(i uint32) {
				_ = g.peer.WriteRTCP([]rtcp.Packet{&rtcp.PictureLossIndication{MediaSSRC: i}})
			})
		}, errUnexpectedStream},
	} {
		t.Run(name, func(t *testing.T) {
			h := startServer(t, ListenConfig{})
			goodServer, good := h.connectClient(t)
			badServer, bad := h.connectClient(t)
			waitUntil(t, "the connection closed", func() bool {
				c.misbehave(bad)
				return badServer.Closed()
			})
			if !errors.Is(badServer.Err(), c.expected) {
				t.Errorf("closed with %v, expected %v", badServer.Err(), c.expected)
			}
			good.Send(newReliable("still here"))
			if m := receiveMessage(t, goodServer); string(m.Data) != "still here" {
				t.Errorf("got %q", m.Data)
			}
		})
	}
}

func repeat(times uint32, do func(i uint32)) {
	for i := range times {
		do(i)
	}
}

func TestOversizedReliableMessageClosesTheConnection(t *testing.T) {
	server, client := startServer(t, ListenConfig{}).connectClient(t)
	client.Send(newReliable(strings.Repeat("x", MaxClientMessageSize+1)))
	waitUntil(t, "the server saw it closed", server.Closed)
	if _, arrived := server.Receive(Now()); arrived || client.Err() == nil {
		t.Errorf("arrived: %v, error: %v", arrived, client.Err())
	}
}

func TestFullSendBufferClosesConnection(t *testing.T) {
	server, client := startServer(t, ListenConfig{}).connectClient(t)
	client.muxedConn.socket.close()
	message := newReliable(strings.Repeat("x", MaxServerMessageSize))
	for range maxSendBufferBytes/MaxServerMessageSize + 1 {
		server.Send(message)
	}
	if server.Closed() {
		t.Fatal("closed within the send buffer limit")
	}
	server.Send(message)
	if !errors.Is(server.Err(), errSendBufferFull) {
		t.Errorf("past the send buffer limit the error is %v", server.Err())
	}
	client.abort(nil)
}
