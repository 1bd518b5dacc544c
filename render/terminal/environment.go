package terminal

import (
	"cmp"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// terminfoMutex serializes terminfo.LookupTerminfo, which modifies the shared entry that it returns.
var terminfoMutex sync.Mutex

// takeNoColor removes NO_COLOR from the process's environment, and returns its value. tcell would apply it to every
// Screen, but each Stream has its own environment.
var takeNoColor = sync.OnceValue(func() string {
	value := os.Getenv("NO_COLOR")
	_ = os.Unsetenv("NO_COLOR") // fails only for an invalid name
	return value
})

// getProcessVariable is the Getenv of the process's own terminal.
func getProcessVariable(name string) string {
	if name == "NO_COLOR" {
		return takeNoColor()
	}
	return os.Getenv(name)
}

// detectColorCount returns 256, 16, 8 or 0. An unknown TERM is assumed to be a modern terminal.
func detectColorCount(getenv func(string) string) int {
	name := getenv("TERM")
	switch {
	case getenv("NO_COLOR") != "":
		return 0
	case strings.HasSuffix(name, "-256color"):
		return 256
	case strings.HasSuffix(name, "-16color"):
		return 16
	}
	terminfoMutex.Lock()
	defer terminfoMutex.Unlock()
	info, err := terminfo.LookupTerminfo(name)
	switch {
	case err != nil || info.Colors >= 256:
		return 256
	case info.Colors < 8:
		return 0
	case getenv("COLORTERM") == "truecolor" || getenv("COLORTERM") == "24bit":
		return 256
	}
	return min(info.Colors, 16)
}

// A charset is the encoding of a Stream's locale.
type charset struct {
	encoding.Encoding
	asciiOnly bool // for output; input is still decoded as UTF-8
}

// detectCharset parses a locale name such as ko_KR.eucKR or de_DE.ISO-8859-15@euro.
func detectCharset(getenv func(string) string) charset {
	locale := cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))
	locale, _, _ = strings.Cut(strings.ToLower(locale), "@")
	_, name, _ := strings.Cut(locale, ".")
	name = strings.NewReplacer("euckr", "euc-kr", "eucjp", "euc-jp").Replace(name)
	found, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil || found == unicode.UTF8 {
		return charset{encoding.Nop, err != nil || locale == "c" || locale == "posix"}
	}
	return charset{Encoding: found}
}

// encode converts UTF-8 text, all of which must pass canEncode. It returns nil otherwise.
func (c charset) encode(text []byte) []byte {
	if c.Encoding == encoding.Nop {
		return text
	}
	encoded, _ := c.NewEncoder().Bytes(text)
	return encoded
}

func (c charset) canEncode(grapheme string) bool {
	if len(grapheme) == 1 && grapheme[0] < utf8.RuneSelf {
		return true
	}
	const lastControl = 0x9F // htmlindex maps Latin-1 to Windows-1252, which has letters where Latin-1 has controls
	encoded := c.encode([]byte(grapheme))
	return !c.asciiOnly && (len(encoded) > 1 || len(encoded) == 1 && encoded[0] > lastControl)
}
