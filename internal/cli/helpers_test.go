package cli_test

import (
	"bytes"
	"flag"
	"os"
	"regexp"
	"testing"

	"lagarena/internal/cli"
	"lagarena/internal/ptytest"
)

// With this set, the test binary is the real program.
const runAsProgramVariable = "LAGARENA_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(runAsProgramVariable) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	// These tests mostly wait for child processes, so the default of one test a core only adds wall time.
	// A -parallel on the command line still overrides this.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// startProgram runs the program as a real process in a terminal of its own.
func startProgram(t *testing.T, args ...string) ptytest.Test {
	t.Helper()
	return startProgramWith(t, ptytest.Options{Args: args})
}

func startProgramWith(t *testing.T, options ptytest.Options) ptytest.Test {
	t.Helper()
	home := t.TempDir()
	options.Path = os.Args[0]
	options.Env = append([]string{runAsProgramVariable + "=1", "HOME=" + home, "XDG_CONFIG_HOME=" + home},
		options.Env...)
	return ptytest.StartTest(t, options)
}

type result struct {
	status         int
	stdout, stderr string
}

// runCommand calls a command that needs no terminal, in this process.
func runCommand(t *testing.T, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := cli.Main(args, &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// waitForAddress returns the loopback address that follows label on the screen. Servers take --port 0,
// because a port that is chosen beforehand can be taken by a parallel test before they bind it.
func waitForAddress(server ptytest.Test, label string) string {
	// Ephemeral ports have five digits, so a partly drawn one does not match.
	pattern := regexp.MustCompile(regexp.QuoteMeta(label) + `(127\.0\.0\.1:\d{5})`)
	screen := server.WaitUntil("an address after "+label,
		func(s ptytest.Screen) bool { return pattern.MatchString(s.String()) })
	return pattern.FindStringSubmatch(screen.String())[1]
}

// skipExerciseIfShort keeps exercises out of the race run, where JavaScript is so slow that it exceeds its time
// limits, and a program built for a test has no race detector.
func skipExerciseIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("exercises are not run with -short")
	}
}
