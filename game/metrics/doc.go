// Package metrics measures a client's netcode from its match.View, so the simulator, real bots, the lessons and the
// classroom share one implementation. Every metric is observed; none is computed from the settings.
// It imports only game and game/match.
package metrics
