package learn

import (
	"fmt"
	"strings"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/netcode/pitfall"
	"lagarena/render"
	"lagarena/render/canvas"
)

// stepperRows is the height of the title, one row for each stage, and the replayed positions.
const stepperRows = 6

// The stages of a correction. The last has a step for each input.
const (
	ackStage = iota
	compareStage
	snapStage
	replayStage
)

// A correctionStepper shows one reconciliation step by step, with the values that the client had.
type correctionStepper struct {
	*lab.Correction
	settings match.Settings
	step     int
	vertical bool // the error is more in y than in x
}

func newCorrectionStepper(c *lab.Correction, settings *match.Settings) *correctionStepper {
	s := &correctionStepper{Correction: c, settings: *settings}
	offset := c.ServerState.Pos.Sub(s.comparedPos())
	s.vertical = offset.Y*offset.Y > offset.X*offset.X
	return s
}

// snapsOnly and hasPitfall identify the Reconciler. Only ReplayReconciler stores each replayed state.
func (s *correctionStepper) snapsOnly() bool {
	return s.settings.NoReconciliation || s.settings.NoPrediction
}

func (s *correctionStepper) hasPitfall(name pitfall.Name) bool {
	return !s.snapsOnly() && s.settings.Pitfall == name
}

// hasReplaySteps reports whether s.Pending holds the replayed states. A student's reconciler may have left the old
// predictions there, and then they do not end at its result.
func (s *correctionStepper) hasReplaySteps() bool {
	return len(s.Pending) > 0 && s.Pending[len(s.Pending)-1].State.Pos == s.After.Pos && !s.snapsOnly() &&
		!s.hasPitfall(pitfall.ComparePresentName) && !s.hasPitfall(pitfall.NoAckName)
}

func (s *correctionStepper) comparedPos() game.Vec {
	if s.hasPitfall(pitfall.ComparePresentName) {
		return s.Before.Pos
	}
	return s.Predicted.Pos
}

func (s *correctionStepper) stepCount() int {
	if s.hasReplaySteps() {
		return replayStage + len(s.Pending)
	}
	return replayStage + 1
}

// moveBy moves delta steps. It reports false, and does nothing, if that is out of range.
func (s *correctionStepper) moveBy(delta int) bool {
	inRange := s.step+delta >= 0 && s.step+delta < s.stepCount()
	if inRange {
		s.step += delta
	}
	return inRange
}

// drawClientPane draws the player's state at the current step, without error smoothing.
func (s *correctionStepper) drawClientPane(viewport render.Viewport, view match.View) {
	local := &view.Local
	local.ServerPos, local.Pending = s.ServerState.Pos, nil
	switch {
	case s.step < snapStage:
		local.Body, local.Pending = s.Before.Body, s.PredictedPath
	case s.step == snapStage:
		local.Body = s.ServerState.Body
	case s.hasReplaySteps():
		for _, step := range s.Pending[:s.step-snapStage] {
			local.Body, local.Pending = step.State.Body, append(local.Pending, step.State.Pos)
		}
	default:
		local.Body = s.After.Body
	}
	local.Vel = game.Vec{} // otherwise a dash trail would cover the markers
	drawClientPane(viewport, view, overlays{pending: true})
	if s.step < snapStage && s.Predicted.Pos != s.ServerState.Pos {
		viewport.DrawMarker(s.Predicted.Pos, '?', render.Block(render.Orange))
	}
}

func (s *correctionStepper) draw(c canvas.Canvas) {
	drawDivider(c, 0, fmt.Sprintf("A correction for %s, step by step", s.Side))
	stages := [...]struct{ name, text string }{
		{"ack", fmt.Sprintf("snapshot %d says that the server has applied input %d", s.Tick, s.Ack)},
		{"compare", s.describeComparison()},
		{"snap", fmt.Sprintf("go from %s to the server's %s, as of input %d",
			s.formatPos(s.Before.Pos), s.formatPos(s.ServerState.Pos), s.Ack)},
		{"replay", s.describeReplay()},
	}
	const indent = len("> 2 compare ")
	for i, stage := range stages {
		pointer, style := ' ', render.Plain
		switch current := min(s.step, replayStage); {
		case i == current:
			pointer, style = '>', render.Accent
		case i > current:
			stage.text, style = "", render.Faint
		}
		c.DrawText(0, 1+i, fmt.Sprintf("%c %d %-8s%s", pointer, i+1, stage.name, stage.text), style)
	}
	if width, _ := c.Size(); s.step >= replayStage && s.hasReplaySteps() {
		c.DrawText(indent, 1+len(stages), s.formatReplayedPositions(width-indent), render.Plain)
	}
}

