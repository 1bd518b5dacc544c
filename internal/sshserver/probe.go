package sshserver

import (
	"bytes"
	"io"
	"net"
	"time"
)

// Probe reports whether the game at address, a host and port, takes SSH guests from this machine.
func Probe(address string) bool {
	conn, err := net.DialTimeout("tcp", address, closeTimeout)
	if err != nil {
		return false
	}
	defer conn.Close() //nolint:errcheck // the answer has been read
	_ = conn.SetDeadline(time.Now().Add(closeTimeout))
	_, _ = io.WriteString(conn, serverVersion+"\r\n") // if this fails, so does the read
	// The version line is followed by a packet: 4 bytes of length, 1 of padding length, and the message's type.
	const keyExchangeInit = 20
	answer := make([]byte, len(serverVersion+"\r\n")+6)
	_, err = io.ReadFull(conn, answer)
	return err == nil && bytes.HasPrefix(answer, []byte(serverVersion)) && answer[len(answer)-1] == keyExchangeInit
}
