//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"lagarena/internal/ptytest"
)

func TestTheKeysFlagOverridesTheDetectedScheme(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{Kitty: true}, "--keys", "tap")
	host.Type("d")
	waitForGlyph(host, '@', right, middle)
	host.WaitForText("TAP")

	host, _ = startHost(t, ptytest.Options{}, "--keys", "hold")
	host.Type(" ")
	host.WaitForText("FIRING")
	host.WaitUntil("the release by timeout", func(s ptytest.Screen) bool { return !s.Contains("FIRING") })
	host.WaitForText("HOLD")
}

func TestEveryCommandWithAScreenTakesTheKeysFlag(t *testing.T) {
	for _, command := range []string{"menu", "host", "join", "lab", "learn", "class"} {
		if got := runCommand(t, command, "--keys", "press"); got.status != 2 || !strings.Contains(got.stderr, "hold") {
			t.Errorf("%s: got %+v, expected status 2 and the values of --keys", command, got)
		}
	}
}
