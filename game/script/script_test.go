package script_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"lagarena/game"
	"lagarena/game/script"
	"lagarena/netcode"
)

const file = "interpolate.js"

func writeSource(t *testing.T, name, source string) (directory string) {
	t.Helper()
	directory = t.TempDir()
	if err := os.WriteFile(filepath.Join(directory, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return directory
}

// interpolateMidpoint returns the x that program gives halfway between 0 and 100.
func interpolateMidpoint(program *script.Program) int32 {
	buffer := make(netcode.Buffer[game.PlayerSnapshot], 2)
	buffer[1].At, buffer[1].State.Pos.X = time.Second, 100
	return program.Techniques.Interpolate(buffer, time.Second/2).Pos.X
}

func TestFailuresNameTheLineAndFallBackToTheReference(t *testing.T) {
	for body, expected := range map[string]string{
		"return (;":                                `^interpolate.js:2: SyntaxError`,
		"throw new Error('no')":                    `^interpolate.js:2: Error: no`,
		"throw 7":                                  `^interpolate.js: 7`,
		"for (;;) {}":                              `^interpolate.js(:\d)?: timeout`,
		"for (;;) try { for (;;); } catch {}":      `timeout`,
		"/(a+)+$/.test('a'.repeat(60) + 'b')":      `timeout`,
		"for (;;) lerp(b[0].state, b[1].state, 0)": `infinite loop`,
		"for (;;) console.log('x'.repeat(1000))":   `timeout`,
		"for (;;) b.push(new Array(1e5).fill(0))":  `out of memory`,
		"for (;;) b = { b, text: String(t++) }":    `out of memory|timeout`,
		"new ArrayBuffer(2 ** 30)":                 `out of memory`,
		"return interpolate(b, t)":                 `^interpolate.js:2: stack overflow`,
		"Date.now()":                               `:2: ReferenceError`,
		"performance.now()":                        `:2: ReferenceError`,
		"Math.random()":                            `:2: .*deterministic`,
		"require('fs')":                            `:2: ReferenceError`,
		"std.open('x')":                            `:2: ReferenceError`,
		"fetch('/')":                               `:2: ReferenceError`,
		"host('x', 0)":                             `:2: ReferenceError`,
		"return import('os')":                      `a promise`,
		"return lerp(b[0].state, b[1].state, 0/0)": `:2: .*fraction must be a finite number, not NaN`,
		"Array.prototype.toJSON = () => [99]; return b[0].state": `do not modify built-in`,
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			program, err := script.Load(writeSource(t, file, "function interpolate(b, t) {\n"+body+"\n}"), file)
			if err == nil {
				if x := interpolateMidpoint(program); x != 50 {
					t.Errorf("got x=%d, expected the reference's 50", x)
				}
				err = program.Err()
			}
			if err == nil || !regexp.MustCompile(expected).MatchString(err.Error()) {
				t.Errorf("got %v, expected %s", err, expected)
			}
		})
	}
}

func TestLoadAcceptsEveryEncodingOfNotepad(t *testing.T) {
	const source = "// Zoë\r\nfunction interpolate(b) {\r\n  console.log(b[1]);\r\n  return b[1].state;\r\n}"
	sources := []string{source, "\ufeff" + source, strings.Replace(source, "ë", "\xeb", 1)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(source)
		sources = append(sources, encoded)
	}
	for _, source := range sources {
		program, err := script.Load(writeSource(t, file, source), file)
		if err != nil {
			t.Fatalf("%q: %v", source, err)
		}
		x := interpolateMidpoint(program)
		if log, err := program.TakeOutput(); x != 100 || err != nil || !strings.Contains(log, `"time":1000`) {
			t.Errorf("%q: got x=%d, log %q, %v", source, x, log, err)
		}
	}
}

func TestLoadNamesTheCauseOfAnUnusableFile(t *testing.T) {
	for _, c := range []struct{ name, source, expected string }{
		{file + ".txt", "", "saved as interpolate.js.txt"},
		{"other.js", "", "interpolate.js is missing"},
		{file, "function Interpolate() {}", "no function named interpolate"},
		{file, strings.Repeat(" ", 1<<20), "at most 256 kB"},
		{file, "\nconsole.log(a)", "interpolate.js:2: ReferenceError"},
		{file, "while (true);", "timeout"},
	} {
		if _, err := script.Load(writeSource(t, c.name, c.source), file); err == nil ||
			!strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v, expected %q", err, c.expected)
		}
	}
}

func TestFindFileIgnoresCaseAndOneUniqueDirectory(t *testing.T) {
	for paths, expected := range map[string]string{
		"Predict.JS":                                 "Predict.JS",
		"Predict.js predict.js":                      "predict.js",
		"predict.js backup/predict.js":               "predict.js",
		"mine/predict.js __MACOSX/mine/._predict.js": "mine/predict.js",
		"ann/predict.js bob/predict.js":              "predict.js",
	} {
		submission := fstest.MapFS{}
		for path := range strings.FieldsSeq(paths) {
			submission[path] = &fstest.MapFile{}
		}
		if got := script.FindFile(submission, "predict.js"); got != expected {
			t.Errorf("among %s: got %s, expected %s", paths, got, expected)
		}
	}
}
