package script

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// maxHandles bounds the states that one call can create, because they are outside the engine's memory limit.
const maxHandles = 100_000

var errInvalidHandle = errors.New("invalid result; do not modify built-in objects")

// A handleTable holds the values that JavaScript refers to by index during one call.
type handleTable[T any] struct {
	values []T
	err    error // the first misuse
}

func (t *handleTable[T]) add(value T) float64 {
	if len(t.values) == maxHandles {
		t.err = fmt.Errorf("over %d states in one call; look for an infinite loop", maxHandles)
		return 0
	}
	t.values = append(t.values, value)
	return float64(len(t.values) - 1)
}

func (t *handleTable[T]) get(handle float64) (value T) {
	if !(handle >= 0 && handle < float64(len(t.values))) {
		t.err = errInvalidHandle
		return value
	}
	return t.values[int(handle)]
}

// A clientCall is one call of predict or reconcile.
type clientCall struct {
	prediction *match.Prediction
	seqs       []float64
	states     handleTable[match.PredictedState]
	inputs     handleTable[protocol.Command]
	moveCount  int
}

// newClientCall fills the tables in the order that prelude.js expects.
func newClientCall(p *match.Prediction) *clientCall {
	c := &clientCall{prediction: p, seqs: []float64{}}
	for _, step := range p.Pending {
		c.seqs = append(c.seqs, float64(step.Seq))
		c.states.add(step.State)
		c.inputs.add(step.Input)
	}
	c.states.add(p.State)
	return c
}

func (c *clientCall) handleHostCall(operation string, args []float64) (result float64, err error) {
	state := c.states.get(args[0])
	switch operation {
	case "x":
		result = float64(state.Pos.X) / game.Unit
	case "move":
		c.moveCount++
		result = c.states.add(c.prediction.Move(state, c.inputs.get(args[1])))
	case "agree":
		if c.prediction.Agree(state, c.states.get(args[1])) {
			result = 1
		}
	}
	return result, cmp.Or(c.states.err, c.inputs.err)
}

// decode stores the result of encodeClient in the prediction, unless it is invalid.
func (c *clientCall) decode(numbers []float64) error {
	result := match.Prediction{State: c.states.get(numbers[0])}
	for rest := numbers[1:]; len(rest) >= 3; rest = rest[3:] {
		result.Keep(match.Step{Seq: netcode.Seq(rest[0]), Input: c.inputs.get(rest[1]), State: c.states.get(rest[2])})
	}
	if err := cmp.Or(c.states.err, c.inputs.err); err != nil {
		return err
	}
	c.prediction.State, c.prediction.Pending = result.State, result.Pending
	return nil
}

func (e *engine) Predict(p *match.Prediction, seq netcode.Seq, input protocol.Command) {
	c := newClientCall(p)
	c.inputs.add(input)
	if !e.call(c.handleHostCall, c.seqs, float64(seq), c.decode) {
		match.ReferenceTechniques().Predict(p, seq, input)
	}
}

// Reconcile maintains p.Acked and the replayed result itself, so that the student's function need not.
func (e *engine) Reconcile(p *match.Prediction, ack netcode.Seq, serverState match.PredictedState) bool {
	predicted, before := p.Acked, p.State
	for _, step := range p.Pending {
		if step.Seq <= ack {
			predicted = step.State
		}
	}
	c := newClientCall(p)
	c.states.add(predicted)
	c.states.add(serverState)
	if !e.call(c.handleHostCall, c.seqs, float64(ack), c.decode) {
		return match.ReferenceTechniques().Reconcile(p, ack, serverState)
	}
	p.Acked, p.AckedSeq = predicted, max(p.AckedSeq, ack)
	if c.moveCount > 0 || p.State != before {
		p.Acked = serverState
	}
	return c.moveCount > 0
}

// A samplingCall is one call of interpolate or rewind.
type samplingCall struct {
	states handleTable[game.PlayerSnapshot]
}

func (c *samplingCall) handleHostCall(operation string, args []float64) (result float64, err error) {
	switch operation {
	case "x":
		result = float64(c.states.get(args[0]).Pos.X) / game.Unit
	case "lerp":
		part := time.Duration(args[2] * float64(time.Second))
		result = c.states.add(c.states.get(args[0]).Blend(c.states.get(args[1]), part, time.Second))
	case "interpolate":
		var buffer netcode.Buffer[game.PlayerSnapshot]
		for rest := args[1:]; len(rest) >= 2; rest = rest[2:] {
			buffer.Insert(toDuration(rest[0]), c.states.get(rest[1]))
		}
		if len(buffer) == 0 {
			return 0, errors.New("interpolate needs at least one sample")
		}
		result = c.states.add(match.ReferenceTechniques().Interpolate(buffer, toDuration(args[0])))
	}
	return result, c.states.err
}

func toDuration(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}

func (e *engine) sample(
	buffer netcode.Buffer[game.PlayerSnapshot], renderTime time.Duration,
) (state game.PlayerSnapshot, ok bool) {
	var c samplingCall
	var times []float64
	for _, sample := range buffer {
		times = append(times, metrics.Millis(sample.At))
		c.states.add(sample.State)
	}
	ok = e.call(c.handleHostCall, times, metrics.Millis(renderTime), func(numbers []float64) error {
		state = c.states.get(numbers[0])
		return c.states.err
	})
	return state, ok
}

func (e *engine) Interpolate(buffer netcode.Buffer[game.PlayerSnapshot], renderTime time.Duration) game.PlayerSnapshot {
	if state, ok := e.sample(buffer, renderTime); ok {
		return state
	}
	return match.ReferenceTechniques().Interpolate(buffer, renderTime)
}

func (e *engine) Rewind(
	history netcode.Buffer[game.PlayerSnapshot], serverTime, renderTime time.Duration,
) game.PlayerSnapshot {
	if state, ok := e.sample(history, renderTime); ok { // serverTime is the time of the newest sample
		return state
	}
	return netcode.RewindCompensator[game.PlayerSnapshot]{}.Rewind(history, serverTime, renderTime)
}
