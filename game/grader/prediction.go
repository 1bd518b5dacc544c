package grader

import (
	"fmt"
	"slices"
	"strings"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// firstSeq is not 1, so that code which uses a sequence number as an index fails.
const firstSeq = 41

// lineRules is a game on a line with a wall at x=0. Input firstSeq+i moves the player by the distance at index i.
type lineRules []int

func (r lineRules) Move(state match.PredictedState, input protocol.Command) match.PredictedState {
	return stateAt(max(0, positionOf(state)+r.distanceOf(input)))
}

func (lineRules) Agree(a, b match.PredictedState) bool { return a == b }

func (r lineRules) distanceOf(input protocol.Command) int {
	if index := int(input.Seq - firstSeq); index >= 0 && index < len(r) {
		return r[index]
	}
	return 0
}

func stateAt(x int) (state match.PredictedState) {
	state.Pos.X = int32(x * game.Unit)
	return state
}

func positionOf(state match.PredictedState) int { return int(state.Pos.X / game.Unit) }

// newPrediction returns a client that started at x, and has correctly predicted the first inputCount inputs.
func (r lineRules) newPrediction(x, inputCount int) *match.Prediction {
	p := &match.Prediction{Rules: r, State: stateAt(x), Acked: stateAt(x), AckedSeq: firstSeq - 1}
	for index := range netcode.Seq(inputCount) {
		match.ReferenceTechniques().Predict(p, firstSeq+index, protocol.Command{Seq: firstSeq + index})
	}
	return p
}

// describe prints p, with the last few of its pending steps.
func (r lineRules) describe(p *match.Prediction, withStepStates bool) string {
	const maxShown = 5
	var steps []string
	for _, step := range p.Pending {
		text := fmt.Sprintf("#%d %+d", step.Seq, r.distanceOf(step.Input))
		if withStepStates {
			text += fmt.Sprintf(" -> %d", positionOf(step.State))
		}
		steps = append(steps, text)
	}
	if hidden := len(steps) - maxShown; hidden > 0 {
		steps = slices.Replace(steps, 0, hidden, fmt.Sprintf("%d more", hidden))
	}
	return fmt.Sprintf("x=%d, pending [%s]", positionOf(p.State), strings.Join(steps, ", "))
}

var predictionCases = []directCase{
	newPredictionCase("the first input", lineRules{3}),
	newPredictionCase("an input behind two pending ones", lineRules{1, 2, 4}),
	newPredictionCase("an input that does not move", lineRules{3, 0}),
	newPredictionCase("an input behind a hundred pending ones", slices.Repeat(lineRules{1}, 101)),
}

// newPredictionCase tests the last input of rules.
func newPredictionCase(name string, rules lineRules) directCase {
	run := func(student match.Techniques) Result {
		before := rules.newPrediction(10, len(rules)-1)
		expected := rules.newPrediction(10, len(rules))
		got := rules.newPrediction(10, len(rules)-1)
		input := expected.Pending[len(rules)-1].Input
		student.Predict(got, input.Seq, input)
		return Result{
			Passed: got.State == expected.State && slices.Equal(got.Pending, expected.Pending),
			Input: fmt.Sprintf("%s; new input #%d %+d",
				rules.describe(before, true), input.Seq, rules.distanceOf(input)),
			Expected: rules.describe(expected, true),
			Got:      rules.describe(got, true),
			Hint:     diagnosePrediction(before, got, expected),
		}
	}
	return directCase{name, run}
}

func diagnosePrediction(before, got, expected *match.Prediction) string {
	count := len(before.Pending)
	switch {
	case len(got.Pending) > count+1:
		return "You add the input more than once. Add one pending step for each input."
	case slices.Equal(got.Pending, before.Pending):
		return "You do not keep the input, so it is never sent or replayed. Add every input to the pending steps."
	case len(got.Pending) <= count:
		return "You drop earlier pending inputs. Each must stay until the server acknowledges it."
	case !slices.Equal(got.Pending[:count], before.Pending):
		return "You reorder or change the earlier steps. Append the new step at the end."
	}
	gotStep, expectedStep := got.Pending[count], expected.Pending[count]
	switch {
	case got.State != expected.State && got.State == before.State && gotStep.State == expectedStep.State:
		return "You compute the move but do not store it in the client's state, which is what is rendered."
	case got.State != expected.State && got.State == before.State:
		return "You wait for the server. Move the client's state by the input now."
	case got.State != expected.State:
		return "You move too far. Apply only the new input, once: the state already includes the pending ones."
	case gotStep.Seq != expectedStep.Seq || gotStep.Input != expectedStep.Input:
		return "The step must hold the seq and the input that you were given."
	case gotStep.State != expectedStep.State && gotStep.State == before.State:
		return "You keep the state from before the move. Keep the one after it, which the server will report."
	case gotStep.State != expectedStep.State:
		return "You move a second time for the pending step. Move once, and use that state for both."
	}
	return "Move the client's state by the input, and append a step with the seq, the input and the new state."
}
