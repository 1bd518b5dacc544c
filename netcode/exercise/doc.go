// Package exercise holds client-side prediction, server reconciliation, entity interpolation and lag compensation,
// for you to write. Complete predict.go, reconcile.go, interpolate.go and rewind.go, in that order, and from the
// repository's root run
//
//	go run -tags exercise . learn --check    for a result and a hint
//	go run -tags exercise . lab              to watch your code work
//	go run -tags exercise . --link far       to play on it
//
// Without the build tag the files are not compiled, so they cannot break the game or its tests. To start again,
// copy them from testdata. The package imports only netcode.
package exercise
