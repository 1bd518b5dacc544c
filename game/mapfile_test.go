package game_test

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"lagarena/game"
)

const canonicalMap = "######\n#S.+~#\n#...S#\n###...\n"

func readMap(text string) (*game.Map, error) {
	return game.ReadMap("dir/my.txt", strings.NewReader(text))
}

func TestReadMapIgnoresEncodingAndWhitespace(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(canonicalMap)
	expected := game.MustParseMap("my", canonicalMap)
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(canonicalMap, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(canonicalMap, "\n", "\r"),
		"a BOM":           "\ufeff" + canonicalMap,
		"UTF-16":          utf16,
		"blank lines":     "\n  \n" + canonicalMap + "\n \t\n",
		"trailing spaces": strings.ReplaceAll(canonicalMap, "\n", "  \t\n"),
		"ragged rows":     strings.ReplaceAll(canonicalMap, "###...", "###"),
		"spaces":          strings.ReplaceAll(canonicalMap, ".", " "),
		"no-break spaces": strings.ReplaceAll(canonicalMap, ".", "\u00a0"),
		"lower case":      strings.ToLower(canonicalMap),
		"no last newline": strings.TrimSpace(canonicalMap),
	} {
		if got, err := readMap(text); err != nil || !reflect.DeepEqual(got, expected) || got.Text() != canonicalMap {
			t.Errorf("with %s: %+v, %v", name, got, err)
		}
	}
}

func TestReadMapErrorsGiveLineAndColumn(t *testing.T) {
	for text, expected := range map[string]string{
		"\n\n####\n#SQ#\n":               `dir/my.txt:4:3: 'Q' is not a map character`,
		"S\x1b[2J":                       `dir/my.txt:1:2: '\x1b' is not`,
		"S.\u2588":                       `dir/my.txt:1:3: '\u2588' is not`,
		"S\t#":                           "dir/my.txt:1:2: a tab",
		"\n###\n":                        "dir/my.txt:2:1: the map has no spawn",
		"":                               "dir/my.txt:1:1: the map has no spawn",
		"S" + strings.Repeat(".", 256):   "dir/my.txt:1:257: a map is at most 256x256",
		strings.Repeat("S\n", 257):       "dir/my.txt:257:1: a map is at most 256x256",
		"S" + strings.Repeat("+", 65):    "dir/my.txt:1:66: a map holds at most 64 pickups",
		strings.Repeat("S", 2<<20) + "x": "dir/my.txt is over 1 MiB",
	} {
		if _, err := readMap(text); err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
	if _, err := readMap(strings.Repeat(strings.Repeat("S", 256)+"\r\n", 256)); err != nil {
		t.Errorf("the largest map: %v", err)
	}
}

func TestMapRotationDependsOnPlayerCount(t *testing.T) {
	for playerCount, expected := range map[int]string{
		2: "crossfire moat pinball warren trenches crossfire", 10: "pinball warren trenches pinball",
		12: "trenches foundry trenches", 16: "foundry foundry", 64: "citadel citadel",
	} {
		var m *game.Map
		for name := range strings.FieldsSeq(expected) {
			m = game.NextMap(game.FreeForAll, m, playerCount)
			if m.Name != name {
				t.Errorf("for %d: got %s where %q has %s", playerCount, m.Name, expected, name)
			}
		}
	}
}

func FuzzReadMap(f *testing.F) {
	for _, seed := range []string{canonicalMap, "\ufeffs\r\n\r\n !", "\xff\xfeS\x00", " \n \nS\n\n#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readMap(text)
		if err != nil {
			return
		}
		if again, err := readMap(m.Text()); err != nil || !reflect.DeepEqual(again, m) {
			t.Errorf("a client would read %q as %+v, %v", m.Text(), again, err)
		}
	})
}
