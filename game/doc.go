// Package game owns the rules and maps of Lag Arena.
//
// The rules have two parts. Move runs once for each input, on both client and server, and owns all predicted state.
// Advance runs once for each tick, on the server only, and owns all interaction between players. Both use integer
// arithmetic, so they are deterministic on every platform.
//
// The package has no network I/O, goroutine, clock or unseeded randomness. It imports assets and netcode.
package game
