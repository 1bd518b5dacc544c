package input_test

import (
	"strings"
	"testing"

	"lagarena/render/input"
	"lagarena/render/terminal"
)

// newKeymap applies pairs of a name and a value.
func newKeymap(t *testing.T, pairs ...string) *input.Keymap {
	t.Helper()
	keymap := new(input.Keymap)
	for index := 0; index < len(pairs); index += 2 {
		if err := keymap.Set(pairs[index], pairs[index+1]); err != nil {
			t.Fatal(err)
		}
	}
	return keymap
}

func translatePress(keymap *input.Keymap, position terminal.Key, text string) terminal.Key {
	return keymap.Translate(terminal.Event{Kind: terminal.KeyDown, Key: position, Text: text}).Key
}

func TestPresetsKeepEveryActionAtItsPositionInAnyTerminal(t *testing.T) {
	const qwerty = "qwertyuiopasdfghjkl;zxcvbnm,./"
	for preset, layout := range map[string]string{
		"qwerty": qwerty, "azerty": "azertyuiopqsdfghjklmwxcvbn,;:!", "dvorak": "',.pyfgcrlaoeuidhtns;qjkxbmwvz",
	} {
		keymap := newKeymap(t, "preset", preset)
		for _, action := range input.Actions {
			index := strings.IndexRune(qwerty, rune(action.DefaultKey))
			if index < 0 {
				continue
			}
			typed := layout[index : index+1]
			// One terminal reports the position, and another only the character.
			for _, position := range []terminal.Key{action.DefaultKey, terminal.Key(typed[0])} {
				if got := translatePress(keymap, position, typed); got != action.DefaultKey {
					t.Errorf("%s: %q at %q gives %q, expected %s", preset, typed, position, got, action.Name)
				}
			}
		}
	}
}

func TestOverrideTakesItsKeyAndFreesTheDefault(t *testing.T) {
	keymap := newKeymap(t, "Up", "Z", "left", "q", "aim_up", "up", "dash", "e\u0301")
	for _, c := range []struct {
		position terminal.Key
		text     string
		expected terminal.Key
	}{
		{'z', "z", 'w'}, {'z', "Z", 'w'}, {'w', "z", 'w'}, {'z', "я", 'w'}, {'w', "w", 0}, {'s', "s", 's'},
		{terminal.Up, "", 'i'}, {terminal.Down, "", terminal.Down}, {0, "é", 'f'}, {'q', "?", 'q'},
	} {
		if got := translatePress(keymap, c.position, c.text); got != c.expected {
			t.Errorf("%q at %q: got %q, expected %q", c.text, c.position, got, c.expected)
		}
	}
	if got, expected := keymap.Expand("{wasd} {ijkl} {q} {Space}"), "zqsd Up/j/k/l none Space"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestReleaseWithoutTextMatchesItsPress(t *testing.T) {
	keymap := newKeymap(t, "preset", "azerty")
	translatePress(keymap, 'w', "z")
	if got := keymap.Translate(terminal.Event{Kind: terminal.KeyUp, Key: 'w'}).Key; got != 'w' {
		t.Errorf("got %q, expected the up key", got)
	}
}

func TestRebindSwapsAndSurvivesSaving(t *testing.T) {
	keymap := newKeymap(t, "preset", "dvorak")
	before := keymap.Expand("{wasd}")
	keymap.Rebind(0, 'o')
	if keymap.Expand("{wasd}") == before {
		t.Errorf("the help is still %q", before)
	}
	reloaded := new(input.Keymap)
	for name, value := range keymap.Table() {
		if err := reloaded.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	if got := reloaded.Expand("{wasd}"); got != "oa,e" {
		t.Errorf("got %q, expected up and down exchanged", got)
	}
}

func TestInvalidLineNamesItsCauseAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ name, value, expected string }{
		{"jump", "g", `"jump" is not an action`}, {"fire", "spcae", `"spcae" is not a key`},
		{"fire", "Z", "already the key for up"}, {"fire", "esc", "reserved"}, {"fire", "1", "reserved"},
		{"fire", "\x1b", "not a key"}, {"preset", "colemak", "qwerty, azerty, dvorak"},
	} {
		keymap := newKeymap(t, "up", "z")
		err := keymap.Set(c.name, c.value)
		if err == nil || !strings.Contains(err.Error(), c.expected) || keymap.Expand("{w}{Space}") != "zSpace" {
			t.Errorf("%s = %q: got %v, expected %q", c.name, c.value, err, c.expected)
		}
	}
}
