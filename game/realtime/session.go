package realtime

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode"
	"lagarena/netcode/rtc"
)

const (
	// LinkLostTimeout is the snapshot age at which the link counts as lost.
	LinkLostTimeout = 2 * time.Second
	// reconnectTimeout is how long an open connection without snapshots may recover before another is dialed.
	reconnectTimeout  = 6 * time.Second
	reconnectInterval = time.Second
)

// A Dialer connects to one server.
type Dialer func(context.Context, protocol.Hello) (netcode.Conn, error)

// NewRemoteDialer returns a Dialer that connects over WebRTC.
func NewRemoteDialer(address, password string) Dialer {
	return func(ctx context.Context, hello protocol.Hello) (netcode.Conn, error) {
		config := rtc.DialConfig{Application: Application(), Password: password, Hello: protocol.Marshal(hello)}
		conn, err := rtc.Dial(ctx, address, config)
		if errors.Is(err, rtc.ErrPassword) && hello.ReconnectKey != "" {
			config.Password = hello.ReconnectKey
			conn, err = rtc.Dial(ctx, address, config)
		}
		if err != nil {
			return nil, err
		}
		return conn, nil
	}
}

// A SessionConfig configures a Session. Its hooks run with the session's mutex held, and may be nil.
type SessionConfig struct {
	protocol.Hello
	Settings   match.Settings
	Controller bot.Controller // nil for a human

	// OnConnect is called with the new client of each connection, before that client's first step.
	OnConnect func(client *match.Client)
	// OnFrame is called after each frame.
	OnFrame func(client *match.Client, now time.Duration)
	// Protect, if set, calls the function that steps the client, and may recover from its panic.
	Protect func(func())
}

// A Session steps a match.Client on the real clock, and reconnects after a lost link. It ends when Leave is
// called, the server disconnects it, or the server refuses a reconnect permanently.
type Session struct {
	config     SessionConfig
	dial       Dialer
	frames     chan time.Time
	cancel     context.CancelFunc
	goroutines sync.WaitGroup

	mutex           sync.Mutex
	conn            netcode.Conn
	agent           *bot.Agent
	cancelReconnect context.CancelFunc // nil unless reconnecting
	reconnectErr    error              // of the last attempt
}

// Join connects and starts the session. ctx bounds only the first dial.
func Join(ctx context.Context, dial Dialer, config SessionConfig) (*Session, error) {
	if config.Token == "" {
		config.Token = rand.Text()
	}
	conn, err := dial(ctx, config.Hello)
	if err != nil {
		return nil, err
	}
	config.ReconnectKey = rand.Text() // not before, or a wrong password would count twice
	s := &Session{config: config, dial: dial, frames: make(chan time.Time, 1)}
	s.startClient(conn, config.Settings)
	ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	run := func() { runLoop(ctx, func(now time.Duration) time.Duration { return s.step(ctx, now) }) }
	if config.Protect == nil {
		s.goroutines.Go(run)
	} else {
		s.goroutines.Go(func() { config.Protect(run) })
	}
	return s, nil
}

func (s *Session) startClient(conn netcode.Conn, settings match.Settings) {
	client := match.NewClient(conn, match.ClientConfig{Settings: settings, Seed: mathrand.Uint64()}, rtc.Now())
	client.SendEvent(protocol.Event{ReconnectKey: s.config.ReconnectKey}, rtc.Now())
	if s.agent != nil { // a screen calls SetInput only when the input changes
		client.SetInput(s.agent.HeldInput(), rtc.Now())
	}
	if s.config.OnConnect != nil {
		s.config.OnConnect(client)
	}
	s.conn, s.agent = conn, bot.NewAgent(client, s.config.Controller)
}

func (s *Session) step(ctx context.Context, now time.Duration) time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	ranFrame := s.agent.Step(now)
	if ranFrame {
		if s.config.OnFrame != nil {
			s.config.OnFrame(s.agent.Client, now)
		}
		s.updateReconnect(ctx)
		select {
		case s.frames <- time.Now():
		default: // a signal is already pending, and the screen will copy the newest View
		}
	}
	return s.agent.NextDeadline()
}

// updateReconnect starts dialing when the link is lost, and stops when either connection delivers.
func (s *Session) updateReconnect(ctx context.Context) {
	if isPermanentRefusal(s.reconnectErr) {
		return
	}
	view := s.agent.View()
	linkLost := view.Disconnect == nil && (view.Closed || view.SnapshotAge > reconnectTimeout)
	switch {
	case linkLost && s.cancelReconnect == nil:
		ctx, s.cancelReconnect = context.WithCancel(ctx)
		if view.Map != nil {
			s.config.Spectator = view.Spectating // it may have switched since it joined
		}
		hello := s.config.Hello
		reconnect := func(time.Duration) time.Duration { return s.tryReconnect(ctx, hello) }
		s.goroutines.Go(func() { runLoop(ctx, reconnect) })
	case !linkLost && s.cancelReconnect != nil:
		s.cancelReconnect()
		s.cancelReconnect, s.reconnectErr = nil, nil
	}
}

// tryReconnect dials once, and returns the time of the next attempt.
func (s *Session) tryReconnect(ctx context.Context, hello protocol.Hello) time.Duration {
	conn, err := s.dial(ctx, hello)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err == nil { // the server has moved the slot to conn, even if the old connection has recovered
		s.conn.Close()
		s.startClient(conn, s.agent.View().Settings)
	} else if ctx.Err() == nil {
		s.reconnectErr = err
		if isPermanentRefusal(err) {
			s.cancelReconnect()
		}
	}
	return rtc.Now() + reconnectInterval
}

// Frames signals each new View.
func (s *Session) Frames() <-chan time.Time { return s.frames }

// CopyView copies the newest View to dst. Until a new connection has a map, dst keeps its previous frame.
// It returns the error of the last reconnect attempt. A permanent refusal also sets dst.Disconnect.
func (s *Session) CopyView(dst *match.View) (reconnectErr error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if view := s.agent.View(); view.Map != nil || dst.Map == nil {
		dst.CopyFrom(view)
	} else {
		dst.Disconnect = view.Disconnect
	}
	if isPermanentRefusal(s.reconnectErr) {
		dst.Disconnect = &protocol.Disconnect{Reason: s.reconnectErr.Error(), IsError: true}
	}
	return s.reconnectErr
}

// Do calls f between the client's steps, with the session's mutex held. f must not block.
func (s *Session) Do(f func(client *match.Client, now time.Duration)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f(s.agent.Client, rtc.Now())
}

// Leave stops the session and queues a disconnect event. wait blocks until the event has been sent.
func (s *Session) Leave() (wait func()) {
	s.cancel()
	s.goroutines.Wait()
	s.Do((*match.Client).Disconnect)
	if conn, isRemote := s.conn.(*rtc.Conn); isRemote {
		return conn.Wait
	}
	return func() {}
}
