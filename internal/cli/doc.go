// Package cli owns the commands, their flags and the exit status. It wires the other packages together and
// has no game logic. It may import any of them; only package main imports it.
package cli
