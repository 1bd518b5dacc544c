package sshserver

import (
	"bytes"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"charm.land/cvt"
	"golang.org/x/crypto/ssh"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render/terminal"
)

const timeout = 30 * time.Second

// A fixture is a game with no bots on a loopback port.
type fixture struct {
	t         *testing.T
	game      *realtime.Server
	server    *Server
	closeGame func()
}

type runGuestFunc = func(*session, *terminal.Terminal) error

func newFixture(t *testing.T, config realtime.ServerConfig, run runGuestFunc) *fixture {
	f := &fixture{t: t}
	config.IP = netip.MustParseAddr("127.0.0.1")
	config.NewSSHServer = func(game *realtime.Server, log *slog.Logger) realtime.SSHServer {
		f.server = New(game, func() (ssh.Signer, error) { return ssh.NewSignerFromKey(generateKey()) }, log)
		f.server.runGuest = run
		return f.server
	}
	var err error
	f.game, err = realtime.Serve(config)
	f.must(err)
	f.closeGame = sync.OnceFunc(func() { f.game.Close() })
	t.Cleanup(f.closeGame)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) waitUntil(description string, condition func() bool) {
	f.t.Helper()
	deadline := time.Now().Add(timeout)
	for !condition() {
		if time.Now().After(deadline) {
			f.t.Fatal("timed out waiting until " + description)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// withPlayer calls use with the authoritative state of the player called name, if there is one.
func (f *fixture) withPlayer(name string, use func(*game.Player)) (found bool) {
	f.game.Do(func(server *match.Server) {
		for _, client := range server.Clients() {
			if client.Name == name && !client.Spectator {
				use(&server.Arena().Players[client.Slot])
				found = true
			}
		}
	})
	return found
}

func (f *fixture) countClients() (count int) {
	f.game.Do(func(server *match.Server) { count = server.CountClients(realtime.IsRemote) })
	return count
}

// A pausableConn does not return from Read while its mutex is locked.
type pausableConn struct {
	net.Conn
	pause     sync.Mutex
	readDelay atomic.Int64 // a time.Duration
}

func (c *pausableConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	time.Sleep(time.Duration(c.readDelay.Load()))
	c.pause.Lock()
	defer c.pause.Unlock()
	return n, err
}

// A guest is an SSH client with an emulated terminal.
type guest struct {
	*fixture
	conn    *pausableConn
	client  *ssh.Client
	session *ssh.Session
	stdin   io.Writer
	stderr  bytes.Buffer

	mutex    sync.Mutex
	emulator *cvt.Emulator
}

func (f *fixture) dial(name string, auth ...ssh.AuthMethod) (*guest, error) {
	conn, err := net.Dial("tcp", f.game.Address().String())
	f.must(err)
	f.t.Cleanup(func() { _ = conn.Close() })
	g := &guest{fixture: f, conn: &pausableConn{Conn: conn}}
	key, _ := f.server.getHostKey()
	config := &ssh.ClientConfig{User: name, Auth: auth, HostKeyCallback: ssh.FixedHostKey(key.PublicKey())}
	sshConn, channels, requests, err := ssh.NewClientConn(g.conn, "", config)
	if err == nil {
		g.client = ssh.NewClient(sshConn, channels, requests)
	}
	return g, err
}

// start runs command in a window of the given size, or without a terminal if width is 0.
func (f *fixture) start(name, command string, width, height int) *guest {
	f.t.Helper()
	g, err := f.dial(name)
	f.must(err)
	g.session, err = g.client.NewSession()
	f.must(err)
	g.stdin, err = g.session.StdinPipe()
	f.must(err)
	g.emulator = cvt.NewEmulator(100, 30)
	g.session.Stdout, g.session.Stderr = g, &g.stderr
	go func() {
		_, _ = io.Copy(g.stdin, g.emulator) // the replies to queries
		_, _ = io.Copy(io.Discard, g.emulator)
	}()
	f.t.Cleanup(func() { _ = g.emulator.InputPipe().(io.Closer).Close() })
	if width > 0 {
		f.must(g.session.RequestPty("xterm-256color", height, width, nil))
	}
	if command == "" {
		f.must(g.session.Shell())
	} else {
		f.must(g.session.Start(command))
	}
	return g
}

func (f *fixture) join(name string) *guest {
	f.t.Helper()
	g := f.start(name, "", 80, 24)
	g.waitForText("@")
	return g
}

func (g *guest) Write(output []byte) (int, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.emulator.Write(output)
}

func (g *guest) send(keys string) {
	g.t.Helper()
	_, err := io.WriteString(g.stdin, keys)
	g.must(err)
}

func (g *guest) waitForText(text string) {
	g.t.Helper()
	g.waitUntil("the screen shows "+text, func() bool {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		return strings.Contains(g.emulator.String(), text)
	})
}

// checkExit waits for the session to end with one line that contains expectedMessage, or none if that is empty.
func (g *guest) checkExit(expectedStatus int, expectedMessage string) {
	g.t.Helper()
	defer time.AfterFunc(timeout, func() { _ = g.conn.Close() }).Stop()
	status := 0
	switch err := g.session.Wait().(type) { //nolint:errorlint // Wait does not wrap
	case nil:
	case *ssh.ExitError:
		status = err.ExitStatus()
	default:
		g.t.Fatal(err)
	}
	_ = g.client.Close()
	message := g.stderr.String()
	expectedLineCount := min(len(expectedMessage), 1)
	if status != expectedStatus || !strings.Contains(message, expectedMessage) ||
		strings.Count(message, "\n") != expectedLineCount {
		g.t.Errorf("got status %d and %q, expected %d and %q", status, message, expectedStatus, expectedMessage)
	}
	if g.emulator.IsAltScreen() {
		g.t.Error("the terminal is still on the alternate screen")
	}
}