func (s *correctionStepper) describeComparison() string {
	offset := s.ServerState.Pos.Sub(s.comparedPos()).Length()
	switch {
	case s.snapsOnly():
		return "skipped: reconciliation is off, so every snapshot is applied"
	case s.hasPitfall(pitfall.NoAckName):
		return "skipped: no-ack cannot tell which prediction to compare"
	case s.hasPitfall(pitfall.ComparePresentName):
		return fmt.Sprintf("WRONG: %s of input %d against server's %s of %d",
			s.formatPos(s.Before.Pos), s.Before.Seq, s.formatPos(s.ServerState.Pos), s.Ack)
	case offset == 0:
		return fmt.Sprintf("both have %s for %d, but differ in speed, knockback or weapon",
			s.formatPos(s.ServerState.Pos), s.Ack)
	}
	text := fmt.Sprintf("predicted %s for %d, server has %s: off by %.2f",
		s.formatPos(s.Predicted.Pos), s.Ack, s.formatPos(s.ServerState.Pos), toUnits(offset))
	if offset > s.settings.Threshold {
		text += fmt.Sprintf(" > %.2f", toUnits(s.settings.Threshold))
	}
	return text
}

func (s *correctionStepper) describeReplay() string {
	result := fmt.Sprintf("%s (was %.2f)", s.formatPos(s.After.Pos), s.coordinate(s.Before.Pos))
	switch {
	case s.snapsOnly():
		return fmt.Sprintf("skipped: %d pending inputs are undone, leaving %s", len(s.Pending), result)
	case s.hasPitfall(pitfall.NoAckName):
		return "WRONG: every input in its history, ending at " + result
	case !s.hasReplaySteps() && s.After.Pos == s.ServerState.Pos:
		return fmt.Sprintf("%d pending inputs move nothing, leaving %s", len(s.Pending), result)
	case !s.hasReplaySteps():
		return fmt.Sprintf("%d pending inputs, ending at %s", len(s.Pending), result)
	}
	n, from := max(0, s.step-replayStage), s.ServerState.Pos
	if n > 0 {
		from = s.Pending[n-1].State.Pos
	}
	step := s.Pending[n]
	if n+1 < len(s.Pending) {
		result = s.formatPos(step.State.Pos)
	}
	return fmt.Sprintf("input %d, %d of %d pending, moves %+.2f to %s",
		step.Seq, n+1, len(s.Pending), s.coordinate(step.State.Pos.Sub(from)), result)
}

// formatReplayedPositions lists where the inputs replayed so far have led, or as many of the last as fit.
func (s *correctionStepper) formatReplayedPositions(width int) string {
	var list string
	for _, step := range s.Pending[:s.step-snapStage] {
		list += fmt.Sprintf("%.2f ", s.coordinate(step.State.Pos))
	}
	for len(list) > width {
		_, list, _ = strings.Cut(strings.TrimPrefix(list, "... "), " ")
		list = "... " + list
	}
	return list
}

func (s *correctionStepper) coordinate(v game.Vec) float64 {
	if s.vertical {
		return toUnits(v.Y)
	}
	return toUnits(v.X)
}

func (s *correctionStepper) formatPos(v game.Vec) string {
	if s.vertical {
		return fmt.Sprintf("y=%.2f", s.coordinate(v))
	}
	return fmt.Sprintf("x=%.2f", s.coordinate(v))
}

func toUnits(fixed int32) float64 { return float64(fixed) / game.Unit }
