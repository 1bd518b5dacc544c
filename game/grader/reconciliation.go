package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lagarena/game/match"
	"lagarena/netcode"
)

// A snapshot says that the player was at x after the input numbered ack.
type snapshot struct {
	ack netcode.Seq
	x   int
}

// A reconciliationCase applies snapshots to a client that started at x=100, and has predicted every input of rules.
// Only the state and the pending inputs are compared, so code that always replays needs no stored states.
type reconciliationCase struct {
	rules     lineRules
	snapshots []snapshot
	hint      string
	mistakes  map[int]string // hints by the resulting x
}

// powersOfTwo gives each subset of the inputs a different sum, so the result shows which were replayed.
// The predictions after #41 to #45 are 101, 103, 107, 115 and 131.
var powersOfTwo = lineRules{1, 2, 4, 8, 16}

var reconciliationCases = []directCase{
	{"a misprediction", reconciliationCase{
		powersOfTwo, []snapshot{{42, 50}},
		"Start from the server's state, and replay each input after the ack, in order.",
		map[int]string{
			50: "You do not replay, so the player rubber-bands. Apply every remaining input to the server's state.",
			131: "You keep the wrong prediction. " +
				"When it does not agree with the server's state, replay from the server's.",
			159: "You replay on top of the present state. Start from the server's state.",
			81:  "You replay inputs that the server has applied. Replay only the inputs after the ack.",
			80:  "You replay the input numbered ack, which the server's state includes. Replay only those after it.",
			66:  "Only the last input has an effect. Apply each input to the result of the one before.",
			54:  "You replay only the first input. Replay all of them.",
			62:  "Your replay skips the last input. Check the loop's end.",
			74:  "Your replay skips the first input after the ack. Check the loop's start.",
		},
	}.run},
	{"a correct prediction", reconciliationCase{
		powersOfTwo, []snapshot{{42, 103}},
		"A correct prediction must leave the present state as it is.",
		map[int]string{103: "You take the server's old state when it agrees. Leave the present state as it is."},
	}.run},
	{"every input is acknowledged", reconciliationCase{
		powersOfTwo, []snapshot{{45, 50}},
		"With nothing to replay, the present state is the server's state. Store it even if no input remains.", nil,
	}.run},
	{"no new input is acknowledged", reconciliationCase{
		powersOfTwo, []snapshot{{40, 50}},
		"The ack may repeat, so that no pending step has its seq. The server can still have moved the player.", nil,
	}.run},
	{"the order of inputs, with a wall at x=0", reconciliationCase{
		lineRules{1, -5, 3}, []snapshot{{41, 2}}, "You replay out of order. Replay the oldest input first.", nil,
	}.run},
	{"the server's state equals the present one", reconciliationCase{
		powersOfTwo, []snapshot{{42, 131}},
		"You compare the server's state with the present, which is a round trip newer. " +
			"Compare it with the state that you predicted for the ack.", nil,
	}.run},
	{"knocked back, and then forward", reconciliationCase{
		powersOfTwo, []snapshot{{42, 50}, {43, 107}},
		"The second snapshot was compared with a stale prediction. Store each replayed state in its pending step.", nil,
	}.run},
	{"two snapshots with the same ack", reconciliationCase{
		powersOfTwo, []snapshot{{42, 50}, {42, 103}},
		"A second snapshot may have the same ack and another state. In Go, store the server's state in p.Acked.", nil,
	}.run},
	{"a hundred pending inputs", reconciliationCase{
		slices.Repeat(lineRules{1}, 100), []snapshot{{50, 7}}, "Replay every pending input, however many there are.",
		nil,
	}.run},
}

func (c reconciliationCase) run(student match.Techniques) Result {
	got := c.rules.newPrediction(100, len(c.rules))
	expected := c.rules.newPrediction(100, len(c.rules))
	var input strings.Builder
	input.WriteString(c.rules.describe(got, true))
	var ack netcode.Seq
	for _, s := range c.snapshots {
		ack = s.ack
		fmt.Fprintf(&input, "; snapshot: ack #%d, x=%d", ack, s.x)
		student.Reconcile(got, ack, stateAt(s.x))
		match.ReferenceTechniques().Reconcile(expected, ack, stateAt(s.x))
	}
	pendingHint := diagnosePending(got.Pending, expected.Pending, ack)
	return Result{
		Passed:   pendingHint == "" && got.State == expected.State,
		Input:    input.String(),
		Expected: c.rules.describe(expected, false),
		Got:      c.rules.describe(got, false),
		Hint:     cmp.Or(pendingHint, c.mistakes[positionOf(got.State)], c.hint),
	}
}

// diagnosePending returns "" if got has the inputs of expected.
func diagnosePending(got, expected []match.Step, ack netcode.Seq) string {
	sameInput := func(a, b match.Step) bool { return a.Seq == b.Seq && a.Input == b.Input }
	switch {
	case slices.EqualFunc(got, expected, sameInput):
		return ""
	case len(got) == len(expected)+1 && got[0].Seq == ack:
		return "The input numbered ack is still pending. Remove every step whose seq is at most ack: " +
			"there may be several."
	case len(got) > 0 && got[len(got)-1].Seq <= ack && len(expected) > 0:
		return "You keep the acknowledged inputs and drop the others. Keep those whose seq is greater than ack."
	case len(got) > 0 && got[0].Seq <= ack:
		return "Acknowledged inputs are still pending. Remove those up to ack for every snapshot, even one that agrees."
	case len(got) < len(expected):
		return "You drop inputs that the server has not acknowledged. They stay pending, even after a replay."
	}
	return "You reorder or duplicate pending inputs. Keep those after the ack, oldest first."
}
