// Package canvas is the off-screen grid that screens draw on. It owns cells, styles, clipping and
// the width of text, and guarantees that no cell holds a control character or half a wide grapheme.
// Drawing allocates nothing. It knows no terminal and imports nothing else of this module.
package canvas
