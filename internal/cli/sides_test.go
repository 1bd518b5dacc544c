package cli_test

import (
	"strings"
	"testing"

	"lagarena/render/terminal"
)

func TestGuestChoosesATeamChatsToItAndWatches(t *testing.T) {
	t.Parallel()
	host := startProgram(t, "host", "--name", "Ada", "--listen", "127.0.0.1", "--port", "0",
		"--mode", "teams", "--team", "blue", "--score-limit", "0")
	host.WaitForText("Blue 0 (you)")
	guest := startProgram(t, "join", waitForAddress(host, "Join: "), "--name", "Bo", "--team", "blue")
	guest.WaitForText("(you)")
	guest.Type("ygo left")
	guest.Tap(terminal.Enter)
	host.WaitForText("Bo [team] go left")

	guest.Type("n3")
	guest.WaitForText("n play")
	host.Tap(terminal.Tab)
	host.WaitForText("Watching: Bo")
	host.Type("h")
	host.WaitForText("Chat history")
	host.WaitForText("Bo [team] go left")

	guest.Type("n1")
	guest.WaitForText("HP [")
	guest.Type("n")
	guest.WaitForText("Red   people: 1  bots: 1  (yours)")
}

func TestResultsDialogShowsTheLastRound(t *testing.T) {
	t.Parallel()
	host := startProgram(t, "host", "--listen", "127.0.0.1", "--port", "0", "--bots", "0", "--round-time", "1s")
	host.WaitForText("Round over")
	host.Type("b")
	host.WaitForText("Right last round")
	host.Tap(terminal.Right)
	host.WaitForText("Last round, on Crossfire")
}

func TestUnknownTeamIsAUsageError(t *testing.T) {
	if got := runCommand(t, "host", "--team", "green"); got.status != 2 || !strings.Contains(got.stderr, `"blue"`) {
		t.Errorf("got %+v", got)
	}
}
