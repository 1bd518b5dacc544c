package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// setUpSettingsFile gives the test its own configuration directory, with a settings file unless content is empty.
func setUpSettingsFile(t *testing.T, content string) (path string) {
	t.Helper()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	path, err := FindPath("settings.toml")
	requireNoError(t, err)
	if content != "" {
		requireNoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		requireNoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return path
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectSettings(t *testing.T, expected Settings) {
	t.Helper()
	if got, err := Load(); !reflect.DeepEqual(got, expected) || err != nil {
		t.Errorf("got %+v, %v; expected %+v", got, err, expected)
	}
}

func TestEachUpdateKeepsTheOtherSettings(t *testing.T) {
	setUpSettingsFile(t, "")
	expectSettings(t, Settings{})
	requireNoError(t, Update(func(s *Settings) { s.Name = `O'Ki"te 한` }))
	requireNoError(t, Update(func(s *Settings) { s.Address = "[::1]:9999" }))
	expectSettings(t, Settings{Name: `O'Ki"te 한`, Address: "[::1]:9999"})
}

func TestLoadAcceptsByteOrderMarksUTF16AndCRLF(t *testing.T) {
	const text = "# mine\r\n\r\n Name = \"Zoë\"  \r\naddress='den:9999'"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	requireNoError(t, err)
	for _, content := range []string{text, "\ufeff" + text, utf16} {
		setUpSettingsFile(t, content)
		expectSettings(t, Settings{Name: "Zoë", Address: "den:9999"})
	}
}

func TestInvalidFileIsReportedByLineAndNotOverwritten(t *testing.T) {
	for _, line := range []string{"name = Kite", "name = 7", "address = 'b'", "name = 'Zo\xeb'", "\x00\x00", "[game"} {
		content := "address = 'a'\n" + line + "\n"
		path := setUpSettingsFile(t, content)
		if got, err := Load(); !reflect.DeepEqual(got, Settings{}) || err == nil ||
			!strings.Contains(err.Error(), "settings.toml:2: ") {
			t.Errorf("%q: got %+v, %v", line, got, err)
		}
		err := Update(func(s *Settings) { s.Name = "Moth" })
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != content {
			t.Errorf("%q: saving gave %v and left %q", line, err, kept)
		}
	}
}

func TestUpdatePreservesSymlink(t *testing.T) {
	path := setUpSettingsFile(t, "name = 'Kite'")
	target := filepath.Join(t.TempDir(), "dotfile")
	requireNoError(t, os.Rename(path, target))
	if err := os.Symlink(target, path); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	requireNoError(t, Update(func(s *Settings) { s.Name = "Moth" }))
	if _, got, err := readSettings(target); got.Name != "Moth" {
		t.Errorf("the link's target holds %+v, %v", got, err)
	}
}

func TestSettingsFileOfFirstReleaseLoads(t *testing.T) {
	setUpSettingsFile(t, "# Your name in the game. Empty means your login name.\nname = 'Kite'\n"+
		"# The last address that you joined.\naddress = '192.168.1.20:9999'\n")
	got, err := Load()
	if expected := (Settings{Name: "Kite", Address: "192.168.1.20:9999"}); err != nil || !reflect.DeepEqual(got, expected) {
		t.Errorf("got %+v, %v; expected %+v", got, err, expected)
	}
}
