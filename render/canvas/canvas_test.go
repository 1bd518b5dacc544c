package canvas_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"lagarena/render/canvas"
)

var plain canvas.Style

func TestDrawingIsClippedAndKeepsGraphemesWhole(t *testing.T) {
	for expected, draw := range map[string]func(canvas.Canvas){
		"23456789ab": func(c canvas.Canvas) { c.DrawText(-2, 0, "0123456789abc", plain) },
		"...ab.....": func(c canvas.Canvas) { c.Sub(2, 0, 3, 1).DrawText(1, 0, "abc", plain) },
		"..bcd.....": func(c canvas.Canvas) { c.Sub(2, 0, 3, 1).Sub(-1, 0, 9, 1).DrawText(0, 0, "abcdef", plain) },
		"........한":  func(c canvas.Canvas) { c.DrawTextRight(10, 0, "한", plain) },
		"....ab....": func(c canvas.Canvas) { c.DrawTextCentered(0, "ab", plain) },

		// A combining mark shares a cell, and a control character has none.
		"e\u0301x........": func(c canvas.Canvas) { c.DrawText(0, 0, "e\u0301x", plain) },
		"ab?.......":       func(c canvas.Canvas) { c.DrawText(0, 0, "a\x1b\r\n\u009b\u202eb\xff", plain) },
		"?.........":       func(c canvas.Canvas) { c.Set(0, 0, 0x1b, plain) },

		// Neither clipping nor overwriting leaves half of a wide grapheme.
		". 文 .....":  func(c canvas.Canvas) { c.Sub(1, 0, 4, 1).DrawText(-1, 0, "中文字", plain) },
		" ab ......": func(c canvas.Canvas) { c.DrawText(0, 0, "中文", plain); c.DrawText(1, 0, "ab", plain) },
	} {
		grid := canvas.New(10, 1)
		grid.Fill('.', plain)
		draw(grid)
		if got := grid.String(); got != expected+"\n" {
			t.Errorf("got %q, expected %q", got, expected)
		}
	}
}

func TestBoxClipsItsInterior(t *testing.T) {
	grid := canvas.New(12, 3)
	grid.DrawBox("Keys", plain).DrawText(0, 0, "more than fits", plain)
	if got, expected := grid.String(), "+- Keys ---+\n|more than |\n+----------+\n"; got != expected {
		t.Errorf("got\n%sexpected\n%s", got, expected)
	}
}

func TestWrapBreaksAtNewlinesThenSpaces(t *testing.T) {
	for text, expected := range map[string][]string{
		"one two three":    {"one two", "three"},
		"a\r\n\n  b\n":     {"a", "", "  b"},
		"unbreakable word": {"unbreak", "able", "word"},
		"中文字中文":            {"中文字", "中文"},
		"":                 nil,
	} {
		if got := canvas.Wrap(text, 7); !slices.Equal(got, expected) {
			t.Errorf("%q: got %q, expected %q", text, got, expected)
		}
	}
}

func TestAnyDrawingLeavesWholePrintableGraphemes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid, coordinate := canvas.New(8, 2), rapid.IntRange(-2, 9)
		specialRunes := rapid.SampledFrom([]rune("a中\u0301\u0600\x1b\n👍\u200d"))
		text := rapid.OneOf(rapid.String(), rapid.StringOf(specialRunes))
		for range 6 {
			left, top := coordinate.Draw(t, "x"), rapid.IntRange(-1, 1).Draw(t, "y")
			view := grid.Sub(left, top, coordinate.Draw(t, "w"), coordinate.Draw(t, "h"))
			if rapid.Bool().Draw(t, "box") {
				view.DrawBox(text.Draw(t, "title"), plain)
			}
			view.DrawText(coordinate.Draw(t, "at"), 0, text.Draw(t, "text"), plain)
		}
		for y := range 2 {
			for x := range 9 {
				grapheme := string(grid.At(x, y).AppendTo(nil))
				halved := (grid.At(x-1, y).Width() == 2) != (grid.At(x, y).Width() == 0)
				if halved || !utf8.ValidString(grapheme) || strings.ContainsFunc(grapheme, unicode.IsControl) {
					t.Fatalf("cell %d,%d is %q in %q", x, y, grapheme, grid)
				}
			}
		}
	})
}

func TestDrawingAllocatesNothing(t *testing.T) {
	grid, score := canvas.New(80, 24), []byte("12")
	if n := testing.AllocsPerRun(10, func() {
		grid.Clear()
		inside := grid.Sub(1, 1, 30, 9).DrawBox("점수", plain)
		inside.Set(0, 0, '@', plain)
		inside.DrawTextRight(9, 1, string(score), plain)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
