// Package match connects the rules to the netcode. It owns two state machines: the authoritative Server, and the
// Client, which turns snapshots into a View by prediction, reconciliation and interpolation.
//
// Messages and the time go in; messages and a View come out. There is no goroutine, socket, clock or unseeded
// randomness here, so real games, bots, the simulator, the lab and the tests all run the same code. The package
// imports game, game/protocol and the packages of netcode that share those properties.
package match
