//go:build unix

package cli_test

import (
	"net"
	"syscall"
	"testing"

	"lagarena/internal/ptytest"
)

func TestGuestIsPromptedWhenHostRestartsWithAnotherPassword(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{}, "--password", "old")
	guest := startGuest(t, address, "--password", "old")
	host.Must(host.Signal(syscall.SIGKILL))
	_, err := host.Wait()
	host.Must(err)
	_, port, err := net.SplitHostPort(address)
	host.Must(err)
	startHost(t, ptytest.Options{}, "--password", "new", "--port", port)
	guest.WaitForText("restarted with another password")
	guest.WaitForText("Enter join") // the key hints appear once the screen accepts keys
	guest.Must(guest.Send("new\r"))
	guest.WaitForText(playScreenText)
}
