package sshserver

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"lagarena/game/realtime"
	"lagarena/netcode/rtc"
	"lagarena/render/terminal"
)

const serverVersion = "SSH-2.0-LagArena"

// A Server serves the SSH connections to one game. It implements realtime.SSHServer.
type Server struct {
	game                    *realtime.Server
	log                     *slog.Logger
	getHostKey              func() (ssh.Signer, error)
	connections, handshakes *rtc.Quota
	tokens                  *tokenRegistry
	runGuest                func(*session, *terminal.Terminal) error // replaced in tests

	closing context.Context
	cancel  context.CancelFunc
	running sync.RWMutex // read-locked by each connection
}

// New returns a Server for game. It calls loadHostKey when the first guest connects. log may be nil.
func New(game *realtime.Server, loadHostKey func() (ssh.Signer, error), log *slog.Logger) *Server {
	s := &Server{
		game:        game,
		log:         cmp.Or(log, slog.New(slog.DiscardHandler)),
		connections: rtc.NewQuota(maxConnectionsPerIP, maxConnections),
		handshakes:  rtc.NewQuota(maxHandshakesPerIP, maxHandshakes),
		tokens:      newTokenRegistry(),
		runGuest:    runGuest,
	}
	s.closing, s.cancel = context.WithCancel(context.Background())
	s.getHostKey = sync.OnceValues(func() (ssh.Signer, error) {
		key, err := loadHostKey()
		if err != nil {
			s.log.Warn("using a temporary SSH host key", "cause", err)
			return ssh.NewSignerFromKey(generateKey())
		}
		return key, nil
	})
	return s
}

// Close ends every session, and waits for the guests' terminals to be restored.
func (s *Server) Close() {
	s.cancel()
	s.running.Lock()
	defer s.running.Unlock()
}

// ServeConn serves conn until it ends, and closes it. If refusal is not nil, it only tells the guest that.
func (s *Server) ServeConn(conn net.Conn, refusal error) {
	s.running.RLock()
	defer s.running.RUnlock()
	defer conn.Close() //nolint:errcheck // the connection has ended
	defer s.recoverPanic(func() {})
	if refusal == nil {
		refusal = s.serveAllowedConn(conn)
	}
	if refusal != nil {
		sendRefusal(conn, refusal)
	}
}

// RefuseConn is ServeConn for a game with --no-ssh.
func RefuseConn(conn net.Conn, refusal error) {
	defer conn.Close() //nolint:errcheck // the connection has ended
	if refusal == nil {
		refusal = fmt.Errorf("the host has turned SSH off; get the program from http://%s", conn.LocalAddr())
	}
	sendRefusal(conn, refusal)
}

// serveAllowedConn returns an error only if it refused conn without using it.
func (s *Server) serveAllowedConn(conn net.Conn) (refusal error) {
	const overLimit = "the host is at its limit of %d %s from one address, or %d in all; try again in a moment"
	remote, _ := netip.ParseAddrPort(conn.RemoteAddr().String()) // a TCP address always parses
	ip := remote.Addr()
	releaseConnection, ok := s.connections.Acquire(ip)
	if !ok {
		return fmt.Errorf(overLimit, maxConnectionsPerIP, "SSH connections", maxConnections)
	}
	defer releaseConnection()
	releaseHandshake, ok := s.handshakes.Acquire(ip)
	if !ok {
		return fmt.Errorf(overLimit, maxHandshakesPerIP, "unfinished SSH logins", maxHandshakes)
	}
	defer releaseHandshake()
	config, err := s.newSSHConfig(ip)
	if err != nil || s.closing.Err() != nil {
		return errors.New("the host is not taking SSH guests now; try again in a moment")
	}

	closeConn := func() { _ = conn.Close() }
	handshakeCtx, cancel := context.WithTimeout(s.closing, handshakeTimeout)
	defer cancel()
	stopHandshakeTimeout := context.AfterFunc(handshakeCtx, closeConn)
	sshConn, channels, requests, err := ssh.NewServerConn(newThrottledConn(conn), config)
	if err != nil {
		s.log.Debug("SSH handshake failed", "address", ip, "cause", err)
		return nil
	}
	go ssh.DiscardRequests(requests) // refuses remote forwarding
	guest := newSession(s, sshConn, ip)
	if guest.waitForStart(channels) && stopHandshakeTimeout() {
		releaseHandshake()
		guest.run()
	}
	return nil
}

func (s *Server) newSSHConfig(ip netip.Addr) (*ssh.ServerConfig, error) {
	hostKey, err := s.getHostKey()
	if err != nil {
		return nil, err
	}
	config := &ssh.ServerConfig{ServerVersion: serverVersion, NoClientAuth: !s.game.IsLocked()}
	config.AddHostKey(hostKey)
	config.PasswordCallback = func(_ ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) {
		if err := s.game.CheckPassword(ip, string(password)); err != nil {
			return nil, &ssh.BannerError{Err: err, Message: formatSentence(err)}
		}
		return new(ssh.Permissions), nil
	}
	return config, nil
}

// recoverPanic must be deferred. It keeps a panic in one guest's goroutine from ending the game for everyone.
func (s *Server) recoverPanic(onPanic func()) {
	if cause := recover(); cause != nil {
		s.log.Error("an SSH session panicked", "cause", cause, "stack", string(debug.Stack()))
		onPanic()
	}
}

func formatSentence(err error) string { return "lagarena: " + err.Error() + "\r\n" }

// sendRefusal sends SSH_MSG_DISCONNECT, whose text ssh prints (RFC 4253, sections 6 and 11.1). The message is valid
// before the key exchange, so a refusal costs no cryptography. The library cannot send one by itself.
func sendRefusal(conn net.Conn, refusal error) {
	const hostNotAllowed, headerSize, blockSize = 1, 5, 8
	payload := ssh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: hostNotAllowed, Message: refusal.Error()})
	paddingSize := 2*blockSize - (headerSize+len(payload))%blockSize
	packet := binary.BigEndian.AppendUint32([]byte(serverVersion+"\r\n"), uint32(1+len(payload)+paddingSize))
	packet = append(packet, byte(paddingSize))
	packet = append(packet, payload...)
	packet = append(packet, make([]byte, paddingSize)...)
	_ = conn.SetDeadline(time.Now().Add(closeTimeout))
	_, _ = conn.Write(packet)
	// Closing with unread data sends a reset, and some systems then discard the refusal.
	_, _ = io.CopyN(io.Discard, conn, maxInputBytesPerSecond)
}

// A throttledConn limits the rate of reading, so TCP slows a flood down before it costs any decryption.
type throttledConn struct {
	net.Conn
	limiter *rate.Limiter
}

func newThrottledConn(conn net.Conn) throttledConn {
	return throttledConn{conn, rate.NewLimiter(maxInputBytesPerSecond, maxInputBytesPerSecond)}
}

func (c throttledConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer[:min(len(buffer), maxInputBytesPerSecond)])
	time.Sleep(c.limiter.ReserveN(time.Now(), n).Delay())
	return n, err
}
