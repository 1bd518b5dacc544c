// Package lab runs a match.Server and two match.Clients on a small map, one tick at a time, and records the
// state of all three after each tick. A caller can seek to an earlier tick and change the inputs or the link there.
//
// It has no screen, goroutine, socket or clock. It imports game/sim and what that imports.
package lab
