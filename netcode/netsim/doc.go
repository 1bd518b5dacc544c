// Package netsim adds latency, jitter, packet loss and duplication to a netcode.Conn, on a clock that the caller
// supplies. The same code serves the simulator and the --link flags of a real game.
// It imports only netcode, and has no goroutine, socket or clock.
package netsim
