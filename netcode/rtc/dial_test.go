package rtc

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var joins = flag.Int("joins", 64, "how many joins and leaves the test for leaks makes")

func TestEachRefusalHasItsOwnError(t *testing.T) {
	h := startServer(t,
		ListenConfig{Protocol: 2, Version: "v2\x1b[2J", GetPassword: usePassword("caf\u00e9"), Admit: func(hello []byte) error {
			if string(hello) == "late" {
				return errors.New("the game\n is\u202e full")
			}
			return nil
		}})
	for _, c := range []struct {
		config    DialConfig
		kind      error
		substring string
	}{
		{DialConfig{Protocol: 1, Version: "v1"}, ErrVersion, "v2[2J (protocol 2) and this is v1 (protocol 1)"},
		{DialConfig{Protocol: 2}, ErrPassword, "needs a password"},
		{DialConfig{Protocol: 2, Password: "cafe"}, ErrPassword, "password is wrong"},
		{DialConfig{Protocol: 2, Password: "caf\u00e9", Hello: []byte("late")}, ErrRefused, "the game is full"},
		{DialConfig{Protocol: 2, Hello: make([]byte, MaxHelloSize+1)}, ErrRefused, "hello over 512"},
		{DialConfig{Protocol: 2, Hello: make([]byte, maxSignalBytes)}, ErrRefused, "over 8192 bytes"},
	} {
		_, err := Dial(t.Context(), h.address, c.config)
		checkError(t, err, c.kind, c.substring)
	}
	h.dial(t, DialConfig{Protocol: 2, Password: "cafe\u0301", Hello: make([]byte, MaxHelloSize)})
}

func startHTTPServer(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestPasswordIsNotSent(t *testing.T) {
	address := startHTTPServer(t, func(_ http.ResponseWriter, r *http.Request) {
		var request strings.Builder
		if err := r.Write(&request); err != nil || r.Header.Get(signatureHeader) == "" ||
			strings.Contains(request.String(), "swordfish") {
			t.Errorf("error %v, request %s", err, &request)
		}
	})
	_, err := Dial(t.Context(), address, DialConfig{Password: "swordfish"})
	checkError(t, err, ErrWrongApplication, "other than this game")
}

func TestOtherServersReturnErrWrongApplication(t *testing.T) {
	elsewhere := startHTTPServer(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	for name, handler := range map[string]http.HandlerFunc{
		"web server": http.NotFound,
		"redirect":   http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP,
		"bad answer": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"game":"rtc","sdp":"?"}`)
		},
		"long reply": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 1<<20)) },
		"not HTTP": func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				_, _ = io.WriteString(conn, "SSH-2.0-OpenSSH\r\n")
				_ = conn.Close()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Dial(t.Context(), startHTTPServer(t, handler), DialConfig{})
			checkError(t, err, ErrWrongApplication, "other than this game")
		})
	}
}

func TestUnresponsiveServerTimesOut(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = silent.Close() }()
	_, err = Dial(t.Context(), silent.Addr().String(), DialConfig{})
	checkError(t, err, ErrUnreachable, "did not answer")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = Dial(ctx, silent.Addr().String(), DialConfig{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled join gave %v", err)
	}
}

func TestProbeSkipsPasswordAdmitAndAccept(t *testing.T) {
	h := startServer(t,
		ListenConfig{Version: "v1", GetPassword: usePassword("secret"), Admit: func([]byte) error { return errors.New("full") }})
	got, err := Probe(t.Context(), h.address, DialConfig{})
	h.Close()
	expected := ProbeResult{TCP: true, Application: true, Allowed: true, UDP: true, Version: "v1", Locked: true}
	if got != expected || err != nil || len(h.accepted) != 0 {
		t.Errorf("got %+v and %v, with %d accepted", got, err, len(h.accepted))
	}
}

func TestPortInUseErrorNamesPort(t *testing.T) {
	udp, err := openSocket(netip.AddrPortFrom(loopback, 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer udp.close()
	for _, port := range []int{startServer(t, ListenConfig{}).Port(), int(udp.local.Port())} {
		_, err := Listen(ListenConfig{IP: loopback, Port: port})
		checkError(t, err, ErrPortInUse, fmt.Sprint("port ", port))
	}
}

func TestFullGameJoinsAtOnceFromOneAddress(t *testing.T) {
	h := startServer(t, ListenConfig{GetPassword: usePassword("secret")})
	var clients sync.WaitGroup
	for range 64 {
		clients.Go(func() {
			c, err := Dial(t.Context(), h.address, DialConfig{Password: "secret"})
			if err != nil {
				t.Error(err)
				return
			}
			t.Cleanup(c.Wait)
		})
	}
	clients.Wait()
	if !t.Failed() {
		waitUntil(t, "each was accepted once", func() bool { return len(h.accepted) == 64 })
	}
	h.Close()
}

type resourceUsage struct{ goroutines, descriptors, heapBytes int }

func measureResourceUsage() resourceUsage {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	descriptors, _ := os.ReadDir("/dev/fd") // none are counted on Windows
	return resourceUsage{runtime.NumGoroutine(), len(descriptors), int(memory.HeapAlloc)}
}

func TestJoinsAndLeavesLeakNothing(t *testing.T) {
	h := startServer(t, ListenConfig{Accept: func([]byte, *Conn) {}})
	before := measureResourceUsage()
	const concurrency = 8
	var clients sync.WaitGroup
	for range concurrency {
		clients.Go(func() {
			for range *joins / concurrency {
				c, err := Dial(t.Context(), h.address, DialConfig{})
				if err != nil {
					t.Error(err)
					return
				}
				c.Close()
				c.Wait()
			}
		})
	}
	clients.Wait()
	const heapToleranceBytes = 512 << 10 // one connection holds about 100 kB
	waitUntil(t, "all resources were released", func() bool {
		after := measureResourceUsage()
		return after.goroutines <= before.goroutines && after.descriptors <= before.descriptors &&
			after.heapBytes <= before.heapBytes+heapToleranceBytes
	})
	t.Logf("before %+v, after %+v", before, measureResourceUsage())
}

func TestClientRejectsServerWithAnotherApplicationID(t *testing.T) {
	h := startServer(t, ListenConfig{ID: "chess"})
	_, err := Dial(t.Context(), h.address, DialConfig{ID: "pong", Name: "Pong"})
	checkError(t, err, ErrWrongApplication, "other than Pong")
}

func TestServerWithoutHandlerServesNoPage(t *testing.T) {
	response := startServer(t, ListenConfig{}).serveRequest("127.0.0.1", httptest.NewRequest(http.MethodGet, "/", nil))
	if response.Code != http.StatusNotFound {
		t.Errorf("got status %d, expected 404", response.Code)
	}
}

func usePassword(password string) func([]byte) string {
	return func([]byte) string { return password }
}
