package input

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lagarena/render/terminal"
)

// An Action is something that a key can be bound to.
type Action struct {
	Name       string // in the [keys] table of settings.toml
	DefaultKey terminal.Key
}

// Actions lists everything that can be rebound. The strings of presets are in this order.
var Actions = []Action{
	{"up", 'w'}, {"left", 'a'}, {"down", 's'}, {"right", 'd'},
	{"up_left", 'q'}, {"up_right", 'e'}, {"down_left", 'z'}, {"down_right", 'c'},
	{"stop", 'x'}, {"fire", ' '}, {"dash", 'f'}, {"xray", 'v'}, {"panel", 'p'}, {"kill_cam", 'r'},
	{"aim_up", 'i'}, {"aim_left", 'j'}, {"aim_down", 'k'}, {"aim_right", 'l'},
	{"aim_up_left", 'u'}, {"aim_up_right", 'o'}, {"aim_down_left", 'm'}, {"aim_down_right", '.'},
	{"chat", 't'}, {"team_chat", 'y'}, {"chat_history", 'h'}, {"side", 'n'}, {"results", 'b'}, {"scores", terminal.Tab},
}

// PresetNames starts with the default.
var PresetNames = []string{"qwerty", "azerty", "dvorak"}

// presets give the character that each layout types at the position of each default key.
var presets = map[string]string{
	"azerty": "zqsdaewcx fvprijkluo,:tyhnb",
	"dvorak": ",aoe'.;jq uklpchtngrmvyfdbx",
}

// A Keymap translates the user's keys to the default ones, so that the rest of the program knows only those.
// The zero value changes nothing.
//
// A key from a preset or an override is matched by the character that it types, because that is what users write.
// It takes the key away from any action that has it by default, and an override takes it from the preset.
type Keymap struct {
	preset    string
	overrides map[string]terminal.Key       // by action name
	pressed   map[terminal.Key]terminal.Key // the translation of each position's last press, for its release
	expanded  map[string]string             // a cache for Expand, which runs in every frame
}

// Preset returns one of PresetNames.
func (m *Keymap) Preset() string {
	if m.preset == "" {
		return PresetNames[0]
	}
	return m.preset
}

// Set applies one line of the [keys] table: "preset", or an action's name. An empty value restores the default.
// After an error the keymap is unchanged.
func (m *Keymap) Set(name, value string) error {
	m.expanded = nil
	name = strings.ToLower(name)
	if name == "preset" {
		preset := strings.ToLower(strings.TrimSpace(value))
		if preset != "" && !slices.Contains(PresetNames, preset) {
			return fmt.Errorf("%q is not a preset; choose one of %s", value, strings.Join(PresetNames, ", "))
		}
		m.preset = preset
		return nil
	}
	if !slices.ContainsFunc(Actions, func(a Action) bool { return a.Name == name }) {
		return fmt.Errorf("%q is not an action, such as up, aim_left or fire; the Keys screen lists them", name)
	}
	if value == "" {
		delete(m.overrides, name)
		return nil
	}
	key, err := ParseKey(value)
	if err != nil {
		return err
	}
	for other, otherKey := range m.overrides {
		if otherKey == key && other != name {
			return fmt.Errorf("%s cannot be %q, which is already the key for %s", name, value, other)
		}
	}
	if m.overrides == nil {
		m.overrides = map[string]terminal.Key{}
	}
	m.overrides[name] = key
	return nil
}

// Table returns the lines that Set would need to rebuild m.
func (m *Keymap) Table() map[string]string {
	table := map[string]string{"preset": m.Preset()}
	for name, key := range m.overrides {
		table[name] = strings.ToLower(FormatKey(key))
	}
	return table
}

// Rebind gives key to the action at index. An action that had key gets this action's previous key in exchange.
func (m *Keymap) Rebind(index int, key terminal.Key) {
	previous := m.KeyOf(index)
	overrides := map[string]terminal.Key{}
	maps.Copy(overrides, m.overrides)
	for other, action := range Actions {
		if m.KeyOf(other) != key {
			continue
		}
		overrides[action.Name] = previous
		if previous == 0 {
			delete(overrides, action.Name)
		}
	}
	overrides[Actions[index].Name] = key
	m.overrides, m.expanded = overrides, nil
}

