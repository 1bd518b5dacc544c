package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/crypto/ssh"

	"lagarena/game/metrics"
)

const sshGuestCount = 32

// A frameCounter counts the synchronized updates that are written to it.
type frameCounter struct{ atomic.Int64 }

func (c *frameCounter) Write(output []byte) (int, error) {
	c.Add(int64(bytes.Count(output, []byte(ansi.SetModeSynchronizedOutput))))
	return len(output), nil
}

// startSSHGuest joins at 80x24, and fires and runs at random until the client is closed.
func startSSHGuest(address string, screen io.Writer) (*ssh.Client, error) {
	// The server is this run's own child process, on loopback.
	client, err := ssh.Dial("tcp", address,
		&ssh.ClientConfig{User: "Guest", HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	session.Stdout = screen
	keys, err := session.StdinPipe()
	if err := cmp.Or(err, session.RequestPty("xterm-256color", 24, 80, nil), session.Shell()); err != nil {
		return nil, err
	}
	go func() {
		for _, err := io.WriteString(keys, " "); err == nil; _, err = keys.Write([]byte{"wasdqezc"[rand.N(8)]}) {
			time.Sleep(200*time.Millisecond + rand.N(800*time.Millisecond))
		}
	}()
	return client, nil
}

func (b *benchmark) measureSSH() error {
	server, err := b.startServer("--bots=0", "--score-limit=0")
	if err != nil {
		return err
	}
	defer server.stop()
	idle, err := measureUsage(server.Process.Pid, func() error { return b.sleep(time.Second) })
	if err != nil {
		return err
	}
	var frames frameCounter
	for range sshGuestCount {
		client, err := startSSHGuest(server.match, &frames)
		if err != nil {
			return err
		}
		defer client.Close() //nolint:errcheck // the measurement is over
	}
	args := append([]string{"bots", server.match, "--scene=brawl", "--format=json"}, b.formatClientFlags(1)...)
	bot, err := b.startProcess("", b.gamePath, args...)
	if err != nil {
		return err
	}
	defer bot.stop()
	_ = b.sleep(metrics.WarmUp) // the next sleep reports an interrupt
	frames.Store(0)
	used, err := measureUsage(server.Process.Pid, func() error { return b.sleep(b.duration) })
	frameRate := float64(frames.Load()) / b.duration.Seconds() / sshGuestCount
	report, reportErr := bot.waitForReport(1)
	if err := cmp.Or(err, reportErr); err != nil {
		return err
	}
	label := fmt.Sprintf("`serve`, %d SSH guests at 80x24: ", sshGuestCount)
	b.table.writeRow(label+"frames a second", fmt.Sprintf("%.1f", frameRate))
	b.table.writeRowWithLimit(label+"CPU each", "%.1f%% of a core", (used.cpuPercent-idle.cpuPercent)/sshGuestCount, 3)
	b.table.writeRowWithLimit(label+"memory each", "%.1f MB", (used.peakMegabytes-idle.peakMegabytes)/sshGuestCount, 4)
	b.table.writeRowWithLimit(label+"a WebRTC guest's frames starved", "%.2f%%", report.Starved, 0.5)
	return nil
}
