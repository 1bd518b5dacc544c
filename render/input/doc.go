// Package input converts terminal events to player input: Keymap for the user's bindings, Controls for moving and
// firing, TextField for a line of text. All are state machines without I/O, and the
// caller supplies the time.
// Of this module it imports render/terminal and render/canvas.
package input
