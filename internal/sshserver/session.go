package sshserver

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"lagarena/render/terminal"
)

// The reasons for which a session ends, which the guest is shown.
var (
	errLeft       = errors.New("the guest left")
	errClosing    = errors.New("the host ended the game")
	errNoTerminal = errors.New("the game needs a terminal; run ssh in one, with -t if you name watch, learn or lab")
	errReplaced   = errors.New("you joined again from another connection")
	errIdle       = fmt.Errorf("no key was pressed for %.0f minutes; run the command again", idleTimeout.Minutes())
	errNoReply    = fmt.Errorf("your ssh did not answer for %v; run the command again", keepaliveTimeout)
	errPanicked   = errors.New("your session hit a bug, and the game goes on; run the command again")
)

// acceptedVariables are the environment variables that a terminal.Stream reads, apart from TERM.
var acceptedVariables = []string{"COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"}

// A session is one guest's SSH connection and its one channel. It implements ui.Remote.
type session struct {
	server      *Server
	conn        *ssh.ServerConn
	ip          netip.Addr
	ctx         context.Context
	cancel      context.CancelCauseFunc
	busyLimiter *rate.Limiter // of microseconds

	// waitForStart sets these.
	channel       ssh.Channel
	requests      <-chan *ssh.Request
	hasPTY        bool
	width, height uint32
	environment   map[string]string
	command       string

	mutex         sync.Mutex
	frameRate     frameRateController
	keepaliveTime time.Time // of the unanswered keepalive, or zero
	lastInputTime time.Time
}

func newSession(server *Server, conn *ssh.ServerConn, ip netip.Addr) *session {
	s := &session{server: server, conn: conn, ip: ip, environment: map[string]string{}, lastInputTime: time.Now()}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	s.busyLimiter = rate.NewLimiter(maxBusyFraction*1e6, int(maxBusyBurst.Microseconds()))
	return s
}

// waitForStart accepts the first session channel, and reads its requests up to the one that starts a command.
func (s *session) waitForStart(channels <-chan ssh.NewChannel) (started bool) {
	opened := make(chan ssh.NewChannel, 1)
	go acceptOneSession(channels, opened)
	newChannel, ok := <-opened
	if !ok {
		return false
	}
	var err error
	s.channel, s.requests, err = newChannel.Accept()
	if err != nil {
		return false
	}
	for request := range s.requests {
		accepted := s.applyRequest(request)
		_ = request.Reply(accepted, nil) // a closed connection also ends s.requests
		if accepted && (request.Type == "shell" || request.Type == "exec") {
			return true
		}
	}
	return false
}

func acceptOneSession(channels <-chan ssh.NewChannel, opened chan<- ssh.NewChannel) {
	defer close(opened)
	hasSession := false
	for channel := range channels {
		if hasSession || channel.ChannelType() != "session" {
			_ = channel.Reject(ssh.Prohibited, "this is a game: it has one session per connection, and no forwarding")
			continue
		}
		hasSession = true
		opened <- channel
	}
}

// applyRequest accepts the requests of RFC 4254, section 6, that describe a terminal and a command. It refuses the
// rest: subsystems such as SFTP, and X11 and agent forwarding.
func (s *session) applyRequest(request *ssh.Request) (accepted bool) {
	switch request.Type {
	case "pty-req":
		var pty struct {
			Term                                   string
			Width, Height, PixelWidth, PixelHeight uint32
			Modes                                  string
		}
		s.hasPTY = ssh.Unmarshal(request.Payload, &pty) == nil && len(pty.Term) <= maxEnvironmentValueSize
		s.width, s.height, s.environment["TERM"] = pty.Width, pty.Height, pty.Term
		return s.hasPTY
	case "env":
		var variable struct{ Name, Value string }
		err := ssh.Unmarshal(request.Payload, &variable)
		accepted = err == nil && slices.Contains(acceptedVariables, variable.Name) &&
			len(variable.Value) <= maxEnvironmentValueSize
		if accepted {
			s.environment[variable.Name] = variable.Value
		}
		return accepted
	case "exec":
		var exec struct{ Command string }
		err := ssh.Unmarshal(request.Payload, &exec)
		s.command = exec.Command
		return err == nil
	}
	return request.Type == "shell"
}

// run runs the guest's command, and then sends its last message and exit status.
func (s *session) run() {
	defer context.AfterFunc(s.server.closing, func() { s.cancel(errClosing) })()
	// Closing the connection ends any write to a guest who has stopped reading.
	context.AfterFunc(s.ctx, func() { time.AfterFunc(closeTimeout, func() { _ = s.conn.Close() }) })
	s.Protect(func() { s.cancel(s.runInTerminal()) })

	cause := context.Cause(s.ctx)
	var exit struct{ Status uint32 }
	if !errors.Is(cause, errLeft) {
		_, _ = s.channel.Stderr().Write([]byte(formatSentence(cause)))
	}
	if !errors.Is(cause, errLeft) && !errors.Is(cause, errClosing) {
		exit.Status = 1
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.channel.Close()
	_ = s.conn.Wait() // closing first could reset the connection before the guest has read the above
}

// runInTerminal returns why the session ended.
func (s *session) runInTerminal() error {
	t, err := s.openTerminal()
	if err != nil {
		go ssh.DiscardRequests(s.requests)
		return err
	}
	defer t.Close()
	go s.Protect(func() { s.handleWindowChanges(t) })
	go s.Protect(s.sendKeepalives)
	go s.Protect(s.enforceTimeouts)
	// The session is canceled before t.Close, so that the frame rate does not delay restoring the terminal.
	s.Protect(func() { s.cancel(s.server.runGuest(s, t)) })
	return context.Cause(s.ctx)
}

func (s *session) openTerminal() (*terminal.Terminal, error) {
	if err := checkCommand(s.command); err != nil {
		return nil, err
	}
	if !s.hasPTY {
		return nil, errNoTerminal
	}
	if err := checkWindowSize(s.width, s.height); err != nil {
		return nil, err
	}
	return terminal.Open(terminal.Stream{
		Reader: s, Writer: s, Width: int(s.width), Height: int(s.height),
		Getenv: func(name string) string { return s.environment[name] }, Protect: s.Protect,
	})
}

func checkWindowSize(width, height uint32) error {
	if width <= maxColumns && height <= maxRows {
		return nil
	}
	return fmt.Errorf("your window is %dx%d, and the limit over SSH is %dx%d; make it smaller, or its font larger",
		width, height, maxColumns, maxRows)
}

// handleWindowChanges keeps a guest in the game when their window grows past the limit, and uses only that much.
func (s *session) handleWindowChanges(t *terminal.Terminal) {
	defer s.cancel(errLeft)
	for request := range s.requests {
		var size struct{ Width, Height, PixelWidth, PixelHeight uint32 }
		accepted := request.Type == "window-change" && ssh.Unmarshal(request.Payload, &size) == nil
		if accepted {
			t.Resize(int(min(size.Width, maxColumns)), int(min(size.Height, maxRows)))
		}
		_ = request.Reply(accepted, nil)
	}
}

func (s *session) Done() <-chan struct{} { return s.ctx.Done() }

func (s *session) Protect(f func()) {
	defer s.server.recoverPanic(func() { s.cancel(errPanicked) })
	f()
}
