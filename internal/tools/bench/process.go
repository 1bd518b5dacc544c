package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"lagarena/game/metrics"
	"lagarena/internal/ptytest"
)

const outputTimeout = 30 * time.Second

// loopbackFlags keep the game on this machine, with discovery off.
var loopbackFlags = []string{"--listen", "127.0.0.1"}

// A process is a headless child process. Its standard output and error go to one file.
type process struct {
	*exec.Cmd
	outputPath string
	match      string // the last group of the pattern that startProcess waited for
}

// environment isolates the run from the user's settings.
func (b *benchmark) environment() []string {
	return []string{"XDG_CONFIG_HOME=" + b.tempDirectory, "LAGARENA_PASSWORD="}
}

// startProcess starts a program, and waits until its output matches readyPattern.
func (b *benchmark) startProcess(readyPattern, path string, args ...string) (*process, error) {
	output, err := os.CreateTemp(b.tempDirectory, "output")
	if err != nil {
		return nil, err
	}
	defer output.Close() //nolint:errcheck // only the child writes to it
	p := &process{Cmd: exec.CommandContext(b.ctx, path, args...), outputPath: output.Name()}
	p.Stdout, p.Stderr = output, output
	p.Env = append(p.Environ(), b.environment()...)
	if err := p.Start(); err != nil {
		return nil, err
	}
	p.match, err = b.waitForOutput(p, readyPattern)
	if err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

// waitForOutput returns the last group of pattern, once p has printed a match.
func (b *benchmark) waitForOutput(p *process, pattern string) (string, error) {
	compiled := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(outputTimeout); time.Now().Before(deadline); {
		if match := compiled.FindStringSubmatch(p.readOutput()); match != nil {
			return match[len(match)-1], nil
		}
		if err := b.sleep(10 * time.Millisecond); err != nil {
			return "", err
		}
	}
	return "", fmt.Errorf("%v did not print %q within %v:\n%s", p, pattern, outputTimeout, p.readOutput())
}

func (p *process) readOutput() string {
	output, _ := os.ReadFile(p.outputPath) // an unreadable file matches no pattern, which is reported
	return string(output)
}

// waitForReport returns the JSON report that p prints on exit, which must cover playerCount players.
func (p *process) waitForReport(playerCount int) (report metrics.Metrics, err error) {
	err = p.Wait()
	if err == nil {
		err = json.Unmarshal([]byte(p.readOutput()), &report)
	}
	if err != nil {
		return report, fmt.Errorf("%v: %w\n%s", p, err, p.readOutput())
	}
	if report.Players != int64(playerCount) {
		return report, fmt.Errorf("%v: the report covers %d players, expected %d", p, report.Players, playerCount)
	}
	return report, nil
}

func (p *process) stop() {
	_ = p.Process.Kill() // it may have exited already
	_ = p.Wait()
}

const addressPattern = `address=(\S+)\s`

// startServer runs `lagarena serve`. The process's match is its address.
func (b *benchmark) startServer(args ...string) (*process, error) {
	args = slices.Concat([]string{"serve", "--port=0"}, loopbackFlags, args)
	return b.startProcess(addressPattern, b.gamePath, args...)
}

// startInTerminal runs the game in an 80x24 terminal that reports key releases, until it shows readyText.
func (b *benchmark) startInTerminal(readyText string, args ...string) (*ptytest.Process, error) {
	return b.startWithOptions(readyText, ptytest.Options{Args: args})
}

func (b *benchmark) startWithOptions(readyText string, options ptytest.Options) (*ptytest.Process, error) {
	options.Path, options.Env, options.Kitty = b.gamePath, b.environment(), true
	options.Args = slices.Concat(options.Args, loopbackFlags)
	p, err := ptytest.Start(options)
	if err != nil {
		return nil, err
	}
	if _, err := p.AwaitText(readyText); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (b *benchmark) startClient(server *process, args ...string) (*ptytest.Process, error) {
	return b.startInTerminal("HOLD", append([]string{"join", server.match}, args...)...)
}
