package terminal

import (
	"strings"
	"testing"

	"charm.land/cvt"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"lagarena/render/canvas"
)

func newTestRenderer(t rapid.TB, locale string) *renderer {
	r, err := newRenderer(256, detectCharset(func(string) string { return locale }))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRenderedBytesReproduceEachFrame(t *testing.T) {
	terminal := cvt.NewEmulator(12, 3)
	_, _ = terminal.WriteString(ansi.ResetModeAutoWrap)
	rapid.Check(t, func(t *rapid.T) {
		r, frame := newTestRenderer(t, ""), canvas.New(12, 3)
		defer r.screen.Fini()
		text := rapid.StringOfN(rapid.SampledFrom([]rune("ab é中")), 0, 5, -1)
		for range 8 {
			for range 2 {
				x, y := rapid.IntRange(-1, 11).Draw(t, "x"), rapid.IntRange(0, 2).Draw(t, "y")
				frame.DrawText(x, y, text.Draw(t, "text"), rapid.Make[canvas.Style]().Draw(t, "style"))
			}
			_, _ = terminal.Write(r.render(frame))
			for i := range 12 * 3 {
				if expected, got := frame.At(i%12, i/12), terminal.CellAt(i%12, i/12); !matchesCell(got, expected) {
					t.Fatalf("cell %d is %+v, expected %q in %+v", i, got, expected.Rune(), expected.Style)
				}
			}
		}
	})
}

func matchesCell(got *uv.Cell, expected canvas.Cell) bool {
	if expected.Width() == 0 {
		return got.Width == 0
	}
	fg, _ := got.Style.Fg.(ansi.IndexedColor)
	bg, _ := got.Style.Bg.(ansi.IndexedColor)
	style := canvas.Style{
		Fg: canvas.Color(fg), Bg: canvas.Color(bg), Underline: got.Style.Underline != 0,
		Bold: got.Style.Attrs&uv.AttrBold != 0, Dim: got.Style.Attrs&uv.AttrFaint != 0, Reverse: got.Style.Attrs&uv.AttrReverse != 0,
	}
	return got.Content == string(expected.Rune()) && style == expected.Style
}

func TestAFrameWithFifteenMovingPlayersIsUnderOneKilobyte(t *testing.T) {
	r, frame := newTestRenderer(t, ""), canvas.New(80, 24)
	defer r.screen.Fini()
	for step := range 10 {
		frame.Fill(' ', canvas.Style{Fg: 252, Bg: 233})
		for i := range 15 {
			frame.Set(20+3*i+step, 2+i, 'K', canvas.Style{Fg: canvas.Color(100 + 7*i), Bg: 233, Bold: i%2 == 0})
		}
		size := len(r.render(frame))
		if step > 0 && size > 1000 {
			t.Errorf("30 changed cells took %d bytes, expected at most 1000", size)
		}
	}
	if got := r.render(frame); len(got) > 0 {
		t.Errorf("an unchanged frame sent %q", got)
	}
}

func TestTextIsVisibleInEveryPalette(t *testing.T) {
	for _, colorCount := range []int{8, 16} {
		for n := range 256 * 256 {
			style := canvas.Style{Fg: canvas.Color(n % 256), Bg: canvas.Color(n / 256)}
			foreground, background, _ := convertStyle(style, colorCount).Decompose()
			if style.Fg != style.Bg && foreground == background {
				t.Fatalf("%d colors: %+v became %v on itself", colorCount, style, foreground)
			}
		}
	}
}

func TestTextIsSentInTheLocalesEncoding(t *testing.T) {
	t.Setenv("LC_ALL", "C") // the process's locale must not matter
	for locale, expected := range map[string]string{
		"en_US.utf8":            "é›  \b\b한",
		"de_DE.ISO-8859-1@euro": "\xe9???", // Windows-1252 has the second where Latin-1 has a control
		"ko_KR.eucKR":           "??  \b\b\xc7\xd1",
	} {
		r, frame := newTestRenderer(t, locale), canvas.New(5, 1)
		frame.DrawText(0, 0, "é›한", canvas.Style{})
		if got := string(r.render(frame)); !strings.Contains(got, expected) {
			t.Errorf("%s: got %q, expected it to contain %q", locale, got, expected)
		}
		r.screen.Fini()
	}
}
