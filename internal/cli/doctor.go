package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"lagarena/game/realtime"
	"lagarena/netcode/discovery"
	"lagarena/netcode/rtc"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

const (
	queryTimeout          = time.Second
	discoveryDuration     = 1500 * time.Millisecond
	slowTerminalRoundTrip = 30 * time.Millisecond

	firewallAdvice = "Let lagarena through the host's firewall, for TCP and UDP on its port. On Windows: " +
		"Windows Security > " +
		"Firewall > Allow an app, and mark the network as Private. On Linux with ufw: ufw allow 9999."
	wslAdvice = "Under WSL2 you can join by address, but others cannot reach or discover a game hosted here. " +
		"Host with the Windows build, or set networkingMode=mirrored in .wslconfig."
)

type doctorCommand struct {
	Address string `arg:"" optional:"" help:"A host to try. Default: look at this machine and its network."`
}

// A diagnosis prints findings, and records the first failure.
type diagnosis struct {
	out     io.Writer
	failure error
}

// A severity says whether a finding prevents play.
type severity string

const (
	severityOK      severity = "ok"
	severityNote    severity = "note"
	severityFailure severity = "FAIL"
)

func (d *diagnosis) report(level severity, topic, finding string) {
	label := fmt.Sprintf("%-5s%-11s", level, topic)
	for _, line := range canvas.Wrap(render.Capitalize(finding), 79-len(label)) {
		fmt.Fprintf(d.out, "%-16s%s\n", label, line)
		label = ""
	}
	if level == severityFailure && d.failure == nil {
		d.failure = fmt.Errorf("the %s check failed; the report says what to do", topic)
	}
}

func (c *doctorCommand) Run(out output) error {
	if _, err := rtc.ParseAddress(c.Address); c.Address != "" && err != nil {
		return err
	}
	d := &diagnosis{out: out.stdout}
	d.report(severityOK, "version", "Lag Arena "+describeVersion()+".")
	d.checkTerminal()
	d.checkInterfaces()
	if c.Address != "" {
		d.checkServer(c.Address)
		return d.failure
	}
	d.checkHosting()
	d.checkHostKey()
	for _, game := range d.checkDiscovery() {
		d.checkServer(game.Address.String())
	}
	return d.failure
}

func (d *diagnosis) checkTerminal() {
	var width, height, colors int
	var reportsReleases bool
	var roundTrip time.Duration
	err := terminal.Run(terminal.KeysAuto, func(t *terminal.Terminal) error {
		waitForQueryReply(t)
		width, height = t.Size()
		colors = t.Colors()
		reportsReleases = t.Releases()
		roundTrip = t.RoundTrip()
		return nil
	})
	switch {
	case err != nil:
		d.report(severityNote, "terminal", "Not checked: "+err.Error()+".")
		return
	case width < ui.MinWidth || height < ui.MinHeight:
		d.report(severityFailure, "terminal", fmt.Sprintf("The window is %dx%d. Make it at least %dx%d.",
			width, height, ui.MinWidth, ui.MinHeight))
	default:
		d.report(severityOK, "terminal", fmt.Sprintf("%dx%d, %d colours, answers in %v.",
			width, height, colors, roundTrip.Round(time.Millisecond/10)))
	}
	if reportsReleases {
		d.report(severityOK, "keys", "Key releases are reported: you move while a key is held.")
	} else {
		d.report(severityNote, "keys",
			"Key releases are not advertised, so a tap sets you running and x or Backspace stops. "+
				"For hold-to-move, use a terminal with the kitty keyboard protocol, outside tmux. "+
				"Windows Terminal changes to it at the first key that you release.")
	}
	if roundTrip > slowTerminalRoundTrip {
		d.report(severityNote, "terminal",
			"It is slow to answer, as over SSH. Prediction cannot hide that: run the game on your own machine.")
	}
}

func waitForQueryReply(t *terminal.Terminal) {
	timeout := time.After(queryTimeout)
	for {
		select {
		case event := <-t.Events():
			if event.Kind == terminal.QueryReply || event.Kind == terminal.Quit {
				return
			}
		case <-timeout:
			return
		}
	}
}

