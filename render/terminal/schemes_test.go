//go:build unix

package terminal_test

import (
	"fmt"
	"testing"
	"time"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// A terminalProfile is how one terminal encodes the Right and Left arrows.
type terminalProfile struct {
	name      string
	kitty     bool
	reply     string // sent before any key
	encodeKey func(arrow terminal.Key) (press, repeat, release string)
	wantHold  bool
}

func encodePlain(arrow terminal.Key) (press, repeat, release string) {
	press = map[terminal.Key]string{terminal.Right: "\x1b[C", terminal.Left: "\x1b[D"}[arrow]
	return press, press, ""
}

func encodeKitty(arrow terminal.Key) (press, repeat, release string) {
	press, _, _ = encodePlain(arrow)
	return press, "\x1b[1;1:2" + press[2:], "\x1b[1;1:3" + press[2:]
}

func encodeVSCode(arrow terminal.Key) (press, repeat, release string) {
	press, _, release = encodeKitty(arrow)
	return press, press, release
}

func encodeWin32(arrow terminal.Key) (press, repeat, release string) {
	codes := map[terminal.Key]string{terminal.Right: "39;77", terminal.Left: "37;75"}[arrow]
	press = fmt.Sprintf("\x1b[%s;0;1;256;1_", codes)
	return press, press, fmt.Sprintf("\x1b[%s;0;0;256;1_", codes)
}

func encodeOldConsole(arrow terminal.Key) (press, repeat, release string) {
	press, _, release = encodeWin32(arrow)
	return press + release, press + release, ""
}

const win32ModeSet = "\x1b[?9001;1$y"

var terminalProfiles = []terminalProfile{
	{name: "xterm", encodeKey: encodePlain},
	{name: "WezTerm", reply: win32ModeSet, encodeKey: encodePlain},
	{name: "old Windows console", reply: win32ModeSet, encodeKey: encodeOldConsole},
	{name: "kitty reply without releases", kitty: true, encodeKey: encodePlain},
	{name: "Windows Terminal", reply: win32ModeSet, encodeKey: encodeWin32, wantHold: true},
	{name: "VS Code", kitty: true, encodeKey: encodeVSCode, wantHold: true},
	{name: "kitty", kitty: true, encodeKey: encodeKitty, wantHold: true},
}

// startProfile runs the probe, and holds and releases Right, Left and Right.
func startProfile(t *testing.T, profile terminalProfile, mode terminal.KeyMode) ptytest.Test {
	t.Helper()
	p := startProgram(t, "probe", ptytest.Options{Kitty: profile.kitty, Env: []string{keyModeVariable + "=" + string(mode)}})
	p.WaitForText("replies=1")
	p.Must(p.Send(profile.reply))
	for _, arrow := range []terminal.Key{terminal.Right, terminal.Left, terminal.Right} {
		press, repeat, release := profile.encodeKey(arrow)
		p.Must(p.Send(press + repeat + repeat))
		p.WaitForText(map[terminal.Key]string{terminal.Right: "move=1,0", terminal.Left: "move=-1,0"}[arrow])
		time.Sleep(40 * time.Millisecond) // a lower bound on the press's duration, so load cannot fail it
		p.Must(p.Send(release))
	}
	p.Must(p.Paste("end"))
	p.WaitForText("[end]")
	return p
}

func TestTheControlSchemeSuitsEachTerminal(t *testing.T) {
	t.Parallel()
	for _, profile := range terminalProfiles {
		t.Run(profile.name, func(t *testing.T) {
			t.Parallel()
			p := startProfile(t, profile, terminal.KeysAuto)
			if profile.wantHold {
				p.WaitForText("HOLD")
				p.WaitForText("move=0,0")
				return
			}
			p.WaitForText("TAP")
			p.WaitForText("move=1,0")
			p.Must(p.Send("\x7f"))
			p.WaitForText("move=0,0")
		})
	}
}

func TestKeysTapOverridesEveryTerminal(t *testing.T) {
	t.Parallel()
	for _, profile := range terminalProfiles {
		t.Run(profile.name, func(t *testing.T) {
			t.Parallel()
			p := startProfile(t, profile, terminal.KeysTap)
			p.WaitForText("TAP")
			p.WaitForText("move=1,0")
		})
	}
}

func TestKeysHoldOverridesATerminalWithoutReleases(t *testing.T) {
	t.Parallel()
	startProfile(t, terminalProfiles[0], terminal.KeysHold).WaitForText("HOLD")
}
