package input

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lagarena/render/terminal"
)

var keyNames = map[terminal.Key]string{
	' ': "Space", terminal.Tab: "Tab", terminal.Enter: "Enter",
	terminal.Backspace: "Backspace", terminal.Delete: "Delete",
	terminal.Up: "Up", terminal.Down: "Down", terminal.Left: "Left", terminal.Right: "Right",
	terminal.Home: "Home", terminal.End: "End", terminal.PageUp: "PageUp", terminal.PageDown: "PageDown",
}

// reservedKeys open the help, work the settings panel, and answer in a class. On screen, @ is only the player.
const reservedKeys = "?123456789[]-+=@"

// FormatKey returns the name of key, which ParseKey accepts, or "none" for 0.
func FormatKey(key terminal.Key) string {
	if key == 0 {
		return "none"
	}
	if name, ok := keyNames[key]; ok {
		return name
	}
	return string(rune(key))
}

// ParseKey accepts one character or a key's name, in either case, unless that key is reserved.
func ParseKey(text string) (terminal.Key, error) {
	if text == " " {
		return ' ', nil
	}
	name := strings.ToLower(norm.NFC.String(strings.TrimSpace(text)))
	for key, keyName := range keyNames {
		if strings.EqualFold(name, keyName) {
			return key, nil
		}
	}
	characters := []rune(name)
	switch {
	case name == "esc" || name == "escape" || len(characters) == 1 && strings.Contains(reservedKeys, name):
		return 0, fmt.Errorf("%q is reserved, as are Esc, ?, 1 to 9, [, ], -, + and =", text)
	case len(characters) != 1 || !unicode.IsGraphic(characters[0]):
		return 0, fmt.Errorf("%q is not a key; write one character, or a name such as space, tab, enter or left", text)
	}
	return terminal.Key(characters[0]), nil
}
