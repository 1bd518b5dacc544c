package ptytest

import (
	"testing"

	"lagarena/render/canvas"
)

func TestTextIsFoundByCellWithItsStyle(t *testing.T) {
	e := newEmulator(10, 2, false)
	e.write([]byte("\r\n한 \x1b[1;38;5;200m@"))
	screen, _ := e.watchScreen()
	x, y, found := screen.Find("@")
	if !found || x != 3 || screen.Line(y) != "한 @" || screen.At(x, y).Style != (canvas.Style{Fg: 200, Bold: true}) {
		t.Errorf("found at %d,%d in %+v:\n%s", x, y, screen.At(x, y).Style, screen)
	}
}

func TestPartialSynchronizedUpdateIsNotShown(t *testing.T) {
	e := newEmulator(10, 2, false)
	if e.write([]byte("\x1b[?2026hhalf")) || !e.write([]byte("\x1b[?2026l")) || e.write([]byte("\x1b[H")) {
		t.Error("the screen should change once, when the update ends")
	}
}
