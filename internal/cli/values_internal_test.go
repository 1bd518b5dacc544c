package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func parseHostFlags(args string) (*hostCommand, error) {
	command := new(hostCommand)
	options := append(newValueMappers(), newFlagVars(), kong.WithHyphenPrefixedParameters(true))
	_, err := kong.Must(command, options...).Parse(strings.Fields(args))
	return command, err
}

func TestFlagsAcceptPercentSignsSingleAddressesAndLocalhost(t *testing.T) {
	c, err := parseHostFlags("--loss 5% --listen localhost --allow 192.0.2.7,2001:db8::1 --allow " +
		"192.0.2.0/28 --bots 010")
	if err != nil {
		t.Fatal(err)
	}
	settings, _ := c.settings()
	matchSettings, _ := c.matchSettings(c.MaxPlayers)
	const expected = "5 127.0.0.1 [192.0.2.7/32 2001:db8::1/128 192.0.2.0/28] 10"
	if got := fmt.Sprint(settings.Link.Loss, c.Listen, c.Allow, matchSettings.Bots); got != expected {
		t.Errorf("got %s, expected %s", got, expected)
	}
}

func TestInvalidFlagValuesReportTheCauseAndAnExample(t *testing.T) {
	for args, expected := range map[string]string{
		"--rtt 150":              `--rtt: "150" has no unit; write 150ms`,
		"--buffer 1min":          "such as 150ms",
		"--loss 0,5":             "such as 5 or 2.5%",
		"--threshold 5%":         "such as 0.05",
		"--bots two":             "not an integer, such as 8",
		"--listen 127.0.0.1:80":  "a port goes in --port",
		"--listen fe80::1":       "such as fe80::1%eth0",
		"--allow 192.0.2.*":      "such as 203.0.113.7",
		"--name":                 "--name: a value must follow it",
		"--password --no-rewind": "--password: a value must follow it",
		"--mode":                 "--mode: a value must follow it",
	} {
		if _, err := parseHostFlags(args); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %q", args, err, expected)
		}
	}
}
