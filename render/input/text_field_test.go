package input_test

import (
	"strings"
	"testing"

	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

func TestEditingAField(t *testing.T) {
	type events = []terminal.Event
	key := func(k terminal.Key) terminal.Event { return terminal.Event{Kind: terminal.KeyDown, Key: k} }
	ctrl := func(k terminal.Key) terminal.Event { return terminal.Event{Kind: terminal.KeyDown, Key: k, Ctrl: true} }
	paste := func(s string) terminal.Event { return terminal.Event{Kind: terminal.Paste, Text: s} }
	x := terminal.Event{Kind: terminal.KeyRepeat, Key: 'x', Text: "x"}
	for _, c := range []struct {
		text     string
		events   events
		expected string
	}{
		{"한글", events{key(terminal.Left), x}, "한x글"},
		{"ae\u0301", events{key(terminal.Backspace)}, "a"},
		{"中文", events{key(terminal.Home), key(terminal.Delete), key(terminal.Right), x}, "文x"},
		{"", events{key(terminal.Left), key(terminal.Backspace), key(terminal.Delete), key(terminal.End)}, ""},
		{"ab cd ", events{ctrl('w')}, "ab "},
		{"abc", events{key(terminal.Left), ctrl('u')}, "c"},
		{"", events{paste(" a\tb\x1b\u202e\r\n")}, "a b"},
		{"a", events{paste("一二三四五"), x, x}, "a一二三x"},
		{"a", events{{Kind: terminal.KeyUp, Key: terminal.Backspace}, paste(strings.Repeat("\u0301", 999))}, "a"},
	} {
		field := input.NewTextField(c.text, 8)
		for _, e := range c.events {
			field.Handle(e)
		}
		if field.Text() != c.expected {
			t.Errorf("%q: got %q, expected %q", c.text, field.Text(), c.expected)
		}
	}
}

func TestAFieldScrollsToItsCursor(t *testing.T) {
	row := canvas.New(5, 1)
	input.NewTextField("address中", 20).Draw(row, canvas.Style{}, true)
	if row.String() != "ss中\n" || !row.At(4, 0).Style.Reverse {
		t.Errorf("got %q with %+v at the end", row, row.At(4, 0).Style)
	}
}
