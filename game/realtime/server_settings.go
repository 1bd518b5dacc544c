package realtime

import (
	"cmp"
	"sync"

	"lagarena/game/hosting"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode/rtc"
)

// ApplySettings copies settings into c.
func (c *ServerConfig) ApplySettings(settings hosting.Settings) {
	c.RoundConfig, c.MaxPlayers = settings.RoundConfig, settings.MaxPlayers
	c.Bots, c.Level, c.Password = settings.Bots, settings.Level, settings.Password
}

// Reconfigure applies settings to the running game, and tells every client what differs from previous.
func (s *Server) Reconfigure(previous, settings hosting.Settings) {
	s.Do(func(server *match.Server) {
		server.Reconfigure(settings.RoundConfig)
		s.bots.Configure(settings.Bots, settings.Level, rtc.Now())
		s.passwords.change(settings.Password, server.Clients())
		if changes := settings.DescribeChanges(&previous); changes != "" {
			server.Announce("The host set " + changes + ".")
		}
	})
}

// A passwordStore holds the game's password. A session that was connected when the password changed uses its
// ReconnectKey instead, or a lost link would lock it out. It has its own mutex, for the listener's goroutines.
type passwordStore struct {
	mutex   sync.Mutex
	current string
	byToken map[string]string // reconnect keys
}

func (p *passwordStore) change(password string, connected []*match.ClientConn) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if password == p.current {
		return
	}
	byToken := map[string]string{}
	for _, client := range connected {
		// A client that has just reconnected has yet to send its key again.
		if key := cmp.Or(client.ReconnectKey, p.byToken[client.Token]); client.Token != "" && key != "" {
			byToken[client.Token] = key
		}
	}
	p.current, p.byToken = password, byToken
}

func (p *passwordStore) lookUp(token string) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if key, found := p.byToken[token]; found && p.current != "" {
		return key
	}
	return p.current
}

// getPassword is the listener's rtc.ListenConfig.GetPassword.
func (p *passwordStore) getPassword(helloData []byte) string {
	var token string
	if hello, err := protocol.Unmarshal[protocol.Hello](helloData); err == nil {
		token = hello.Token
	}
	return p.lookUp(token)
}

// IsLocked reports whether joining needs a password.
func (s *Server) IsLocked() bool { return s.passwords.lookUp("") != "" }
