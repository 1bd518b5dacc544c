package realtime

import (
	"context"
	"net"
	"net/netip"

	"lagarena/game/protocol"
	"lagarena/internal/download"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// sshPrefix starts the identification string that an SSH client sends first (RFC 4253, section 4.2).
const sshPrefix = "SSH-"

// An SSHServer runs clients in this process for guests who connect with SSH. It draws screens, which this package
// may not import, so the caller supplies it.
type SSHServer interface {
	// ServeConn is an rtc.SharedProtocol's Serve.
	ServeConn(conn net.Conn, refusal error)
	// Close makes every call of ServeConn return.
	Close()
}

// An sshGuestConn is the server's end of the pipe to an SSH guest's client.
type sshGuestConn struct{ netcode.Conn }

// DialAsGuest is like Dial, for a client whose user is on another machine.
func (s *Server) DialAsGuest(_ context.Context, hello protocol.Hello) (netcode.Conn, error) {
	clientEnd, serverEnd := netsim.NewPipe()
	return clientEnd, s.addClient(sshGuestConn{serverEnd}, hello)
}

// CheckPassword checks the password that an SSH guest at ip sent.
func (s *Server) CheckPassword(ip netip.Addr, password string) error {
	s.mutex.Lock() // Serve holds it until s.listener is set
	defer s.mutex.Unlock()
	return s.listener.CheckPassword(ip, password)
}

// SSHCommand returns the command that joins over SSH, as name if that is not empty. It is empty if SSH is off.
func (s *Server) SSHCommand(name string) string {
	if s.ssh == nil {
		return ""
	}
	return download.FormatSSHCommand(name, s.Address().String())
}
