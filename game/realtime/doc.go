// Package realtime runs a match on the real clock and network. It owns the goroutines: one for a Server
// and one for each Session, each stepping the same state machine as the simulator, behind a
// mutex. It may import anything in game and netcode, and nothing in render. Features plug in through
// the hooks of ServerConfig, SessionConfig and BotsConfig.
package realtime
