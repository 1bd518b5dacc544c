//go:build linux

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// writeSettings returns the options of a program whose settings.toml holds text, and that file's path.
func writeSettings(t *testing.T, text string) (ptytest.Options, string) {
	t.Helper()
	home := t.TempDir()
	path := filepath.Join(home, "lagarena", "settings.toml")
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ptytest.Options{Env: []string{"XDG_CONFIG_HOME=" + home}}, path
}

func TestKeysTableMovesThePlayerAndChangesTheHelp(t *testing.T) {
	t.Parallel()
	options, _ := writeSettings(t, "[keys]\r\nup = \"z\"\r\nleft = \"q\"\r\nfire = \"space\"\r\ndash = \"z\"\r\n")
	host, _ := startHost(t, options, "--zoom", "1")
	host.WaitUntil("the conflict's line", func(s ptytest.Screen) bool { return s.Contains("already") })
	host.WaitForText("TAP zqsd run")
	x, _, _ := host.WaitForText("@").Find("@")
	host.Type("z")
	waitForGlyph(host, '@', x, top)
	host.Type("t")
	host.WaitForText("Say:")
	host.Type("wzq")
	host.WaitForText("Say: wzq")
}

func TestKeysScreenSavesWhatItShows(t *testing.T) {
	t.Parallel()
	options, path := writeSettings(t, "[keys] # mine\nUp = \"g\"\nfire = \"g\"\njump = \"z\"\n")
	options.Args, options.Width = onLoopback("--port", "0"), 100
	menu := startProgramWith(t, options)
	menu.WaitUntil("the line", func(s ptytest.Screen) bool {
		return strings.Contains(strings.Join(strings.Fields(s.String()), ""), "settings.toml:3:")
	})
	menu.Type("k2")
	menu.Tap(terminal.Enter)
	menu.WaitForText("press a key")
	menu.Type("s")
	menu.Tap(terminal.Esc)
	menu.WaitForText("q quit")
	const expected = "[keys] # mine\nUp = 's'\nfire = ''\njump = \"z\"\npreset = 'azerty'\ndown = 'z'\n"
	if got, err := os.ReadFile(path); string(got) != expected {
		t.Errorf("got %q, %v; expected %q", got, err, expected)
	}
	again, _ := startHost(t, options)
	again.WaitForText("TAP sqzd run")
}

func TestControlsCardTakesNoKeyClosesAndStaysClosed(t *testing.T) {
	t.Parallel()
	options, _ := writeSettings(t, "")
	options.Kitty = true
	host, _ := startHost(t, options)
	host.WaitForText("hold to move")
	host.WaitForText("left fires at the pointer")
	host.Must(host.Hold('w'))
	host.Must(host.Hold(' '))
	host.WaitForText("FIRING")
	host.WaitUntil("no card", func(s ptytest.Screen) bool { return !s.Contains("Controls") })
	host.Must(host.Send(ptytest.CtrlC))
	host.ExpectExit(0)
	again, _ := startHost(t, options)
	if screen := again.WaitForText("@"); screen.Contains("Controls") {
		t.Errorf("the next run shows the card:\n%s", screen)
	}
}

func TestLatchedFireSpendsNoShotOfAPickup(t *testing.T) {
	t.Parallel()
	corridor := writeFile(t, "corridor.txt", "S..........%...................")
	host := startProgram(t, onLoopback("host", "--port=0", "--bots=0", "--zoom=1", "--link=far", "--map", corridor)...)
	host.WaitForText(playScreenText)
	host.Type(" ")
	host.WaitForText("FIRING")
	host.Type("d")
	host.WaitUntil("the far end", func(s ptytest.Screen) bool {
		x, _, _ := s.Find("@")
		return x >= 69
	})
	if screen := host.WaitForText("DISC"); !screen.Contains("DISC x10") || screen.Contains("FIRING") {
		t.Errorf("expected a full disc and no fire:\n%s", screen)
	}
	host.Type(" ")
	host.WaitForText("DISC x9")
}
