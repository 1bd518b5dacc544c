package sanitize_test

import (
	"strings"
	"testing"

	"lagarena/internal/sanitize"
)

func TestLineKeepsLettersAndDropsControls(t *testing.T) {
	for _, c := range []struct{ in, expected string }{
		{"  Moth \t\n two ", "Moth two"},
		{"\x1b[2Jhi\a\u009b", "[2Jhi"},
		{"a\u202eb\u2066c\u200f", "abc"},
		{"김민준", "김민준"},
		{"\u1100\u1175\u11b7", "김"},
		{"王小明王小明", "王小明王小"},
		{"\u3164\u200b", ""},
		{"bad\xff\xfebytes", "badbytes"},
		{"x" + strings.Repeat("\u0301", 100) + "y", "y"},
	} {
		if got := sanitize.Line(c.in, 11); got != c.expected {
			t.Errorf("Line(%q) = %q, expected %q", c.in, got, c.expected)
		}
	}
}
