// Package ptytest runs a real process in an emulated terminal, for tests, benchmarks and recordings.
// Process returns errors; Test wraps it and fails the test instead. It works on Linux and macOS.
// Of this module it imports render/canvas and render/terminal, and the game never imports it.
package ptytest
