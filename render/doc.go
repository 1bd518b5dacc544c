// Package render draws a client's match.View, and the server's game.World, on a canvas. It owns the game's
// appearance, and has no terminal, goroutine or clock. It may import render/canvas and the packages of game
// and netcode that do no I/O.
package render
