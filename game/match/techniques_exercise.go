//go:build exercise

package match

import (
	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode/exercise"
)

// StudentTechniques returns those in netcode/exercise, if the program was built with the tag exercise.
func StudentTechniques() (t Techniques, built bool) { return defaultTechniques(), true }

// defaultTechniques returns those that a Client uses unless its config names others.
func defaultTechniques() Techniques {
	techniques := Techniques{
		Predictor:    exercise.Predictor[PredictedState, protocol.Command]{},
		Reconciler:   exercise.Reconciler[PredictedState, protocol.Command]{},
		Interpolator: exercise.Interpolator[game.PlayerSnapshot]{},
	}
	if !exercise.SkipRewind {
		techniques.LagCompensator = exercise.LagCompensator[game.PlayerSnapshot]{}
	}
	return techniques
}
