package match

import (
	"cmp"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// PredictedState is the state that a client predicts.
type PredictedState struct {
	game.Body
	Seq netcode.Seq // of the last input that it reflects
}

// predictionRules implements netcode.Rules for this game.
type predictionRules struct {
	collisionMap *game.Map // nil during a map change, when movement cannot be predicted
	threshold    int32
}

func (r *predictionRules) Move(state PredictedState, command protocol.Command) PredictedState {
	if r.collisionMap != nil {
		state.Body = game.Move(r.collisionMap, state.Body, command.Input)
	}
	state.Seq = command.Seq
	return state
}

// Agree tolerates a position error within the threshold, but only while moving: at rest it would stay visible.
func (r *predictionRules) Agree(predicted, serverState PredictedState) bool {
	if serverState.Vel != (game.Vec{}) && predicted.Pos.Sub(serverState.Pos).Within(r.threshold) {
		predicted.Pos = serverState.Pos
	}
	return predicted.Body == serverState.Body
}

// localPrediction is client-side prediction, server reconciliation and error smoothing for the local player.
type localPrediction struct {
	netcode.LocalPlayer[PredictedState, protocol.Command]
	rules    predictionRules
	smoother netcode.ErrorSmoother[game.Vec]

	heldInput    game.Input // the state of the controls now
	latchedInput game.Input // everything that was pressed since the last tick

	// From the newest snapshot.
	status     game.Status
	serverPos  game.Vec
	ack        netcode.Seq
	lastDeath  game.DeathInfo
	damageTime time.Duration
}

func (l *localPrediction) configure(settings *Settings, techniques Techniques) {
	l.Predictor, l.Reconciler = techniques.Predictor, techniques.Reconciler
	l.NoRedundancy = settings.NoRedundancy
	l.rules.threshold = settings.Threshold
	l.smoother.Duration = netcode.DefaultSmoothingDuration
	if settings.NoSmoothing {
		l.smoother.Duration = 0
	}
}

// leaveSlot forgets the player that was predicted, after a switch between playing and spectating.
func (l *localPrediction) leaveSlot() {
	l.Pending, l.status = l.Pending[:0], game.Status{}
	l.State.Frozen = true
}

func (l *localPrediction) setInput(input game.Input) {
	l.latchedInput = mergeInputs(input, l.latchedInput)
	l.heldInput = input
	l.heldInput.Dash = false
}

// mergeInputs fills the unset parts of input from an earlier one.
func mergeInputs(input, earlier game.Input) game.Input {
	if !input.Fire && earlier.Fire {
		input.Fire, input.Aimed, input.Aim = true, earlier.Aimed, earlier.Aim
	}
	input.Move = cmp.Or(input.Move, earlier.Move)
	input.Dash = input.Dash || earlier.Dash
	return input
}

// predictInput makes the next input from the controls and predicts it. It returns the shot that the input fired.
func (l *localPrediction) predictInput(renderTime time.Duration) (shot game.Shot, fired bool) {
	input := mergeInputs(l.heldInput, l.latchedInput)
	l.latchedInput = game.Input{}
	before := l.State
	l.AddInput(protocol.Command{Input: input, Seq: l.NewestSeq + 1, RenderTime: renderTime})
	wasPredicted := l.State.Seq == l.NewestSeq && l.rules.collisionMap != nil
	if !wasPredicted || !before.WillFire(input) {
		return game.Shot{}, false
	}
	return before.NewShot(input, game.ShotID(l.NewestSeq), l.predictedTick()), true
}

// predictedTick is the server tick in which the newest predicted input is expected to be applied.
func (l *localPrediction) predictedTick() game.Tick {
	return l.SnapshotTick + game.Tick(max(0, l.State.Seq-l.ack))
}

// reconcile applies player, the authoritative state from a snapshot, and reports whether that moved the predicted
// position. A spawn is not a misprediction, so it gives a zero result.
func (l *localPrediction) reconcile(
	header *protocol.SnapshotHeader, player *game.Player, activeMap *game.Map, now time.Duration,
) (result Reconciliation, corrected bool) {
	sameSpawn := l.rules.collisionMap != nil && player.SameSpawn(l.status)
	if sameSpawn && player.Health < l.status.Health {
		l.damageTime = now
	}
	l.status, l.serverPos, l.ack = player.Status, player.Pos, header.Ack
	l.rules.collisionMap = activeMap

	serverState := PredictedState{game.Body{Pose: player.Pose, PrivateState: header.PrivateState}, header.Ack}
	result, _ = l.ApplySnapshot(header.Tick, header.Ack, serverState) // the caller passes only newer snapshots
	if !sameSpawn {
		l.smoother = netcode.ErrorSmoother[game.Vec]{Duration: l.smoother.Duration}
		return Reconciliation{}, false
	}
	corrected = result.After.Pos != result.Before.Pos && result.Before.Seq >= header.Ack
	if corrected {
		l.smoother.AddError(result.Before.Pos.Sub(result.After.Pos), now)
	}
	return result, corrected
}

func (l *localPrediction) writeView(view *LocalView, now time.Duration) {
	view.Body, view.Status = l.State.Body, l.status
	view.Pos = view.Pos.Add(l.smoother.Offset(now))
	view.ServerPos, view.Seq = l.serverPos, l.NewestSeq
	view.Pending = view.Pending[:0]
	for i := range l.Pending {
		view.Pending = append(view.Pending, l.Pending[i].State.Pos)
	}
}
