package sshserver

import (
	"bytes"
	"flag"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"lagarena/game/realtime"
)

func TestUnusableSessionGetsOneSentence(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	f.start("Kite", "", 0, 0).checkExit(1, "needs a terminal")
	f.start("Kite", "ls", 80, 24).checkExit(1, "not a shell")
	f.start("Kite", "watch; ls", 80, 24).checkExit(1, "not a shell")
	f.start("Kite", "", maxColumns+1, 24).checkExit(1, "401x24, and the limit over SSH is 400x120")
}

func TestForwardingSubsystemsAndSecondSessionsAreRefused(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	g, err := f.dial("Kite")
	f.must(err)
	session, err := g.client.NewSession()
	f.must(err)
	_, secondErr := g.client.NewSession()
	_, dialErr := g.client.Dial("tcp", f.game.Address().String())
	_, listenErr := g.client.Listen("tcp", "127.0.0.1:0")
	for name, err := range map[string]error{
		"a second session": secondErr, "local forwarding": dialErr, "remote forwarding": listenErr,
		"SFTP": session.RequestSubsystem("sftp"), "setting PATH": session.Setenv("PATH", "."),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	for _, request := range []string{"x11-req", "auth-agent-req@openssh.com"} {
		if accepted, _ := session.SendRequest(request, true, nil); accepted {
			t.Errorf("%s was accepted", request)
		}
	}
	f.must(session.Setenv("LANG", "C"))
}

func TestPasswordIsRequiredAndGuessesAreLimited(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{Password: "caf\u00e9"}, runGuest)
	if _, err := f.dial("Kite"); err == nil {
		t.Error("joined without the password")
	}
	_, err := f.dial("Kite", ssh.Password("cafe\u0301")) // as macOS may type it
	f.must(err)
	f.waitUntil("guesses are refused", func() bool {
		if _, err := f.dial("Kite", ssh.Password("wrong")); err == nil {
			t.Fatal("joined with a wrong password")
		}
		_, err := f.dial("Kite", ssh.Password("caf\u00e9"))
		return err != nil
	})
}

func TestHandshakeLimitIsNamedAndDoesNotAffectHTTPOrGuests(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	playing := f.join("Kite")
	for range maxHandshakesPerIP {
		conn, err := net.Dial("tcp", f.game.Address().String())
		f.must(err)
		t.Cleanup(func() { _ = conn.Close() })
		_, err = io.WriteString(conn, "SSH-2.0-test\r\n")
		f.must(err)
		_, err = conn.Read(make([]byte, 1))
		f.must(err)
	}
	if _, err := f.dial("Moth"); err == nil || !strings.Contains(err.Error(), "limit of 64 unfinished SSH logins") {
		t.Errorf("got %v, expected the limit", err)
	}
	response, err := http.Get("http://" + f.game.Address().String())
	f.must(err)
	page, err := io.ReadAll(response.Body)
	f.must(response.Body.Close())
	if err != nil || !bytes.Contains(page, []byte("NAME@127.0.0.1")) {
		t.Errorf("got %q and %v, expected the ssh command", page, err)
	}
	playing.send("thello\r")
	playing.waitForText("Kite: hello")
}

var dropCount = flag.Int("ssh.drops", 10, "how many connections the leak test drops")

func TestDroppedConnectionsLeakNothing(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	goroutineCount := runtime.NumGoroutine()
	dropAndMeasureHeap := func(count int) int64 {
		for index := range count {
			t.Run("drop", func(t *testing.T) {
				subtest := *f
				subtest.t = t // its cleanup closes the connection
				if index%5 == 4 {
					_, err := subtest.dial("Echo")
					subtest.must(err)
				} else {
					subtest.join("Kite")
				}
			})
		}
		f.waitUntil("the goroutines end", func() bool {
			return runtime.NumGoroutine() <= goroutineCount && f.countClients() == 0
		})
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := dropAndMeasureHeap(5)
	growth := dropAndMeasureHeap(*dropCount) - before
	t.Logf("the live heap grew by %d kB", growth/1000)
	if growth > 2e6 {
		t.Errorf("the live heap grew by %d bytes, expected under 2 MB", growth)
	}
}

func TestHostKeyIsPrivateReusedAndNeverOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lagarena", "ssh_host_key")
	first, err := LoadHostKey(path)
	if err != nil {
		t.Fatal(err)
	}
	second, err := LoadHostKey(path)
	if err != nil || !bytes.Equal(first.PublicKey().Marshal(), second.PublicKey().Marshal()) {
		t.Errorf("the second load gave another key, or %v", err)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the mode is %v, expected 0600", info.Mode())
	}
	if err := os.WriteFile(path, []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = LoadHostKey(path)
	if content, _ := os.ReadFile(path); err == nil || string(content) != "damaged" {
		t.Errorf("got %v and a file of %q, expected an error and no change", err, content)
	}
}

func TestFrameRateFallsOnlyWithQueueingDelay(t *testing.T) {
	var controller frameRateController
	for _, step := range []struct {
		name              string
		samples           []time.Duration // in milliseconds
		expectedFrameRate int
	}{
		{"a long path", []time.Duration{200, 205, 200}, 60},
		{"one retransmission", []time.Duration{600, 200}, 60},
		{"a queue", []time.Duration{260, 260}, 30},
		{"a lasting queue", []time.Duration{300, 300, 300, 300}, minFrameRate},
		{"recovery", []time.Duration{200, 200, 200}, minFrameRate + 3*frameRateIncrease},
	} {
		for _, sample := range step.samples {
			_ = controller.update(func() (time.Duration, error) { return sample * time.Millisecond, nil })
		}
		if got := controller.frameRate(); got != step.expectedFrameRate {
			t.Errorf("after %s the frame rate is %d, expected %d", step.name, got, step.expectedFrameRate)
		}
	}
}

func TestSchedulingDelayDoesNotLowerFrameRate(t *testing.T) {
	var controller frameRateController
	probeCount := 0
	for range 10 {
		_ = controller.update(func() (time.Duration, error) {
			probeCount++
			return []time.Duration{1, 80, 45}[probeCount%3] * time.Millisecond, nil
		})
	}
	if got := controller.frameRate(); got != maxFrameRate {
		t.Errorf("the frame rate is %d, expected %d", got, maxFrameRate)
	}
}

func TestNoSSHIsExplainedAndProbedAsOff(t *testing.T) {
	server, err := realtime.Serve(realtime.ServerConfig{IP: netip.MustParseAddr("127.0.0.1"), RefuseSSH: RefuseConn})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address := server.Address().String()
	_, err = ssh.Dial("tcp", address, &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err == nil || !strings.Contains(err.Error(), "turned SSH off; get the program from http://"+address) {
		t.Errorf("got %v, expected the refusal", err)
	}
	if Probe(address) || !Probe(newFixture(t, realtime.ServerConfig{}, runGuest).game.Address().String()) {
		t.Error("expected Probe to be true only for the game that takes SSH guests")
	}
}
