//go:build unix

package cli_test

import (
	"bufio"
	"cmp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"lagarena/internal/ptytest"
)

func TestHostsNoColorDoesNotApplyToSSHGuest(t *testing.T) {
	t.Parallel()
	_, address := startHost(t, ptytest.Options{Env: []string{"NO_COLOR=1"}})
	client, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: "Kite", HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close() //nolint:errcheck // the test is over
	session, err := client.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	_, inputErr := session.StdinPipe() // keeps the input open
	output, outputErr := session.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr, session.RequestPty("xterm-256color", 24, 80, nil), session.Shell()); err != nil {
		t.Fatal(err)
	}
	untilPlayer, err := bufio.NewReader(output).ReadString('@')
	if err != nil || !strings.Contains(untilPlayer, "38;5;") {
		t.Errorf("got %v and no color in %.200q", err, untilPlayer)
	}
}
