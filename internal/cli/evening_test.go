//go:build unix

package cli_test

import (
	"slices"
	"strings"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

// The floor of crossfire on an 80x24 screen.
const crossfireLeft, crossfireRight, crossfireTop = 2, 77, 2

// startAtMenu starts the program and sets name in its menu. Its only flags keep the test on loopback.
func startAtMenu(t *testing.T, name string) ptytest.Test {
	t.Helper()
	program := startProgram(t, onLoopback("--port", "0")...)
	program.WaitForText("n change name")
	program.Type("n")
	replaceFieldText(program, name)
	program.WaitForText("Name " + name)
	return program
}

func replaceFieldText(program ptytest.Test, text string) {
	program.Tap(slices.Repeat([]terminal.Key{terminal.Backspace}, 20)...)
	program.Type(text)
	program.Tap(terminal.Enter)
}

// runToTopCorner moves up to the wall, and then along it with key until the player is in column.
func runToTopCorner(player ptytest.Test, key string, column int) {
	player.Type("w")
	player.WaitUntil("@ in the top row", func(s ptytest.Screen) bool {
		return strings.Contains(strings.Split(s.String(), "\n")[crossfireTop], "@")
	})
	player.Type(key)
	waitForGlyph(player, '@', column, crossfireTop)
}

func TestFourPlayersChangeModeAndTeamsFromTheMenus(t *testing.T) {
	t.Parallel()
	host := startAtMenu(t, "Hosty")
	chooseMenuItem(host, "Setup")
	host.Tap(terminal.Down, terminal.Down, terminal.Right)                // no bots
	host.Tap(terminal.Down, terminal.Down, terminal.Down, terminal.Right) // a score limit of 1
	host.Tap(terminal.Enter)
	address := waitForAddress(host, "Join: ")
	var guests []ptytest.Test
	for _, name := range []string{"Ada", "Bob", "Cy"} {
		guest := startAtMenu(t, name)
		chooseMenuItem(guest, "Join")
		guest.WaitForText("127.0.0.1:9999")
		replaceFieldText(guest, address)
		guest.WaitForText("Crossfire")
		guests = append(guests, guest)
	}
	ada, bob, cy := guests[0], guests[1], guests[2]

	// Free-for-all: the host fires along the top wall, at the guests in its other corner.
	for _, guest := range guests {
		runToTopCorner(guest, "a", crossfireLeft)
	}
	runToTopCorner(host, "d", crossfireRight)
	host.Type("a ")
	for _, guest := range guests {
		guest.WaitForText("Hosty wins")
	}

	openMatchPanel(host)
	host.Tap(terminal.Down, terminal.Left)
	host.WaitForText("< capture the flag >")
	host.Tap(terminal.Up, terminal.Right, terminal.Right)
	host.WaitForText("< trenches >")
	host.Tap(terminal.Enter)
	for _, guest := range guests {
		guest.WaitForText("Trenches")
		guest.WaitForText("mode to capture the flag")
	}

	// The slots put Hosty with Bob, and Ada with Cy. Two requests swap Hosty and Cy.
	sides := map[ptytest.Test]string{host: "Blue", ada: "Blue", bob: "Red", cy: "Red"}
	for player, side := range sides {
		player.Type("n")
		chooseMenuItem(player, side)
	}
	for player, side := range sides {
		player.WaitUntil("being on "+side, func(s ptytest.Screen) bool {
			_, afterSide, _ := strings.Cut(s.String(), side+" ")
			fields := strings.Fields(afterSide) // the score, then the marker
			return len(fields) > 1 && fields[1] == "(you)"
		})
	}

	host.Type("b")
	host.WaitForText("You lead the evening")
	for _, guest := range guests {
		guest.Type("b")
		guest.WaitForText("The evening, after 1 round")
		guest.WaitForText("Hosty leads the evening")
	}
}
