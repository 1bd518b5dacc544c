package config

import (
	"os"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestSetValueChangesOnlyThatValue(t *testing.T) {
	for _, c := range []struct{ key, text, expected string }{
		{"name", "# top\n  Name\t= \"a#b\"  # why\nx = 1", "# top\n  Name\t= 7  # why\nx = 1"},
		{"name", "'name' = '''\nname = 1'''\r\n", "'name' = 7\r\n"},
		{"name", "# name = 1", "# name = 1\nname = 7\n"},
		{"name", "x = [\r\n1,\r\n] # c\r\n\r\n[t]\r\nname = 1",
			"x = [\r\n1,\r\n] # c\r\nname = 7\r\n\r\n[t]\r\nname = 1"},
		{"name", "# about t\n[t]\n", "name = 7\n# about t\n[t]\n"},
		{"keys.up", "[keys]\nup = [1, [2]] # c\n", "[keys]\nup = 7 # c\n"},
		{"keys.up", "[keys] # c\n\n[t]\nup = 1\n", "[keys] # c\nup = 7\n\n[t]\nup = 1\n"},
		{"keys.up", "up = 1\r\n# end", "up = 1\r\n# end\r\n\r\n[keys]\r\nup = 7\r\n"},
		{"keys.up", "keys.down = 1\n[t]\n", "keys.down = 1\nkeys.up = 7\n[t]\n"},
		{"keys.up", "keys = { up = true, down = 1 }", "keys = { up = 7, down = 1 }"},
		{"keys.up", "keys = { down = 1 }", "keys = { up = 7, down = 1 }"},
		{"keys.up", "keys = { }", "keys = { up = 7 }"},
		{"lessons.my lesson.page", "[lessons]\nx = 1\n", "[lessons]\nx = 1\n\n[lessons.\"my lesson\"]\npage = 7\n"},
	} {
		d := parseDocument([]byte(c.text))
		d.setValue(strings.Split(c.key, "."), "7")
		if got := string(d.text); got != c.expected {
			t.Errorf("setting %s in %q: got %q, expected %q", c.key, c.text, got, c.expected)
		}
		requireNoError(t, toml.Unmarshal(d.text, new(struct{})))
	}
}

func TestUpdatePreservesCommentsOrderUnknownKeysAndLineEndings(t *testing.T) {
	const text = "# mine\r\naddress = \"old\" # the den\r\nnickname = 'K'\r\nname = \"Zoë\"\r\n\r\n[future]\r\nx = 1"
	path := setUpSettingsFile(t, text)
	requireNoError(t, Update(func(s *Settings) { s.Address = "den:9999" }))
	got, err := os.ReadFile(path)
	requireNoError(t, err)
	if expected := strings.Replace(text, `"old"`, `'den:9999'`, 1); string(got) != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestLoadReportsAnUnknownKeyAndReturnsTheKnownOnes(t *testing.T) {
	setUpSettingsFile(t, "address = 'den'\nnickname = 'Kite'\n")
	got, err := Load()
	if got.Address != "den" || err == nil || !strings.Contains(err.Error(), `settings.toml:2: "nickname"`) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLoadShowsAnInvisibleCharacterInAnInvalidLine(t *testing.T) {
	for text, expected := range map[string]string{
		"name\u00a0= 'K'\n": `name\u00a0=`, "# a\rname = 'K'\r": `# a\rname`, "name = [\n": "settings.toml:",
	} {
		setUpSettingsFile(t, text)
		if _, err := Load(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %q", text, err, expected)
		}
	}
}
