package terminal_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"charm.land/cvt"
	"github.com/charmbracelet/x/ansi"

	"lagarena/game"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// openStream returns an 80x24 Terminal that writes to output, and the writer of its input.
func openStream(t *testing.T, termName string, output io.Writer) (*terminal.Terminal, io.WriteCloser) {
	t.Helper()
	reader, writer := io.Pipe()
	getenv := func(name string) string { return map[string]string{"TERM": termName}[name] }
	opened, err := terminal.Open(terminal.Stream{Reader: reader, Writer: output, Width: 80, Height: 24, Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		opened.Close()
		_ = writer.Close()
	})
	return opened, writer
}

func measureHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestStreamsAreIndependentAndUnderFourMegabytesEach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var outputs [32]strings.Builder
		heapBefore := measureHeap()
		for i := range outputs {
			opened, input := openStream(t, "unknown", &outputs[i])
			opened.Resize(160, 50)
			if e := <-opened.Events(); e.Kind != terminal.Resize {
				t.Fatalf("got %+v, expected Resize", e)
			}
			_, _ = fmt.Fprintf(input, "\x1b[200~stream %d.\x1b[201~", i)
			opened.Frame().DrawText(140, 49, (<-opened.Events()).Text, canvas.Style{})
			opened.Show()
			_ = input.Close()
			if e := <-opened.Events(); e.Kind != terminal.Quit {
				t.Fatalf("got %+v after EOF, expected Quit", e)
			}
		}
		synctest.Wait()
		size := (measureHeap() - heapBefore) / int64(len(outputs))
		t.Logf("%d bytes for each Terminal", size)
		if size > 4e6 {
			t.Error("expected at most 4 MB")
		}
		for i := range outputs {
			if got := outputs[i].String(); strings.Count(got, "stream") != 1 || !strings.Contains(got, fmt.Sprintf(" %d.", i)) {
				t.Errorf("stream %d did not display only its own text", i)
			}
		}
	})
}

func TestAStalledStreamBlocksNeitherShowNorClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // fails on a deadlock or a leaked goroutine
		reader, writer := io.Pipe()
		opened, _ := openStream(t, "xterm", writer)
		for i := range 3 {
			opened.Frame().Set(i, 0, '@', render.Plain)
			opened.Show()
		}
		opened.Close()
		_ = reader.Close()
	})
}

func TestEightColorsDistinguishPlayersTeamsAndTerrain(t *testing.T) {
	for _, termName := range []string{"xterm", "screen"} {
		for style, expected := range map[canvas.Style]struct{ fg, bg ansi.BasicColor }{
			render.Accent:                    {ansi.Yellow, ansi.Black},
			render.TerrainStyles[game.Wall]:  {ansi.White, ansi.Black},
			render.TerrainStyles[game.Water]: {ansi.Cyan, ansi.Black},
			render.Bold(render.Red):          {ansi.Red, ansi.Black},
			render.Bold(render.Blue):         {ansi.Cyan, ansi.Black},
		} {
			synctest.Test(t, func(t *testing.T) {
				var output strings.Builder
				opened, _ := openStream(t, termName, &output)
				opened.Frame().Set(0, 0, '@', style)
				opened.Show()
				synctest.Wait()
				_, frame, _ := strings.Cut(output.String(), ansi.SetModeSynchronizedOutput)
				emulator := cvt.NewEmulator(80, 24)
				_, _ = emulator.WriteString(frame)
				if got := emulator.CellAt(0, 0).Style; got.Fg != expected.fg || got.Bg != expected.bg {
					t.Errorf("TERM=%s, %+v: got %v on %v, expected %+v", termName, style, got.Fg, got.Bg, expected)
				}
			})
		}
	}
}
