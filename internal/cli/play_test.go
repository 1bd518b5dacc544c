//go:build unix

package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

const playScreenText = "HP ["

// testMap has its spawns in line, 14 units apart.
const testMap = `
####################
#..................#
#..................#
#.S.............S..#
#..................#
#..................#
####################`

func onLoopback(args ...string) []string { return append(args, "--listen", "127.0.0.1") }

// startHost starts a host with no bots, and returns it with its address.
func startHost(t *testing.T, options ptytest.Options, args ...string) (ptytest.Test, string) {
	t.Helper()
	options.Args = append(onLoopback("host", "--zoom", "1", "--name", "Hosty", "--port", "0", "--bots", "0", "--map",
		writeFile(t, "yard.txt", testMap)), args...)
	host := startProgramWith(t, options)
	host.WaitForText(playScreenText)
	_, address, _ := strings.Cut(strings.Split(strings.TrimSpace(host.Screen().String()), "\n")[0], "Join: ")
	return host, address
}

func startGuest(t *testing.T, address string, args ...string) ptytest.Test {
	t.Helper()
	guest := startProgram(t, append(onLoopback("join", address, "--name", "Guest", "--zoom", "1"), args...)...)
	guest.WaitForText(playScreenText)
	return guest
}

// waitForGlyph waits until a player's character is in a cell.
func waitForGlyph(p ptytest.Test, glyph rune, x, y int) {
	p.WaitUntil(string(glyph)+" in its cell", func(s ptytest.Screen) bool { return s.At(x, y).Rune() == glyph })
}

// The floor of testMap on an 80x24 screen, at zoom 1.
const left, right, top, middle = 22, 57, 8, 10

func TestTwoPlayersHostJoinAndFightFromTheMenu(t *testing.T) {
	t.Parallel()
	host := startProgram(t, onLoopback("--zoom", "1", "--name", "Hosty", "--port", "0", "--bots", "0", "--map",
		writeFile(t, "yard.txt", testMap))...)
	host.WaitForText("Host")
	host.Type("1")
	port := strings.TrimPrefix(waitForAddress(host, "Join: "), "127.0.0.1:")

	guest := startProgram(t, onLoopback("--name", "Guest", "--link", "far", "--zoom", "1")...)
	guest.WaitForText("Join")
	guest.Type("2")
	guest.WaitForText("127.0.0.1:9999")
	guest.Tap(terminal.Backspace, terminal.Backspace, terminal.Backspace, terminal.Backspace)
	guest.Type(port)
	guest.Tap(terminal.Enter)
	guest.WaitForText(playScreenText)
	host.WaitForText("Guest joined")

	guest.Type("d")
	waitForGlyph(guest, '@', right, middle)
	waitForGlyph(host, 'G', right, middle)
	host.Type(" ")
	guest.WaitForText("Hosty got you with the bolt")
	host.WaitForText("You -bolt-> Guest")
	guest.WaitForText("why did I die?")
	guest.Type("r")
	guest.WaitForText("The host judged")

	host.Must(host.Send(ptytest.CtrlC))
	host.ExpectExit(0)
	guest.WaitForText("The host ended the game")
	guest.WaitForText("q quit")
	guest.Type("q")
	guest.ExpectExit(0)
}

func TestHoldToMoveWhereReleasesAreReported(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{Kitty: true})
	host.WaitForText("HOLD")
	host.Must(host.Hold('w'))
	host.Must(host.Hold('a'))
	waitForGlyph(host, '@', left, top)
	host.Must(host.Hold(' '))
	host.WaitForText("FIRING")
	host.Must(host.Send(ptytest.LoseFocus))
	host.WaitUntil("no fire", func(s ptytest.Screen) bool { return !s.Contains("FIRING") })
}

func TestFiringContinuesWhileSteeringWithoutReleases(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{Env: []string{"LANG=C", "LC_ALL=C", "NO_COLOR=1", "TERM=mystery"}})
	host.WaitForText("TAP")
	host.Type(" ")
	host.Tap(terminal.Right)
	waitForGlyph(host, '@', right, middle)
	host.WaitForText("FIRING")
}

func TestTheMouseAimsAtACell(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{})
	x, y, _ := host.WaitForText("@").Find("@")
	host.Must(host.Mouse(terminal.MouseDown, terminal.LeftButton, x, y+2))
	waitForGlyph(host, 'v', x, y+1)
}

func TestChatKeepsUnicodeAndEscapesAtSign(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	guest := startGuest(t, address, "--name", "김민준")
	guest.Type("t")
	guest.WaitForText("Say:")
	guest.Must(guest.Paste("안녕 @wasd\x1b[2J"))
	if screen := guest.WaitForText("wasd[2J"); strings.Count(screen.String(), "@") != 1 {
		t.Errorf("while typing:\n%s", screen)
	}
	guest.Tap(terminal.Enter)
	if screen := host.WaitForText("김민준: 안녕 (at)wasd[2J"); strings.Count(screen.String(), "@") != 1 {
		t.Errorf("on the host:\n%s", screen)
	}
}

