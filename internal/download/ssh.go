package download

import (
	"fmt"
	"net"
)

// FormatSSHCommand returns the command that joins the game at address, a host and port. With no name, ssh sends the
// user's login name.
func FormatSSHCommand(name, address string) string {
	destination, port, _ := net.SplitHostPort(address) // ssh takes an IPv6 address without brackets
	if name != "" {
		destination = name + "@" + destination
	}
	return fmt.Sprintf("ssh -p %s %s", port, destination)
}
