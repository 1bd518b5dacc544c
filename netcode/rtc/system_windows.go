package rtc

import (
	"errors"
	"net"

	"golang.org/x/sys/windows"
)

// isPortInUse includes "access denied", which Windows returns for a port that another program holds
// exclusively, and for the ranges that Hyper-V and WSL reserve.
func isPortInUse(err error) bool {
	return errors.Is(err, windows.WSAEADDRINUSE) || errors.Is(err, windows.WSAEACCES)
}

func isConnectionRefused(err error) bool { return errors.Is(err, windows.WSAECONNREFUSED) }

// newNonBlockingSocket returns conn unchanged: Go has no non-blocking send on Windows.
func newNonBlockingSocket(conn *net.UDPConn) (UDPSocket, error) { return conn, nil }
