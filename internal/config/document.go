package config

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A keyPath is a key preceded by the names of the tables that contain it.
type keyPath []string

// hasPrefix ignores case, as the decoder does when it matches keys to struct fields.
func (p keyPath) hasPrefix(prefix keyPath) bool {
	return len(p) >= len(prefix) && slices.EqualFunc(p[:len(prefix)], prefix, strings.EqualFold)
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// String formats the path as a dotted TOML key.
func (p keyPath) String() string {
	parts := slices.Clone(p)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// An entry is a key and the byte range of its value.
type entry struct {
	path       keyPath
	start, end int
}

// A table is the root table, a [header] section or an inline table.
type table struct {
	path         keyPath
	insertOffset int // where a new key goes: after the last line, or after an inline table's brace
	inline       bool
}

// A document is valid TOML text, indexed so that one value can change and every other byte stay.
type document struct {
	text    []byte
	entries []entry
	tables  []table
}

func parseDocument(text []byte) *document {
	d := &document{text: text, tables: []table{{}}}
	var parser unstable.Parser
	parser.Reset(text)
	section := 0
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			d.indexEntry(d.tables[section].path, node)
			d.tables[section].insertOffset = d.findNextLine(endOffset(node))
			continue
		}
		path, keyEnd := readKey(node)
		section = len(d.tables)
		d.tables = append(d.tables, table{path: path, insertOffset: d.findNextLine(keyEnd)})
	}
	if len(d.tables) == 1 && len(d.entries) == 0 {
		d.tables[0].insertOffset = len(text) // a file of comments keeps them on top
	}
	return d
}

func (d *document) indexEntry(parent keyPath, node *unstable.Node) {
	key, keyEnd := readKey(node)
	path := slices.Concat(parent, key)
	start := len(d.text) - len(bytes.TrimLeft(d.text[keyEnd:], " \t="))
	d.entries = append(d.entries, entry{path, start, endOffset(node)})
	if node.Value().Kind != unstable.InlineTable {
		return
	}
	d.tables = append(d.tables, table{path: path, insertOffset: start + 1, inline: true})
	for children := node.Value().Children(); children.Next(); {
		d.indexEntry(path, children.Node())
	}
}

func readKey(node *unstable.Node) (path keyPath, end int) {
	for parts := node.Key(); parts.Next(); {
		path = append(path, string(parts.Node().Data))
		end = endOffset(parts.Node())
	}
	return path, end
}

func endOffset(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }

func (d *document) findNextLine(offset int) int {
	_, rest, _ := bytes.Cut(d.text[offset:], []byte("\n"))
	return len(d.text) - len(rest)
}

// findEntry returns the last entry for path, which is the one that the decoder keeps.
func (d *document) findEntry(path keyPath) (entry, bool) {
	for _, e := range slices.Backward(d.entries) {
		if len(e.path) == len(path) && e.path.hasPrefix(path) {
			return e, true
		}
	}
	return entry{}, false
}

// readValue returns the TOML text of the value at path, or "" if there is none.
func (d *document) readValue(path keyPath) string {
	e, _ := d.findEntry(path)
	return string(d.text[e.start:e.end])
}

// setValue stores value, which is TOML text, at path. It adds the key, and its table, if missing.
func (d *document) setValue(path keyPath, value string) {
	if e, found := d.findEntry(path); found {
		d.replaceRange(e.start, e.end, value)
		return
	}
	parent, innermost := path[:len(path)-1], d.tables[0]
	for _, t := range d.tables {
		if parent.hasPrefix(t.path) && len(t.path) > len(innermost.path) {
			innermost = t
		}
	}
	relativePath := path[len(innermost.path):]
	assignment := relativePath.String() + " = " + value
	switch {
	case innermost.inline:
		if d.hasEntryIn(innermost.path) {
			assignment += ","
		}
		d.replaceRange(innermost.insertOffset, innermost.insertOffset, " "+assignment)
	case len(relativePath) == 1 || d.hasEntryIn(parent):
		d.insertLines(innermost.insertOffset, assignment)
	default:
		d.insertLines(len(d.text), "", "["+parent.String()+"]", path[len(parent):].String()+" = "+value)
	}
}

func (d *document) hasEntryIn(tablePath keyPath) bool {
	return slices.ContainsFunc(d.entries, func(e entry) bool {
		return len(e.path) > len(tablePath) && e.path.hasPrefix(tablePath)
	})
}

// insertLines uses the document's own line ending.
func (d *document) insertLines(offset int, lines ...string) {
	newline := "\n"
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	inserted := strings.Join(lines, newline) + newline
	if offset > 0 && d.text[offset-1] != '\n' {
		inserted = newline + inserted
	}
	d.replaceRange(offset, offset, inserted)
}

func (d *document) replaceRange(start, end int, replacement string) {
	*d = *parseDocument(slices.Concat(d.text[:start], []byte(replacement), d.text[end:]))
}