func TestFailedJoinKeepsAddressAndPromptsForPassword(t *testing.T) {
	t.Parallel()
	_, address := startHost(t, ptytest.Options{}, "--password", "sesame")
	config := t.TempDir()
	guest := startProgramWith(t,
		ptytest.Options{Args: onLoopback(), Env: []string{"XDG_CONFIG_HOME=" + config, "HOME=" + config}})
	guest.WaitForText("Join")
	guest.Type("n")
	guest.Must(guest.Send("\x15Zed\r2"))
	guest.WaitForText("Address")
	guest.Must(guest.Send("\x15" + address + ":x\r"))
	guest.WaitUntil("the error beside the address",
		func(s ptytest.Screen) bool { return strings.Count(s.String(), address+":x") == 2 })
	guest.Tap(terminal.Backspace, terminal.Backspace, terminal.Enter)
	guest.WaitForText("This game is locked")
	guest.Must(guest.Send("sesamo\r"))
	guest.WaitForText("wrong")
	guest.Must(guest.Send("\x7fe\r"))
	guest.WaitForText(playScreenText)
	guest.Must(guest.Signal(syscall.SIGTERM))
	guest.ExpectExit(0)

	again := startProgramWith(t,
		ptytest.Options{Args: onLoopback(), Env: []string{"XDG_CONFIG_HOME=" + config, "HOME=" + config}})
	again.WaitForText("Zed")
	again.Type("2")
	again.WaitForText(address)
}

func TestInvalidSettingsFileIsReportedAndNotOverwritten(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	const invalidText = "name = \"Moth\"\naddress = oops\n"
	var files []string
	for _, directory := range []string{"lagarena", "Library/Application Support/lagarena"} {
		files = append(files, filepath.Join(home, directory, "settings.toml"))
		if err := errors.Join(os.MkdirAll(filepath.Join(home, directory), 0o700),
			os.WriteFile(files[len(files)-1], []byte(invalidText), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	menu := startProgramWith(t,
		ptytest.Options{Args: onLoopback("--port", "0"), Env: []string{"XDG_CONFIG_HOME=" + home, "HOME=" + home}})
	menu.WaitUntil("the line", func(s ptytest.Screen) bool {
		return strings.Contains(strings.Join(strings.Fields(s.String()), ""), "settings.toml:2")
	})
	menu.Must(menu.Send("n\x15Zed\r1"))
	menu.WaitForText(playScreenText)
	for _, file := range files {
		if text, err := os.ReadFile(file); string(text) != invalidText {
			t.Errorf("the file now holds %q: %v", text, err)
		}
	}
}

func TestAHostKicksThenLeavesButKeepsHosting(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	kicked, remaining := startGuest(t, address, "--name", "Pest"), startGuest(t, address, "--name", "Friend")
	host.Tap(terminal.Esc)
	host.WaitForText("3  Match settings") // The same index as without guests.
	chooseMenuItem(host, "Kick someone")
	host.Type("1")
	kicked.WaitForText("removed you")
	host.Tap(terminal.Esc)
	host.WaitForText("Kick someone")
	host.Type("2")
	host.WaitForText("keep hosting")
	host.Type("1")
	host.WaitForText("still running at " + address)
	remaining.WaitForText("Hosty left")
	host.Type("1")
	remaining.WaitForText("Hosty joined")
}

func TestSpectatorSeesPlayersAndHasNoAvatar(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	spectator := startProgram(t, onLoopback("join", address, "--watch", "--zoom", "1")...)
	spectator.WaitForText("Watching Hosty")
	host.Type("w")
	x, _, _ := host.WaitForText("@").Find("@")
	waitForGlyph(spectator, 'H', x, top)
	if spectator.Screen().Contains("@") {
		t.Errorf("the spectator sees:\n%s", spectator.Screen())
	}
}

func TestServerRunsWhileItsTerminalIsTooSmallOrStalled(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	guest := startGuest(t, address)
	for _, size := range [][2]int{{60, 10}, {3, 2}, {1, 1}, {50, 5}} {
		host.Must(host.Resize(size[0], size[1]))
	}
	host.WaitForText("Needs 80x23")
	host.Must(host.Resize(80, 24))
	host.WaitForText(playScreenText)
	host.StopReading()
	host.Type(" a")
	waitForGlyph(guest, 'H', left, middle)
	guest.Type("w")
	host.ResumeReading()
	host.WaitUntil("the guest's run", func(s ptytest.Screen) bool { return strings.Contains(s.Line(top), "G") })
}

func TestClientReconnectsToSuspendedServer(t *testing.T) {
	t.Parallel()
	host, address := startHost(t, ptytest.Options{})
	guest := startGuest(t, address)
	host.Must(host.Signal(syscall.SIGSTOP))
	guest.WaitForText("Reconnecting")
	host.Must(host.Signal(syscall.SIGCONT))
	guest.WaitUntil("play again", func(s ptytest.Screen) bool { return !s.Contains("Reconnecting") })
	guest.Type("d")
	waitForGlyph(host, 'G', right, middle)
}

func TestThePanelChangesTheLinkInPlay(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{})
	host.Type("p88")
	host.WaitForText("(sim far)")
	host.Type("1")
	host.WaitUntil("prediction off", func(s ptytest.Screen) bool {
		_, y, _ := s.Find("prediction")
		return strings.Contains(s.Line(y), "off")
	})
}