func (d *diagnosis) checkInterfaces() {
	addresses := discovery.ListAddresses()
	if len(addresses) == 0 || addresses[0].Kind == discovery.Loopback {
		d.report(severityNote, "interfaces", "No network but loopback. You can play on this machine; "+
			"connect to Wi-Fi or Ethernet to play with others.")
	}
	for i, address := range addresses {
		finding := fmt.Sprintf("Interface %s (%s): %s", address.Interface, address.Kind, address.IP)
		if i == 0 && address.Kind != discovery.Loopback {
			finding += ". Tell friends this one."
		}
		d.report(severityOK, "interfaces", finding)
	}
	if os.Getenv("WSL_DISTRO_NAME") != "" {
		d.report(severityNote, "WSL", wslAdvice)
	}
}

// checkHosting listens on rtc.DefaultPort and probes it over loopback.
func (d *diagnosis) checkHosting() {
	listener, err := rtc.Listen(rtc.ListenConfig{
		Port: rtc.DefaultPort, Application: realtime.Application(),
		Accept: func(_ []byte, conn *rtc.Conn) { conn.Close() },
	})
	if errors.Is(err, rtc.ErrPortInUse) {
		d.report(severityNote, "hosting", err.Error()+". The start menu moves to the next free port by itself.")
		return
	}
	if err == nil {
		defer listener.Close()
		_, err = probeServer(fmt.Sprint("127.0.0.1:", rtc.DefaultPort))
	}
	if err != nil {
		d.report(severityFailure, "hosting", err.Error()+".")
		return
	}
	d.report(severityOK, "hosting", fmt.Sprintf("TCP and UDP port %d work from this machine. "+
		"Only a friend's 'lagarena doctor ADDRESS' can test your firewall.", rtc.DefaultPort))
}

// checkDiscovery browses without advertising, and returns up to 3 games to probe.
func (d *diagnosis) checkDiscovery() []realtime.Listing {
	browser := realtime.Browse()
	defer browser.Close()
	time.Sleep(discoveryDuration)
	games := browser.Games()
	switch err := browser.Err(); {
	case err != nil:
		d.report(severityNote, "discovery", err.Error()+". Join by address instead.")
	case len(games) == 0:
		d.report(severityNote, "discovery", "No game answered. If one is running, multicast is blocked, "+
			"by the Wi-Fi, a firewall or WSL: join by address instead.")
	default:
		names := joinNames(games, func(g realtime.Listing) string { return g.Name + " at " + g.Address.String() })
		d.report(severityOK, "discovery", "Found "+names+".")
	}
	return games[:min(len(games), 3)]
}

func probeServer(address string) (rtc.ProbeResult, error) {
	return rtc.Probe(context.Background(), address, rtc.DialConfig{Application: realtime.Application()})
}

func (d *diagnosis) checkServer(address string) {
	result, err := probeServer(address)
	if result.Allowed {
		defer d.checkSSH(address) // it needs no UDP, so it is worth reporting even if that fails
	}
	steps := []struct {
		passed         bool
		topic, finding string
	}{
		{result.TCP, "TCP", "Connected to " + address + "."},
		{result.Application, "host", "It is Lag Arena " + result.Version + "."},
		{result.Allowed, "version", "It speaks this protocol, and allows this address."},
		{result.UDP, "UDP", "A whole WebRTC connection was made."},
	}
	for _, step := range steps {
		if step.passed {
			d.report(severityOK, step.topic, step.finding)
			continue
		}
		if errors.Is(err, rtc.ErrNotAllowed) {
			step.topic = "address"
		}
		d.report(severityFailure, step.topic, err.Error()+".")
		if errors.Is(err, rtc.ErrBlocked) || errors.Is(err, rtc.ErrNoUDP) {
			d.report(severityNote, "firewall", firewallAdvice)
			d.report(severityNote, "WSL", "If the host runs under WSL2, nobody outside can reach it. "+
				"It should use the Windows build, or set networkingMode=mirrored in .wslconfig.")
		}
		return
	}
	if result.Locked {
		d.report(severityNote, "password", "The game is locked: join with --password.")
	}
}
