//go:build unix

package terminal_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"lagarena/internal/ptytest"
	"lagarena/render/canvas"
)

func TestResizingTo1x1AndBackRedrawsTheFrame(t *testing.T) {
	t.Parallel()
	p := startProgram(t, "probe", ptytest.Options{})
	p.Tap('d')
	for n := 24; n >= 1; n-- {
		p.Must(p.Resize(n, n))
	}
	p.WaitUntil("a 1x1 frame", func(s ptytest.Screen) bool { return s.String() == "$\n" })
	for n := 1; n <= 30; n++ {
		p.Must(p.Resize(3*n, n))
	}
	p.WaitUntil("the whole frame again", func(s ptytest.Screen) bool {
		return s.Contains("ready 90x30") && s.Contains("move=1,0") && s.At(89, 29).Rune() == '$'
	})
}

func TestEveryEnvironmentIsLegible(t *testing.T) {
	t.Parallel()
	red := canvas.Style{Fg: 1, Bg: 16, Bold: true, Reverse: true}
	mono := canvas.Style{Bold: true, Reverse: true}
	for _, c := range []struct {
		env, colors, text string
		style             canvas.Style
	}{
		{"TERM=xterm-256color", "256", "[é한]", highlight},
		{"TERM=", "256", "[é한]", highlight},
		{"TERM=from-the-future", "256", "[é한]", highlight},
		{"TERM=xterm", "8", "[é한]", red},
		{"TERM=xterm COLORTERM=truecolor", "256", "[é한]", highlight},
		{"TERM=vt100", "0", "[é한]", mono},
		{"NO_COLOR=1", "0", "[é한]", mono},
		{"LANG=C", "256", "[???]", highlight},
		{"LC_ALL=ko_KR.UTF-8", "256", "[é한]", highlight},
		{"LANG=xx_XX.unheard-of", "256", "[???]", highlight},
	} {
		t.Run(c.env, func(t *testing.T) {
			t.Parallel()
			p := startProgram(t, "probe", ptytest.Options{Env: strings.Fields(c.env)})
			p.Type("é한")
			screen := p.WaitForText(c.text)
			if !screen.Contains("colors="+c.colors) || screen.At(0, 7).Style != c.style {
				t.Errorf("style %+v, expected %+v and %s colours:\n%s", screen.At(0, 7).Style, c.style, c.colors, screen)
			}
			if dark := screen.At(1, 7).Style; c.colors != "0" && (dark.Fg == dark.Bg || screen.At(40, 20).Style.Bg == 0) {
				t.Errorf("dark text is %+v, on a background of %+v", dark, screen.At(40, 20).Style)
			}
		})
	}
}

func TestLegacyLocalesArePlayable(t *testing.T) {
	t.Parallel()
	for locale, left := range map[string]string{"ko_KR.eucKR": "\xa4\xb1", "ru_RU.KOI8-R": "\xc6", "de_DE.ISO-8859-1": "\xe4a"} {
		p := startProgram(t, "probe", ptytest.Options{Env: []string{"LANG=" + locale}})
		p.Must(p.Send(left))
		p.WaitForText("move=-1,0")
	}
}

// startStalled returns a program that has drawn far more than its stalled terminal can buffer.
func startStalled(t *testing.T) ptytest.Test {
	t.Helper()
	done := filepath.Join(t.TempDir(), "done")
	p := startProgram(t, "flood", ptytest.Options{Width: 200, Height: 60, Env: []string{"DONE=" + done}})
	p.StopReading()
	p.Tap('g')
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(done); err == nil {
			return p
		} else if time.Now().After(deadline) {
			t.Fatal("the stalled terminal blocked the program")
		}
	}
}

func TestAStalledTerminalDoesNotBlockAndGetsTheLatestFrame(t *testing.T) {
	t.Parallel()
	p := startStalled(t)
	p.ResumeReading()
	p.WaitForText("frame 199")
	if p.BytesWritten() > 100*200*60 {
		t.Errorf("%d bytes: stale frames were queued", p.BytesWritten())
	}
}

func TestAProgramEndsDuringAStallAndTheTerminalIsRestoredAfterIt(t *testing.T) {
	t.Parallel()
	p := startStalled(t)
	p.Must(p.Signal(syscall.SIGTERM))
	_, err := p.Wait()
	p.Must(err)
	p.ResumeReading()
	p.ExpectExit(0)
}

func TestWithoutATerminalOneSentencePointsToServeAndSim(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), programVariable+"=probe")
	out, err := cmd.CombinedOutput()
	message := string(out)
	if _, failed := errors.AsType[*exec.ExitError](err); !failed || strings.Count(message, "\n") != 1 ||
		!strings.Contains(message, "lagarena serve") || !strings.Contains(message, "lagarena sim") {
		t.Errorf("%v: %q", err, message)
	}
}
