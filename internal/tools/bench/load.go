package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"time"

	"lagarena/game"
	"lagarena/game/metrics"
	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// packetRate is the rate of the bare-RTP baseline in each direction. The game uses its default rates.
const packetRate = 60

func (b *benchmark) simulateBrawl(playerCount int, link string) (metrics.Metrics, error) {
	args := []string{"sim", "--scene=brawl", "--format=json", "--link", link, fmt.Sprint("--players=", playerCount)}
	simulation, err := b.startProcess("", b.gamePath, args...)
	if err != nil {
		return metrics.Metrics{}, err
	}
	return simulation.waitForReport(playerCount)
}

func (b *benchmark) measureBandwidth() error {
	for _, link := range []string{"lan", "far"} {
		report, err := b.simulateBrawl(16, link)
		if err != nil {
			return err
		}
		measured := fmt.Sprintf("%.1f kB/s, %.1f kB/s", report.DownBytes/1000, report.UpBytes/1000)
		b.table.writeRow("a client's payload down and up, 16 players on `"+link+"`", measured)
	}
	return nil
}

func (b *benchmark) measureClient() error {
	const playerCount = 16
	report, err := b.simulateBrawl(playerCount, "lan")
	if err != nil {
		return err
	}
	_, bare, err := b.measureBareRTP(1, report)
	if err != nil {
		return err
	}
	server, err := b.startServer(fmt.Sprint("--bots=", playerCount-1))
	if err != nil {
		return err
	}
	defer server.stop()
	client, err := b.startClient(server)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := b.sleep(metrics.WarmUp); err != nil {
		return err
	}

	start := time.Now()
	bytesBefore := client.BytesWritten()
	used, err := measureUsage(client.Pid(), func() error { return b.playRandomly(client) })
	if err != nil {
		return err
	}
	frameCount := time.Since(start).Seconds() * game.TicksPerSecond
	frameBytes := float64(client.BytesWritten()-bytesBefore) / frameCount

	const label = "client at 80x24, 16 players: "
	b.table.writeRowWithLimit(label+"terminal output a frame", "%.0f B", frameBytes, 1000)
	b.table.writeRow(label+"CPU and memory", used.String())
	b.table.writeRowWithLimit(label+"CPU against bare RTP", "%.2f times", used.cpuPercent/bare.cpuPercent, 1.25)
	return nil
}

// playRandomly fires continuously and runs in random directions for b.duration.
func (b *benchmark) playRandomly(client *ptytest.Process) error {
	const directionKeys = "wasdqezc"
	err := client.Hold(' ')
	for deadline := time.Now().Add(b.duration); err == nil && time.Now().Before(deadline); {
		key := terminal.Key(directionKeys[rand.N(len(directionKeys))])
		holdDuration := 200*time.Millisecond + rand.N(800*time.Millisecond)
		err = cmp.Or(client.Hold(key), b.sleep(holdDuration), client.Release(key))
	}
	return err
}

func (b *benchmark) measureServer() error {
	for _, clientCount := range []int{16, 64} {
		used, report, err := b.measureGameServer(clientCount)
		if err != nil {
			return err
		}
		bare, _, err := b.measureBareRTP(clientCount, report)
		if err != nil {
			return err
		}
		label := fmt.Sprintf("`serve`, %d clients: ", clientCount)
		b.table.writeRow(label+"CPU and memory", used.String())
		b.table.writeRowWithLimit(label+"CPU against bare RTP", "%.2f times", used.cpuPercent/bare.cpuPercent, 1)
		b.table.writeRowWithLimit(label+"frames starved", "%.2f%%", report.Starved, 0.5)
	}
	return nil
}

// formatClientFlags returns the flags that keep clientCount clients connected through a warm-up and a measurement.
func (b *benchmark) formatClientFlags(clientCount int) []string {
	return []string{fmt.Sprint("--count=", clientCount), fmt.Sprint("--for=", metrics.WarmUp+b.duration+time.Second)}
}

func (b *benchmark) measureGameServer(clientCount int) (used usage, report metrics.Metrics, err error) {
	server, err := b.startServer("--bots=0")
	if err != nil {
		return used, report, err
	}
	defer server.stop()
	args := append([]string{"bots", server.match, "--scene=brawl", "--format=json"},
		b.formatClientFlags(clientCount)...)
	bots, err := b.startProcess("", b.gamePath, args...)
	if err != nil {
		return used, report, err
	}
	defer bots.stop()
	_, err = b.waitForOutput(server, fmt.Sprintf(`players=%d\n`, clientCount))
	if err != nil {
		return used, report, err
	}
	_ = b.sleep(metrics.WarmUp) // the next sleep reports an interrupt
	used, err = measureUsage(server.Process.Pid, func() error { return b.sleep(b.duration) })
	if err != nil {
		return used, report, err
	}
	report, err = bots.waitForReport(clientCount)
	return used, report, err
}

// measureBareRTP runs the baseline: pion with no game, carrying packets of report's mean sizes at packetRate.
func (b *benchmark) measureBareRTP(
	clientCount int, report metrics.Metrics,
) (serverUsage, clientUsage usage, err error) {
	server, err := b.startProcess(addressPattern, b.barePath, "host",
		formatSizeFlag(report.DownBytes, report.DownPackets))
	if err != nil {
		return usage{}, usage{}, err
	}
	defer server.stop()
	port := netip.MustParseAddrPort(server.match).Port()
	args := []string{"guests", fmt.Sprint(port), formatSizeFlag(report.UpBytes, report.UpPackets)}
	clients, err := b.startProcess("joined", b.barePath, append(args, b.formatClientFlags(clientCount)...)...)
	if err != nil {
		return usage{}, usage{}, err
	}
	defer clients.stop()
	_ = b.sleep(metrics.WarmUp) // the next sleep reports an interrupt
	serverUsage, err = measureUsage(server.Process.Pid, func() (err error) {
		clientUsage, err = measureUsage(clients.Process.Pid, func() error { return b.sleep(b.duration) })
		return err
	})
	if err != nil {
		return usage{}, usage{}, err
	}
	return serverUsage, clientUsage, checkBareRate(clients)
}

func formatSizeFlag(bytesPerSecond, packetsPerSecond float64) string {
	return fmt.Sprint("--size=", int(bytesPerSecond/packetsPerSecond))
}

// checkBareRate rejects a baseline that fell behind packetRate, because it did less work than the game.
func checkBareRate(clients *process) error {
	if err := clients.Wait(); err != nil {
		return fmt.Errorf("%v: %w\n%s", clients, err, clients.readOutput())
	}
	var rate float64
	_, err := fmt.Sscanf(clients.readOutput(), "joined\n%f", &rate)
	if err != nil || rate < 0.95*packetRate {
		return fmt.Errorf("bare RTP carried %.1f packets a second, expected %d; use an idle machine", rate, packetRate)
	}
	return nil
}
