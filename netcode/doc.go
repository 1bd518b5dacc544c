// Package netcode hides latency and packet loss in a client-server game with a fixed tick rate.
//
// The four techniques have a file each. Read them in this order:
//
//	predict.go           client-side prediction
//	reconcile.go         server reconciliation
//	interpolate.go       entity interpolation
//	lag_compensation.go  lag compensation
//
// [Client] and [Server] run the first three for a game that supplies its rules and its encoding. A game with its
// own protocol uses their parts instead: [LocalPlayer], [Interpolation] and [JitterBuffer].
//
// The remaining files keep the techniques stable on a bad network, and can wait for a second reading:
//
//	interpolation_clock.go  the render time
//	auto_delay.go           the shortest interpolation delay that a link allows
//	time_dilation.go        the depth of the server's input buffer
//	error_smoothing.go      corrections without jumps
//	send_rate.go            how many packets to send, from link_estimator.go's measurements
//
// The package imports nothing else of this module. It has no goroutine, socket or clock: the caller supplies the
// time, so the same inputs always give the same run.
package netcode
