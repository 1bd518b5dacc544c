package classroom

import (
	"fmt"
	"time"

	"lagarena/game/match"
)

// A Room's outputs: a State for each student, and a Display for the projector. In a blind trial neither
// contains anyone's group.

// isInHalf reports that an experiment has set the groups' settings.
func (r *Room) isInHalf() bool { return Ready <= r.phase && r.phase <= Rating }

// buildSharedState returns the part of State that is the same for every client.
func (r *Room) buildSharedState() State {
	state := State{
		Revision: r.revision, Phase: r.phase, Blind: r.blind || r.isInHalf(), Paused: r.paused,
		KeepConnected: r.phase.IsExperiment() || r.schedule != nil && r.runCount == 0,
		TimeLeft:      max(0, r.phaseDuration-r.phaseElapsed), Title: r.phaseTitle(),
	}
	switch {
	case r.phase == QuestionClosed && r.question.CorrectChoice > 0:
		state.Text = fmt.Sprintf("The answer: %s. %s",
			r.question.Choices[r.question.CorrectChoice-1], r.question.Explanation)
	case r.question != nil:
		state.Text = r.question.Text
	case r.phase == Revealed:
		state.Text = r.trial.Guess.Explanation
	case r.isInHalf():
		state.Text = r.trial.Task
	}
	return state
}

func (r *Room) phaseTitle() string {
	half := "First half"
	if r.trial != nil && r.trial.half == 2 {
		half = "Second half"
	}
	return [...]string{
		FreePlay: "Free play", QuestionOpen: "Question", QuestionClosed: "Question closed", Guessing: "Guess",
		Ready: half + ": get ready", Playing: half, Rating: half + ": rate it", Revealed: "The reveal",
	}[r.phase]
}

// buildState returns the State for a student, or for a spectator if entry is nil.
func (r *Room) buildState(entry *rosterEntry) State {
	state := r.buildSharedState()
	if entry == nil {
		return state
	}
	state.Settings = new(r.settings[entry.group])
	if r.isInHalf() {
		*state.Settings = r.config.ExperimentSettings
		state.HalfID = r.trial.halfID
		state.HasTargets = r.trial.rules.WeaponsDisabled
		r.trial.setTechnique(state.Settings, hasTechnique(entry.group, r.trial.half))
	}
	state.Group = r.visibleGroup(entry)
	switch {
	case r.canAnswer(entry):
		state.QuestionID, state.Choices = r.questionID, r.question.Choices
	case r.phase == Rating:
		state.Text = "The others are rating a half that you missed."
	case r.phase == Revealed:
		state.Text = r.trial.describeStudent(entry.name, entry.group)
	}
	return state
}

// visibleGroup is entry's group, or Everyone if groups are hidden or have equal settings.
func (r *Room) visibleGroup(entry *rosterEntry) Group {
	if r.phase == Revealed || r.hasGroupSettings() && !r.blind && !r.phase.IsExperiment() {
		return entry.group
	}
	return Everyone
}

// A Display is all that the projector may show.
type Display struct {
	State         // as sent to a spectator
	Students      []StudentInfo
	GroupSettings *[B + 1]match.Settings // of A and B; nil while they are hidden

	Experiment      *Experiment // nil outside one
	Question        *Question   // nil unless the phase has one
	Tally           Tally
	UnansweredCount int      // connected humans who have not answered
	Outcome         *Outcome // nil until the reveal

	AckCount   int           // students who have acknowledged the newest State
	AckLatency time.Duration // how long that took, once all have
}

// A StudentInfo describes a connected student.
type StudentInfo struct {
	Name  string
	Bot   bool
	Group Group
}

// Display returns the current state of the room. It shares no mutable data with r.
func (r *Room) Display() Display {
	display := Display{
		State: r.buildSharedState(), Question: r.question, Tally: r.roster.tallyAnswers(),
		AckCount: r.roster.countConnected(r.hasAcked), AckLatency: r.ackLatency,
		UnansweredCount: r.countUnanswered(),
	}
	for _, entry := range r.roster.entries {
		if entry.client != nil {
			display.Students = append(display.Students, StudentInfo{entry.name, entry.bot, r.visibleGroup(entry)})
		}
	}
	if !display.Blind {
		display.GroupSettings = new(r.settings)
	}
	if r.trial != nil {
		display.Experiment = r.trial.Experiment
	}
	if r.phase == Revealed {
		display.Outcome = &r.trial.Outcome
	}
	return display
}
