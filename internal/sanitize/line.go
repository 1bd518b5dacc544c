// Package sanitize makes untrusted text safe to show in a terminal or write to a log.
// It imports nothing else of this module.
package sanitize

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// maxGraphemeBytes bounds one grapheme cluster, so that a width also bounds a size.
const maxGraphemeBytes = 16

// Line returns s as one line of at most width columns. It keeps the letters of every script,
// drops control characters, direction overrides and whatever else is invisible, and collapses whitespace.
func Line(s string, width int) string {
	s = strings.Map(mapToVisible, strings.ToValidUTF8(s, ""))
	s = norm.NFC.String(strings.Join(strings.Fields(s), " "))
	var line strings.Builder
	for graphemes := uniseg.NewGraphemes(s); graphemes.Next(); {
		if graphemes.Width() == 0 || len(graphemes.Str()) > maxGraphemeBytes {
			continue
		}
		width -= graphemes.Width()
		if width < 0 {
			break
		}
		line.WriteString(graphemes.Str())
	}
	return strings.TrimSpace(line.String())
}

func mapToVisible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsGraphic(r) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
		return r
	}
	return -1
}
