// Package sim runs the real match.Server and match.Client over simulated links, in virtual time. The same seed gives
// the same run, bit for bit, on every platform. It imports only those packages of game and netcode that have no
// goroutine, socket or clock, and has none itself.
package sim
