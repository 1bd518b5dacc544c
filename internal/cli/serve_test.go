//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/netcode/rtc/rtctest"
)

func TestPortConflictAndDoctorDiagnostics(t *testing.T) {
	t.Parallel()
	_, address := startHost(t, ptytest.Options{}, "--password", "sesame")
	second := startProgram(t, onLoopback("host", "--port", address[strings.LastIndex(address, ":")+1:])...)
	second.ExpectExit(1)
	second.WaitForText("is taken")

	doctor := startProgram(t, "doctor", address)
	doctor.ExpectExit(0)
	for _, finding := range []string{"ok   terminal", "ok   TCP", "ok   UDP", "locked"} {
		doctor.WaitForText(finding)
	}
	doctor = startProgram(t, "doctor", rtctest.ReserveClosedPort(t))
	doctor.ExpectExit(1)
	doctor.WaitForText("FAIL TCP")
}

func TestServeLogsJoinsAndDisconnectsClientsOnSIGTERM(t *testing.T) {
	t.Parallel()
	server := startProgram(t, onLoopback("serve", "--port", "0")...)
	guest := startGuest(t, waitForAddress(server, "msg=serving address="))
	server.WaitForText("name=Guest")
	server.Must(server.Signal(syscall.SIGTERM))
	server.ExpectExit(0)
	guest.WaitForText("The host ended the game")
}

func TestMissingTerminalErrorSuggestsServeAndSim(t *testing.T) {
	t.Parallel()
	command := exec.Command(os.Args[0], onLoopback()...)
	command.Env = append(os.Environ(), runAsProgramVariable+"=1", "XDG_CONFIG_HOME="+t.TempDir())
	output, _ := command.CombinedOutput()
	if text := string(output); command.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 ||
		!strings.Contains(text, "serve") || !strings.Contains(text, "sim") {
		t.Errorf("%v: %s", command.ProcessState, output)
	}
}

// The failure comes within a millisecond of taking the terminal, so each run orders things differently.
func TestImmediateErrorSurvivesTerminalRestore(t *testing.T) {
	t.Parallel()
	address := rtctest.ReserveClosedPort(t)
	for range 15 {
		guest := startProgram(t, "join", address)
		guest.ExpectExit(1)
		if screen := guest.Screen(); !screen.Contains("no game is running") {
			t.Fatalf("the message is gone from:\n%s", screen)
		}
	}
}
