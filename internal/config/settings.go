package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Settings holds the persisted values. An empty field was never set, and the caller's default applies.
// The file is the user's own text: pass a name through sanitize.Line before showing it to others.
type Settings struct {
	Name    string `toml:"name"    comment:"Your name in the game. Empty means your login name."`
	Address string `toml:"address" comment:"The last address that you joined."`

	HideControlsCard bool `toml:"hide_controls_card,omitempty" comment:"Set once you have moved and fired."`

	Keys map[string]string `toml:"keys,omitempty" comment:"An action and its key, or a preset. Empty means the default."`
}

// Load returns the saved settings, which are empty if there is no file. They are usable even with
// an error, which names the file and the line: an unknown key is skipped, and an invalid file gives empty settings.
func Load() (Settings, error) {
	path, err := FindPath("settings.toml")
	if err != nil {
		return Settings{}, err
	}
	text, saved, err := readSettings(path)
	if err != nil {
		return Settings{}, err
	}
	return saved, checkUnknownKeys(path, text)
}

// Update rewrites only the values that change sets, in any table. The user's comments, order, unknown
// keys and line endings stay, and two running games do not undo each other. It replaces the file
// atomically, and never an invalid one. It does not remove keys.
func Update(change func(*Settings)) error {
	path, err := FindPath("settings.toml")
	if err != nil {
		return err
	}
	text, saved, err := readSettings(path)
	if err != nil {
		return err
	}
	edited, err := applyChange(text, saved, change)
	if err != nil {
		return fmt.Errorf("cannot save your settings (%w); edit %s by hand", err, path)
	}
	if bytes.Equal(edited, text) {
		return nil
	}
	if err := writeAtomically(path, edited); err != nil {
		return fmt.Errorf("cannot save your settings (%w); check that %s is writable", err, filepath.Dir(path))
	}
	return nil
}

// applyChange returns text, which decodes to s, with the values that change sets.
func applyChange(text []byte, s Settings, change func(*Settings)) ([]byte, error) {
	oldText, err := toml.Marshal(s)
	if err != nil {
		return nil, err
	}
	change(&s)
	s.Name, s.Address = strings.ToValidUTF8(s.Name, ""), strings.ToValidUTF8(s.Address, "")
	newText, err := toml.Marshal(s)
	if err != nil || bytes.Equal(newText, oldText) {
		return text, err
	}
	if len(text) == 0 {
		return newText, nil // a new file lists every setting, with its comment
	}
	before, after, edited := parseDocument(oldText), parseDocument(newText), parseDocument(text)
	for _, e := range after.entries {
		if value := after.readValue(e.path); value != before.readValue(e.path) {
			edited.setValue(e.path, value)
		}
	}
	return edited.text, toml.Unmarshal(edited.text, new(Settings)) // never save what Load would reject
}

// FindPath returns the path of the file called name in the game's configuration directory.
func FindPath(name string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no configuration directory for %s (%w)", name, err)
	}
	path := filepath.Join(dir, "lagarena", name)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, nil // an atomic write to path would replace the symlink itself
	}
	return path, nil
}

// readText returns a file's text in UTF-8, or nil if there is no file.
func readText(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return text, err
}

// readSettings returns the file's text in UTF-8, and the settings in it.
func readSettings(path string) (text []byte, s Settings, err error) {
	text, err = readText(path)
	if err != nil {
		return nil, Settings{}, fmt.Errorf("cannot read your settings (%w); fix or delete the file", err)
	}
	if err := toml.Unmarshal(text, &s); err != nil {
		return nil, Settings{}, newSyntaxError(path, text, err)
	}
	return text, s, nil
}

// checkUnknownKeys reports the first key that is not a setting, because it is most likely a typo.
func checkUnknownKeys(path string, text []byte) error {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(new(Settings))
	unknown, found := errors.AsType[*toml.DecodeError](err)
	if !found {
		return err
	}
	line, _ := unknown.Position()
	return fmt.Errorf("%s:%d: %q is not a setting, and is ignored", path, line, strings.Join(unknown.Key(), "."))
}

// newSyntaxError quotes the line, which shows invisible causes such as a non-breaking space.
func newSyntaxError(path string, text []byte, err error) error {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w; fix or delete the file", path, err)
	}
	const cause = `expected a line like name = "Kite", in UTF-8, each setting once`
	line, _ := decodeErr.Position()
	content := bytes.TrimRight(bytes.Split(text, []byte("\n"))[line-1], "\r")
	return fmt.Errorf("%s:%d: %s, not %.40q; fix or delete the line", path, line, cause, content)
}

func writeAtomically(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(text))
}
