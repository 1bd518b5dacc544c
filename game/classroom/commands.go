package classroom

import (
	"errors"

	"lagarena/game/match"
)

// The lecturer's commands. They are method calls, and no message leads to any of them.

// The errors of refused commands.
var (
	ErrBusy       = errors.New("an experiment is running; let it finish, or press Esc to stop it")
	ErrBlind      = errors.New("the settings are hidden in a blind trial; press b to reveal them")
	ErrNoStudents = errors.New("an experiment needs students; wait until someone has joined")
)

// CheckIdle returns ErrBusy while an experiment is running.
func (r *Room) CheckIdle() error {
	if r.phase.IsExperiment() {
		return ErrBusy
	}
	return nil
}

// prepareCommand leaves a revealed experiment, and returns ErrBusy during a running one.
func (r *Room) prepareCommand() error {
	if r.phase == Revealed {
		r.ReturnToFreePlay()
	}
	return r.CheckIdle()
}

// SetSettings changes the link and netcode settings of group, which may be Everyone.
func (r *Room) SetSettings(group Group, settings match.Settings) error {
	if err := r.prepareCommand(); err != nil {
		return err
	}
	if r.blind {
		return ErrBlind
	}
	if !r.hasGroupSettings() && group != Everyone {
		r.roster.assignGroups() // joins and leaves may have unbalanced the groups
	}
	for _, candidate := range []Group{A, B} {
		if group == candidate || group == Everyone {
			r.settings[candidate] = settings
		}
	}
	r.markChanged()
	return nil
}

func (r *Room) hasGroupSettings() bool { return r.settings[A] != r.settings[B] }

// SetBlind hides the current settings and assigns new groups, or reveals them.
func (r *Room) SetBlind(blind bool) error {
	if err := r.prepareCommand(); err != nil {
		return err
	}
	r.blind = blind
	if blind {
		r.roster.assignGroups()
	}
	r.markChanged()
	return nil
}

// SetPaused pauses or resumes play and the phase's timer.
func (r *Room) SetPaused(paused bool) {
	r.paused = paused
	r.markChanged()
}

// AskQuestion pauses play and opens question.
func (r *Room) AskQuestion(question Question) error {
	if err := r.prepareCommand(); err != nil {
		return err
	}
	r.enterPhase(QuestionOpen, 0, &question)
	return nil
}

// StartExperiment enters the first phase of experiment.
func (r *Room) StartExperiment(experiment *Experiment) error {
	if err := r.prepareCommand(); err != nil {
		return err
	}
	if r.roster.countConnected(isAny) == 0 {
		return ErrNoStudents
	}
	r.runCount++
	r.trial, r.blind, r.paused = &trial{Experiment: experiment}, false, false
	r.enterPhase(Guessing, guessTime, &experiment.Guess)
	return nil
}

// SkipPhase ends the current phase without waiting for its timer.
func (r *Room) SkipPhase() {
	switch r.phase {
	case FreePlay:
	case QuestionOpen:
		r.reportAnswers()
		r.phase = QuestionClosed
		r.markChanged()
	case QuestionClosed, Revealed:
		r.ReturnToFreePlay()
	default:
		r.phaseDuration = r.phaseElapsed
		r.SetPaused(false)
	}
}

// ReturnToFreePlay ends any question or experiment. A half that was played to its end is kept.
func (r *Room) ReturnToFreePlay() {
	if r.phase == Rating {
		r.finishHalf()
	}
	r.needsNewRound = r.needsNewRound || r.trial != nil
	r.enterPhase(FreePlay, 0, nil)
	r.trial = nil
}
