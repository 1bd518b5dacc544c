package rtc

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

// newOffer is a valid offer from a client that never starts ICE.
func newOffer(t testing.TB) string {
	t.Helper()
	c, err := newConn(limitsFromServer)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Wait()
	defer c.Close()
	description, err := c.peer.CreateOffer(nil)
	if err != nil {
		t.Fatal(err)
	}
	return description.SDP
}

func encodeOffer(t testing.TB, o offer) []byte {
	t.Helper()
	body, err := json.Marshal(o)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

// serveRequest calls the HTTP handler with from as the remote address.
func (h *testServer) serveRequest(from string, request *http.Request) *httptest.ResponseRecorder {
	request.RemoteAddr = net.JoinHostPort(from, "1")
	local := net.TCPAddrFromAddrPort(netip.MustParseAddrPort(h.address))
	response := httptest.NewRecorder()
	h.server.Handler.ServeHTTP(response,
		request.WithContext(context.WithValue(request.Context(), http.LocalAddrContextKey, local)))
	return response
}

func (h *testServer) postOffer(t testing.TB, from string, body []byte) reply {
	t.Helper()
	request := httptest.NewRequest(http.MethodPost, joinPath, bytes.NewReader(body))
	request.Header.Set("Content-Type", contentType)
	r, ok := decodeReply(h.serveRequest(from, request).Body.Bytes(), Application{})
	if !ok {
		t.Fatal("the reply cannot be read")
	}
	return r
}

func TestDisallowedAddressErrorsNameAllowOption(t *testing.T) {
	var reasons []string
	h := startServer(t, ListenConfig{
		OptionNames: OptionNames{Allow: "--allow"},
		OnRefused:   func(reason string) { reasons = append(reasons, reason) },
	})
	const tries = 50
	for range tries {
		checkError(t, h.postOffer(t, "203.0.113.5", nil).toError("", Application{}), ErrNotAllowed,
			"--allow 203.0.113.5/32")
	}
	if len(reasons) == 0 || len(reasons) == tries || !strings.Contains(reasons[0], "--allow 203.0.113.5/32") {
		t.Errorf("the server was told %q", reasons)
	}
	if page := h.serveRequest("203.0.113.5",
		httptest.NewRequest(http.MethodGet, "/", nil)); page.Code != http.StatusForbidden {
		t.Errorf("a disallowed address got the page: %d", page.Code)
	}
}

func TestDuplicateOffersShareOneAnswer(t *testing.T) {
	h, body := startServer(t, ListenConfig{}), encodeOffer(t, offer{SDP: newOffer(t)})
	if first, second := h.postOffer(t, "127.0.0.1", body), h.postOffer(t, "127.0.0.1", body); first.SDP == "" ||
		first.SDP != second.SDP {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestHalfOpenQuotaIsPerAddress(t *testing.T) {
	h, sdp := startServer(t, ListenConfig{}), newOffer(t)
	for _, probe := range []bool{true, false} {
		limit := map[bool]int{true: maxProbesPerAddress, false: maxHalfOpenPerAddress}[probe]
		for i := range limit + 1 {
			r := h.postOffer(t, "127.0.0.2", encodeOffer(t, offer{SDP: sdp, Probe: probe, Hello: []byte{byte(i)}}))
			if busy := r.Refusal != nil && r.Refusal.Code == codeBusy; busy != (i == limit) {
				t.Fatalf("offer %d with a limit of %d got %+v", i+1, limit, r.Refusal)
			}
		}
	}
	h.connectClient(t)
}

// A recordingSocket records the destination of each datagram.
type recordingSocket struct {
	UDPSocket
	sentTo *sync.Map
}

func (s recordingSocket) WriteToUDPAddrPort(datagram []byte, to netip.AddrPort) (int, error) {
	s.sentTo.Store(to, true)
	return s.UDPSocket.WriteToUDPAddrPort(datagram, to)
}

func TestServerSendsNothingToOfferCandidates(t *testing.T) {
	named, err := openSocket(netip.AddrPortFrom(loopback, 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer named.close()
	var sentTo sync.Map
	h := startServer(t, ListenConfig{WrapUDP: func(udp UDPSocket) UDPSocket { return recordingSocket{udp, &sentTo} }})
	candidate := fmt.Sprintf("a=candidate:1 1 udp 1 127.0.0.1 %d typ host\r\n", named.local.Port())
	if r := h.postOffer(t, "127.0.0.1",
		encodeOffer(t, offer{SDP: strings.ReplaceAll(newOffer(t), "a=mid:", candidate+"a=mid:")})); r.Refusal != nil {
		t.Fatal(r.Refusal)
	}
	server, _ := h.connectClient(t)
	// ICE checks candidates on its own timer, so the test makes the same write on both muxedConns itself.
	conns := []*muxedConn{server.muxedConn}
	server.muxedConn.socket.mu.Lock()
	conns = slices.AppendSeq(conns, maps.Values(server.muxedConn.socket.pending))
	server.muxedConn.socket.mu.Unlock()
	if len(conns) != 2 {
		t.Fatalf("got %d muxedConns, expected one connected and one half-open", len(conns))
	}
	for _, p := range conns {
		if _, err := p.WriteToAddrPort([]byte("check"), named.local); err != nil {
			t.Fatal(err)
		}
	}
	_, toClient := sentTo.Load(server.RemoteAddress())
	if _, toNamed := sentTo.Load(named.local); toNamed || !toClient {
		t.Errorf("sent to the named address: %v; to the real client: %v", toNamed, toClient)
	}
}

func FuzzOffer(f *testing.F) {
	sdp := newOffer(f)
	f.Add(sdp, true)
	_, media, _ := strings.Cut(sdp, "m=")
	f.Add(sdp+"m="+media, true)
	f.Add(`{"sdp":7,"hello":"!"}`, false)
	f.Fuzz(func(t *testing.T, text string, asSDP bool) {
		h, body := startServer(t, ListenConfig{}), []byte(text)
		if asSDP {
			body = encodeOffer(t, offer{SDP: text})
		}
		if r := h.postOffer(t, "127.0.0.1", body); (r.Refusal == nil) != (strings.Count(r.SDP, "\nm=") > 0) ||
			strings.Count(r.SDP, "\nm=") > 2 {
			t.Errorf("got %+v", r)
		}
	})
}

func FuzzReply(f *testing.F) {
	f.Add(`{"game":"rtc","protocol":1,"version":"\u001b[2J"}`)
	f.Add(`{"game":"rtc","refusal":{"code":"busy","reason":"a\nb\u202e"}}`)
	f.Add(`{"game":"rtc","refusal":{}}`)
	f.Fuzz(func(t *testing.T, body string) {
		r, _ := decodeReply([]byte(body), Application{})
		err := r.toError("host:1", Application{})
		if err != nil && (err.Error() == "" ||
			strings.ContainsFunc(err.Error(), func(r rune) bool { return !unicode.IsGraphic(r) })) {
			t.Errorf("the message is %q", err)
		}
	})
}
