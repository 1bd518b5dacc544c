// Package golden compares a screen with the text file that shows how it should look. Only tests import it.
package golden

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Check fails the test unless the text is that of testdata/NAME.txt.
func Check(tb testing.TB, name, text string) {
	tb.Helper()
	file := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	expected, err := os.ReadFile(file)
	if err != nil {
		tb.Fatal(err)
	}
	if string(expected) != text {
		tb.Errorf("the screen differs from %s (-update rewrites it)\ngot:\n%s\nexpected:\n%s", file, text, expected)
	}
}
