//go:build unix

package cli_test

import (
	"regexp"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// chooseMenuItem presses the number of the menu item that starts with label.
func chooseMenuItem(program ptytest.Test, label string) {
	pattern := regexp.MustCompile(` (\d)  ` + regexp.QuoteMeta(label))
	screen := program.WaitUntil("the item "+label,
		func(s ptytest.Screen) bool { return pattern.MatchString(s.String()) })
	program.Type(pattern.FindStringSubmatch(screen.String())[1])
}

func openMatchPanel(host ptytest.Test) {
	host.Tap(terminal.Esc)
	chooseMenuItem(host, "Match settings")
	host.WaitForText("Score limit")
}

func TestPanelChangesPausesAndSkipsWithoutDroppingAGuest(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{}, "--map", "moat", "--round-time", "0", "--score-limit", "7")
	guest := startGuest(t, address)
	guest.WaitForText("Yard  1st 0/7")

	openMatchPanel(host)
	host.Tap(terminal.Down, terminal.Right, terminal.Esc) // discarded
	host.WaitUntil("the panel closed", func(s ptytest.Screen) bool { return !s.Contains("Score limit") })
	openMatchPanel(host)
	host.Tap(terminal.Up, terminal.Up, terminal.Right, terminal.Enter)
	guest.WaitForText("The host set score limit to 10.")
	guest.WaitForText("Yard  1st 0/10")

	for _, step := range []struct{ key, expected string }{
		{"p", "Paused by the host"}, {"p", "The host resumed"}, {"r", "The host restarted"}, {"n", "Moat  1st 0/10"},
	} {
		openMatchPanel(host)
		host.Type(step.key)
		guest.WaitForText(step.expected)
	}
}

func TestSetupHostsARotationBehindAGeneratedPassword(t *testing.T) {
	t.Parallel()
	host := startProgram(t, onLoopback("--port", "0", "--map", writeFile(t, "yard.txt", testMap))...)
	chooseMenuItem(host, "Setup")
	host.Type(" ")
	host.WaitForText("[1]   yard")
	host.Tap(terminal.Down, ' ', terminal.Enter)
	host.WaitForText("< yard, crossfire >")
	host.Tap(terminal.Up, terminal.Right)
	pattern := regexp.MustCompile(`password ([0-9a-f]{5}-[0-9a-f]{5}) >`)
	screen := host.WaitUntil("a password", func(s ptytest.Screen) bool { return pattern.MatchString(s.String()) })
	host.Tap(terminal.Enter)
	address := waitForAddress(host, "Join: ")

	unauthorized := startProgram(t, onLoopback("join", address)...)
	unauthorized.ExpectExit(1)
	guest := startGuest(t, address, "--password", pattern.FindStringSubmatch(screen.String())[1])
	guest.WaitForText("Yard")
}
