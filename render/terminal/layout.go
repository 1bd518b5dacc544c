package terminal

import (
	"cmp"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
)

var namedKeys = map[rune]Key{
	uv.KeyEnter: Enter, uv.KeyKpEnter: Enter,
	uv.KeyEscape: Esc, uv.KeyTab: Tab, uv.KeyBackspace: Backspace,
	uv.KeyDelete: Delete, uv.KeyKpDelete: Delete,
	uv.KeyUp: Up, uv.KeyKpUp: Up,
	uv.KeyDown: Down, uv.KeyKpDown: Down,
	uv.KeyLeft: Left, uv.KeyKpLeft: Left,
	uv.KeyRight: Right, uv.KeyKpRight: Right,
	uv.KeyHome: Home, uv.KeyKpHome: Home,
	uv.KeyEnd: End, uv.KeyKpEnd: End,
	uv.KeyPgUp: PageUp, uv.KeyKpPgUp: PageUp,
	uv.KeyPgDown: PageDown, uv.KeyKpPgDown: PageDown,
}

// keyPositions maps characters to key positions. The two strings of a pair correspond index by index.
var keyPositions = func() map[rune]Key {
	positions := map[rune]Key{}
	for typed, us := range map[string]string{
		"<>": ",.", // so that Shift does not break the aim cluster
		"ёйцукенгшщзхъфывапролджэячсмитьбю": "`qwertyuiop[]asdfghjkl;'zxcvbnm,.",
		"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ":        "qwertyuiopasdfghjklzxcvbnm",
		"іїєґ": "s]'\\", // where Ukrainian differs from Russian
		"ςερτυθιοπασδφγηξκλζχψωβνμ":          "wertyuiopasdfghjklzxcvbnm",
		"קראטוןםפשדגכעיחלךףזסבהנמצתץ":        "ertyuiopasdfghjkl;zxcvbnm,.",
		"ذضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ": "`qwertyuiop[]asdfghjkl;'zxcvbnm,./",
		"ㅃㅉㄸㄲㅆㅒㅖ": "qwertop",
	} {
		for i, r := range []rune(typed) {
			positions[r] = Key(us[i])
		}
	}
	return positions
}()

// punctuationKeys has the letter keys on which a script's layout types ASCII punctuation.
var punctuationKeys = map[*unicode.RangeTable]map[rune]rune{
	unicode.Greek:  {';': 'q'},
	unicode.Hebrew: {'/': 'q', '\'': 'w'},
}

// layoutDetector infers the keyboard layout from the script of the latest letter.
type layoutDetector struct {
	sawLetter   bool
	punctuation map[rune]rune
}

// locateKey sets k.BaseCode if the terminal sent none and k is in the layout's punctuationKeys.
func (l *layoutDetector) locateKey(k uv.Key, hasRelease bool) uv.Key {
	if unicode.IsLetter(k.Code) && k.Mod&(uv.ModShift|uv.ModCtrl) == 0 { // with these, Hebrew types Latin
		l.sawLetter, l.punctuation = true, nil
		for script, keys := range punctuationKeys {
			if unicode.Is(script, k.Code) {
				l.punctuation = keys
			}
		}
	}
	k.BaseCode = cmp.Or(k.BaseCode, l.punctuation[k.Code])
	// Hebrew's up key must work as the first key too. A key with a release is not guessed, because
	// a letter typed meanwhile would give that release another Key.
	if !l.sawLetter && !hasRelease && k.Code == '\'' {
		k.BaseCode = cmp.Or(k.BaseCode, 'w')
	}
	return k
}

// guessKey finds the key for a character or a decoder's key code, or 0.
func guessKey(code rune) Key {
	if key, ok := namedKeys[code]; ok {
		return key
	}
	code = unicode.ToLower(code)
	if key, ok := keyPositions[code]; ok || code < ' ' || code > '~' {
		return key
	}
	return Key(code)
}

// lookupScanCode finds the key for a PC scan code, or 0. The codes run along the rows.
func lookupScanCode(scanCode int) Key {
	const rows = "\x00\x001234567890-=\x00\x00qwertyuiop[]\x00\x00asdfghjkl;'`\x00\\zxcvbnm,./"
	if scanCode < 0 || scanCode >= len(rows) {
		return 0
	}
	return Key(rows[scanCode])
}
