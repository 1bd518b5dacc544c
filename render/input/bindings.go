package input

import "lagarena/render/terminal"

type action uint8

const (
	move action = iota + 1
	aim
	fire
	stop
	dash
)

type direction struct{ x, y int }

type binding struct {
	action action
	direction
}

// bindings are by key position. Both hands have the same layout:
//
//	q w e    u i o
//	a s d    j k l
//	z x c    m , .
var bindings = map[terminal.Key]binding{
	'q': {move, direction{-1, -1}}, 'w': {move, direction{0, -1}}, 'e': {move, direction{1, -1}},
	'a': {move, direction{-1, 0}}, 's': {move, direction{0, 1}}, 'd': {move, direction{1, 0}},
	'z': {move, direction{-1, 1}}, 'x': {action: stop}, 'c': {move, direction{1, 1}},

	'u': {aim, direction{-1, -1}}, 'i': {aim, direction{0, -1}}, 'o': {aim, direction{1, -1}},
	'j': {aim, direction{-1, 0}}, 'k': {aim, direction{0, 1}}, 'l': {aim, direction{1, 0}},
	'm': {aim, direction{-1, 1}}, ',': {aim, direction{0, 1}}, '.': {aim, direction{1, 1}},

	terminal.Up: {move, direction{0, -1}}, terminal.Down: {move, direction{0, 1}},
	terminal.Left: {move, direction{-1, 0}}, terminal.Right: {move, direction{1, 0}},

	' ': {action: fire}, 'f': {action: dash},

	// These are the same in every layout. Lessons use Backspace to go back, which leaves them Delete.
	terminal.Backspace: {action: stop}, terminal.Delete: {action: stop},
}
