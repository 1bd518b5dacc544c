package rtc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"net/netip"
	"os"
	"sync"

	"golang.org/x/time/rate"
)

// ListenConfig sets a server's address and which clients it accepts. Only Accept is required. The callbacks
// are called concurrently and must not block.
type ListenConfig struct {
	Application
	IP    netip.Addr     // zero for every interface
	Port  int            // for both TCP and UDP; 0 for any free one
	Allow []netip.Prefix // networks that may join besides the local ones
	Log   *slog.Logger

	// GetPassword, if set, returns the password, or "" for none. It may change, or depend on the client's hello.
	// hello is nil where no client is known.
	GetPassword func(hello []byte) string

	// Handler serves every HTTP request other than signaling, to allowed addresses only.
	Handler http.Handler
	// SharedProtocol, if set, receives the TCP connections that start with its prefix.
	SharedProtocol *SharedProtocol
	// Admit may refuse a client before a connection is made. The client receives the error's text. It reserves
	// nothing: an admitted client may never connect, or connect after a later one.
	Admit func(hello []byte) error
	// Accept receives each connection once it is open.
	Accept func(hello []byte, c *Conn)
	// OnRefused reports an address that is not allowed: the first three, then at most one in five seconds.
	OnRefused func(reason string)
	// WrapUDP lets a test simulate network faults below WebRTC.
	WrapUDP func(UDPSocket) UDPSocket
}

// A Listener accepts clients on one TCP and UDP port.
type Listener struct {
	config  ListenConfig
	server  *http.Server
	sockets *socketPool

	halfOpen, probes       *Quota
	joins, passwordLimiter *addressLimiter
	onRefusedLimiter       *rate.Limiter

	closing    context.Context
	setClosing context.CancelFunc
	running    sync.WaitGroup

	mu      sync.Mutex
	answers map[offerID]*answer
}

// Listen opens the port and accepts clients until Close.
func Listen(config ListenConfig) (*Listener, error) {
	config.IP = cmp.Or(config.IP.Unmap(), netip.IPv6Unspecified())
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.GetPassword == nil {
		config.GetPassword = func([]byte) string { return "" }
	}
	if config.Port < 0 || config.Port > math.MaxUint16 {
		return nil, fmt.Errorf("port is %d, expected a number from 0 to 65535", config.Port)
	}
	tcp, udp, err := openPort(config)
	if err != nil {
		return nil, explainListenError(config, err)
	}
	l := &Listener{
		config:           config,
		sockets:          udp,
		halfOpen:         NewQuota(maxHalfOpenPerAddress, maxHalfOpen),
		probes:           NewQuota(maxProbesPerAddress, maxProbes),
		joins:            newAddressLimiter(joinRateLimit),
		passwordLimiter:  newAddressLimiter(wrongPasswordRateLimit),
		onRefusedLimiter: onRefusedRateLimit.newLimiter(),
		answers:          map[offerID]*answer{},
	}
	l.closing, l.setClosing = context.WithCancel(context.Background())
	l.server = &http.Server{
		Handler:        l.newHandler(),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   responseTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(config.Log.Handler(), slog.LevelDebug),
	}
	l.server.SetKeepAlivesEnabled(false)
	httpListener := l.newMuxListener(newQuotaListener(tcp, config, &l.running))
	l.running.Go(func() { _ = l.server.Serve(httpListener) })
	return l, nil
}

// Port is the number of the TCP and UDP port.
func (l *Listener) Port() int { return int(l.sockets.port) }

// Close closes every connection, waits up to two seconds for their last reliable messages to arrive,
// and frees the port.
func (l *Listener) Close() {
	l.mu.Lock()
	l.setClosing()
	l.mu.Unlock()
	_ = l.server.Close()
	l.running.Wait()
	l.sockets.close()
}

func openPort(config ListenConfig) (net.Listener, *socketPool, error) {
	const maxAttempts = 20 // a TCP port that the system picks may be in use for UDP
	for attempt := 1; ; attempt++ {
		address := &net.TCPAddr{Port: config.Port}
		if !config.IP.IsUnspecified() {
			address.IP, address.Zone = config.IP.AsSlice(), config.IP.Zone()
		}
		tcp, err := net.ListenTCP("tcp", address)
		if err != nil {
			return nil, nil, err
		}
		udp, err := newSocketPool(config.IP, toAddrPort(tcp.Addr()).Port(), config.WrapUDP)
		if err == nil {
			return tcp, udp, nil
		}
		_ = tcp.Close()
		if config.Port != 0 || attempt == maxAttempts {
			return nil, nil, err
		}
	}
}

func explainListenError(config ListenConfig, err error) error {
	withPort := formatOption(config.OptionNames.Port)
	switch {
	case isPortInUse(err):
		return newError(ErrPortInUse, "port %d is taken by another game or program; choose another%s",
			config.Port, withPort)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("this user may not open port %d; choose one above 1023%s", config.Port, withPort)
	}
	return fmt.Errorf("cannot listen on %s (%w); choose one of this machine's addresses%s, or leave it out",
		config.IP, unwrapAll(err), formatOption(config.OptionNames.IP))
}

// newHandler returns the HTTP handler of the TCP port, which serves allowed addresses only.
func (l *Listener) newHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+joinPath, l.serveJoin)
	if l.config.Handler != nil {
		mux.Handle("/", l.config.Handler)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch err := l.checkAddress(remoteIP(r)); {
		case err == nil:
			mux.ServeHTTP(w, r)
		case r.Method == http.MethodPost:
			l.writeReply(w, "", &refusal{codeAddress, err.Error()})
		default:
			http.Error(w, err.Error(), http.StatusForbidden)
		}
	})
}

// checkAddress returns the error for a client whose ip is not allowed, and reports it to OnRefused.
func (l *Listener) checkAddress(ip netip.Addr) error {
	ip = ip.WithZone("")
	if isAllowed(ip, l.config.Allow, listAttachedNetworks) {
		return nil
	}
	var serverAdvice, clientAdvice string
	if l.config.OptionNames.Allow != "" {
		option := fmt.Sprint(l.config.OptionNames.Allow, " ", netip.PrefixFrom(ip, ip.BitLen()))
		serverAdvice = "; to let it in, host with " + option
		clientAdvice = "; ask the host to start with " + option
	}
	if l.config.OnRefused != nil && l.onRefusedLimiter.Allow() {
		l.config.OnRefused(fmt.Sprintf("refused %s, which is not on a local network%s", ip, serverAdvice))
	}
	return newError(ErrNotAllowed, "your address %s is not on the host's local network%s", ip, clientAdvice)
}

// HasClients reports whether any WebRTC connection is open or being made.
func (l *Listener) HasClients() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.answers) > 0
}

func remoteIP(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // the server wrote it
	return remote.Addr()
}

func localAddress(r *http.Request) netip.AddrPort {
	return toAddrPort(r.Context().Value(http.LocalAddrContextKey).(net.Addr))
}
