package config

import (
	"bytes"
	"fmt"
)

// A KeyLine is one line of the [keys] table.
type KeyLine struct {
	Name, Value string
	Location    string // path:line
}

// LoadKeys returns the lines of the [keys] table, in the file's order. It returns none if Load gives an error for
// the whole file.
func LoadKeys() (lines []KeyLine) {
	path, err := FindPath("settings.toml")
	if err != nil {
		return nil
	}
	text, saved, _ := readSettings(path) // both are empty after an error
	for _, e := range parseDocument(text).entries {
		if len(e.path) == 2 && e.path.hasPrefix(keyPath{"keys"}) {
			lineNumber := 1 + bytes.Count(text[:e.start], []byte("\n"))
			lines = append(lines, KeyLine{e.path[1], saved.Keys[e.path[1]], fmt.Sprintf("%s:%d", path, lineNumber)})
		}
	}
	return lines
}
