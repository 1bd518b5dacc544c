package match

import (
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
	"lagarena/netcode/pitfall"
)

// The types of package netcode, instantiated for this game.
//
//nolint:revive // each is documented in package netcode
type (
	Prediction     = netcode.Prediction[PredictedState, protocol.Command]
	Step           = netcode.Step[PredictedState, protocol.Command]
	Predictor      = netcode.Predictor[PredictedState, protocol.Command]
	Reconciler     = netcode.Reconciler[PredictedState, protocol.Command]
	Reconciliation = netcode.Reconciliation[PredictedState, protocol.Command]
	Interpolator   = netcode.Interpolator[game.PlayerSnapshot]
	LagCompensator = netcode.LagCompensator[game.PlayerSnapshot]
	InputBuffer    = netcode.InputBuffer[protocol.Command]
)

// Techniques are the parts of the netcode that can be turned off, implemented wrongly, or written by a student.
type Techniques struct {
	Predictor
	Reconciler
	Interpolator
	LagCompensator // for a simulated server; nil for the built-in one
}

// ReferenceTechniques returns the correct implementations, from package netcode.
func ReferenceTechniques() Techniques {
	return Techniques{
		Predictor:    netcode.ClientPredictor[PredictedState, protocol.Command]{},
		Reconciler:   netcode.ReplayReconciler[PredictedState, protocol.Command]{},
		Interpolator: netcode.LinearInterpolator[game.PlayerSnapshot]{},
	}
}

// selectTechniques replaces those of t that the settings turn off or exchange for a pitfall.
func (s *Settings) selectTechniques(t Techniques) Techniques {
	if s.StudentCode != nil {
		t = s.StudentCode.Techniques
	}
	switch {
	case s.NoPrediction:
		t.Predictor = netcode.NoPrediction[PredictedState, protocol.Command]{}
		t.Reconciler = netcode.SnapReconciler[PredictedState, protocol.Command]{}
	case s.NoReconciliation:
		t.Reconciler = netcode.SnapReconciler[PredictedState, protocol.Command]{}
	case s.Pitfall == pitfall.ComparePresentName:
		t.Reconciler = pitfall.ComparePresent[PredictedState, protocol.Command]{}
	case s.Pitfall == pitfall.NoAckName:
		t.Reconciler = new(pitfall.NoAck[PredictedState, protocol.Command])
	}
	if s.Extrapolate {
		t.Interpolator = netcode.LinearInterpolator[game.PlayerSnapshot]{Extrapolate: true}
	}
	return t
}

func (s *Settings) newTimeline() netcode.Timeline {
	switch {
	case s.NoInterpolation:
		return new(netcode.LatestSnapshotClock)
	case s.Pitfall == pitfall.ArrivalStampsName:
		return new(pitfall.ArrivalStamps)
	case s.Pitfall == pitfall.SenderClockName:
		return new(pitfall.SenderClock)
	}
	return new(netcode.InterpolationClock)
}

func (s *Settings) wrapConn(conn netcode.Conn) netcode.Conn {
	if s.Pitfall == pitfall.ReliableName {
		return pitfall.Reliable{Conn: conn}
	}
	return conn
}

// clientOptions returns the settings that the server needs to know.
func (s *Settings) clientOptions() protocol.ClientOptions {
	options := protocol.ClientOptions{NoRewind: s.NoRewind}
	switch {
	case s.NoInterpolation:
	case s.InterpolationDelay == netcode.AutoDelay: // every automatic delay is within netcode.MaxLagDeviation of this
		options.InterpolationDelay = netcode.DefaultInterpolationDelay
	default:
		options.InterpolationDelay = s.InterpolationDelay
	}
	return options
}

// snapshotSlack is how late a snapshot can be before the screen shows it. At zero, every snapshot is needed.
func (s *Settings) snapshotSlack() time.Duration {
	if s.NoInterpolation || s.NoPrediction || s.NoReconciliation || s.InterpolationDelay == netcode.AutoDelay {
		return 0
	}
	return s.InterpolationDelay
}
