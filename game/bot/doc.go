// Package bot owns the computer-controlled players. A Controller reads a client's View and returns an Input, so it
// has the same latency and information as a human player. The package imports game, game/protocol, game/match and
// netcode/netsim, and like them has no goroutine, clock or unseeded randomness.
package bot