// findExplicitKey returns the key that an override or the preset gives the action at index, or 0.
func (m *Keymap) findExplicitKey(index int) terminal.Key {
	if key, ok := m.overrides[Actions[index].Name]; ok {
		return key
	}
	if keys := presets[m.preset]; index < len(keys) {
		return terminal.Key(keys[index])
	}
	return 0
}

// findExplicitAction returns the index of the action that an override or the preset binds to key, or -1.
func (m *Keymap) findExplicitAction(key terminal.Key) int {
	for index, action := range Actions {
		if override, ok := m.overrides[action.Name]; ok && override == key {
			return index
		}
	}
	for index := range Actions {
		if key != 0 && m.findExplicitKey(index) == key {
			return index
		}
	}
	return -1
}

// KeyOf returns the key of the action at index, or 0 if another action has taken it.
func (m *Keymap) KeyOf(index int) terminal.Key {
	key := m.findExplicitKey(index)
	if key == 0 {
		key = Actions[index].DefaultKey
	}
	if owner := m.findExplicitAction(key); owner >= 0 && owner != index {
		return 0
	}
	return key
}

func findDefaultAction(key terminal.Key) int {
	return slices.IndexFunc(Actions, func(a Action) bool { return a.DefaultKey == key })
}

// Translate returns e as it would be with the default keys. A default key whose action has moved becomes Key 0.
func (m *Keymap) Translate(e terminal.Event) terminal.Event {
	key := e.Key
	switch e.Kind {
	case terminal.KeyDown:
		key = m.translatePress(e)
		if m.pressed == nil {
			m.pressed = map[terminal.Key]terminal.Key{}
		}
		m.pressed[e.Key] = key
	case terminal.KeyRepeat, terminal.KeyUp:
		if translated, ok := m.pressed[e.Key]; ok {
			key = translated
		}
	}
	if key != e.Key {
		e.Key, e.Text = key, ""
	}
	return e
}

func (m *Keymap) translatePress(e terminal.Event) terminal.Key {
	typed := TypedKey(e)
	if typed == '?' {
		return e.Key
	}
	index := m.findExplicitAction(typed)
	if index < 0 && typed > unicode.MaxASCII {
		index = m.findExplicitAction(e.Key) // a layout of another script goes by position
	}
	if index >= 0 {
		return Actions[index].DefaultKey
	}
	if index := findDefaultAction(e.Key); index >= 0 && m.KeyOf(index) != e.Key {
		return 0
	}
	return e.Key
}

// TypedKey returns the character that e typed, in lower case, or else its Key.
func TypedKey(e terminal.Event) terminal.Key {
	if typed, size := utf8.DecodeRuneInString(e.Text); size > 0 && size == len(e.Text) {
		return terminal.Key(unicode.ToLower(typed))
	}
	return e.Key
}

var placeholderPattern = regexp.MustCompile(`\{[^}]+\}`)

// Expand replaces default keys in braces by the user's: "{wasd} move" may become "zqsd move".
// {Space} and {Tab} are one key each.
func (m *Keymap) Expand(template string) string {
	if m.expanded == nil {
		m.expanded = map[string]string{}
	}
	if _, ok := m.expanded[template]; !ok {
		m.expanded[template] = placeholderPattern.ReplaceAllStringFunc(template, m.expandPlaceholder)
	}
	return m.expanded[template]
}

func (m *Keymap) expandPlaceholder(placeholder string) string {
	text := strings.Trim(placeholder, "{}")
	keys := []terminal.Key(text)
	if key, err := ParseKey(text); err == nil {
		keys = []terminal.Key{key}
	}
	var labels []string
	separator := ""
	for _, key := range keys {
		label := FormatKey(m.KeyOf(findDefaultAction(key)))
		if utf8.RuneCountInString(label) > 1 {
			separator = "/"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, separator)
}

// ExpandRows applies Expand to every text of rows, in place, and returns rows.
func (m *Keymap) ExpandRows(rows []HelpRow) []HelpRow {
	for index, row := range rows {
		rows[index] = HelpRow{m.Expand(row.Keys), m.Expand(row.Description)}
	}
	return rows
}
