// Package recording owns the file format of a recorded game, which docs/recording-format.md specifies.
//
//	match.Server --> Recorder --> Record --> Archive --> file --> Reader --> match.View
//
// A recording stores states, not inputs, in its own units and enumerations. So playing it runs none of the rules, and
// it stays valid when they or the protocol change. fields.go is the only translation between the two.
//
// The package imports game, game/match and game/protocol, and knows no network or screen.
package recording
