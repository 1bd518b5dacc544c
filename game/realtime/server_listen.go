package realtime

import (
	"errors"
	"slices"

	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/internal/download"
	"lagarena/netcode"
	"lagarena/netcode/rtc"
)

func (s *Server) listen() (err error) {
	c := s.config
	config := rtc.ListenConfig{
		IP: c.IP, Port: c.Port, Application: Application(), GetPassword: s.passwords.getPassword, Allow: c.Allow,
		Log: c.Log, Admit: s.checkAdmission, Accept: s.acceptConn, OnRefused: s.recordRefusal, WrapUDP: c.WrapUDP,
		Handler: download.NewHandler(download.Config{
			Version: Version(), IsLocked: s.IsLocked, HasClients: s.hasClients, HasSSH: c.NewSSHServer != nil,
		}),
	}
	if c.NewSSHServer != nil {
		s.ssh = c.NewSSHServer(s, c.Log)
		config.SharedProtocol = &rtc.SharedProtocol{Prefix: sshPrefix, Serve: s.ssh.ServeConn}
	} else if c.RefuseSSH != nil {
		config.SharedProtocol = &rtc.SharedProtocol{Prefix: sshPrefix, Serve: c.RefuseSSH}
	}
	for {
		s.listener, err = rtc.Listen(config)
		if !c.NextPort || !errors.Is(err, rtc.ErrPortInUse) || config.Port == c.Port+maxPortRetries {
			return err
		}
		config.Port++
	}
}

func (s *Server) hasClients() (connected bool) {
	s.Do(func(server *match.Server) {
		connected = s.listener.HasClients() || slices.ContainsFunc(server.Clients(), IsRemote)
	})
	return connected
}

func (s *Server) checkAdmission(data []byte) error {
	hello, err := protocol.Unmarshal[protocol.Hello](data)
	if err == nil {
		s.Do(func(server *match.Server) { err = server.CheckAdmission(hello) })
	}
	if errors.Is(err, match.ErrKicked) {
		return rtc.NewBannedError(err.Error())
	}
	return err
}

func (s *Server) acceptConn(data []byte, conn *rtc.Conn) {
	hello, _ := protocol.Unmarshal[protocol.Hello](data) // checkAdmission has parsed it
	_ = s.addClient(conn, hello)                         // a refused client is sent the reason
}

func (s *Server) addClient(conn netcode.Conn, hello protocol.Hello) (err error) {
	s.Do(func(server *match.Server) {
		_, err = server.AddClient(conn, hello)
		if s.closed {
			server.Close()
		}
	})
	return err
}

func (s *Server) recordRefusal(reason string) {
	s.Do(func(*match.Server) { s.refusal, s.refusalTime = reason, rtc.Now() })
}

// RecentRefusal describes a recently refused address and the flag that would allow it, or is empty.
func (s *Server) RecentRefusal() (reason string) {
	s.Do(func(*match.Server) {
		if rtc.Now()-s.refusalTime < refusalNoticeDuration {
			reason = s.refusal
		}
	})
	return reason
}
