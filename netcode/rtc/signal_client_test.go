package rtc

import (
	"errors"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestHostUnreachableNamesLocalNetworkAccessOnlyOnMacOS(t *testing.T) {
	p := signalRequest{address: "192.168.1.20:9999"}
	dialErr := &net.OpError{Op: "dial", Err: os.NewSyscallError("connect", syscall.EHOSTUNREACH)}
	for goos, expected := range map[string]bool{"darwin": true, "linux": false} {
		err := p.explainError(dialErr, goos)
		namesSetting := strings.Contains(err.Error(), "Privacy & Security > Local Network")
		namesFirewall := strings.Contains(err.Error(), "firewall")
		if namesSetting != expected || namesFirewall == expected || errors.Is(err, ErrLocalNetwork) != expected ||
			!errors.Is(err, ErrUnreachable) {
			t.Errorf("%s: got %q", goos, err)
		}
	}
}
