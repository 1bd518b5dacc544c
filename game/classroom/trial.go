package classroom

import (
	"time"

	"lagarena/game"
)

// With two halves of a minute, these make an experiment of three minutes at the most.
const (
	guessTime  = 20 * time.Second
	readyTime  = 5 * time.Second
	ratingTime = 15 * time.Second

	// answerGraceTime is how long answers can still be changed once everyone has answered.
	answerGraceTime = 2 * time.Second
	// resultTimeout is how long results are waited for, even if the lecturer skips the phase.
	resultTimeout = 4 * time.Second
	// revealTime is for reading the reveal, where there is no lecturer to move on from it.
	revealTime = 8 * time.Second
)

// A trial is one run of an experiment.
type trial struct {
	Outcome
	half     int // from 1, once the room has guessed
	halfID   revision
	arenaMap *game.Map // of both halves
}

// A schedule is an experiment that runs with no lecturer.
type schedule struct {
	experiment  *Experiment
	playerCount int
}

// ScheduleExperiment starts experiment automatically once playerCount students have joined.
func (r *Room) ScheduleExperiment(experiment *Experiment, playerCount int) {
	r.schedule = &schedule{experiment, playerCount}
	r.markChanged()
}

// ScheduledOutcome returns the scheduled experiment's outcome once its reveal has been shown, and nil until then.
func (r *Room) ScheduledOutcome() *Outcome {
	if r.phase != Revealed || r.phaseElapsed < r.readingTime(revealTime) {
		return nil
	}
	return &r.trial.Outcome
}

// readingTime returns duration, or zero for a scheduled experiment that has only bots.
func (r *Room) readingTime(duration time.Duration) time.Duration {
	if r.schedule != nil && r.roster.countConnected(isHuman) == 0 {
		return 0
	}
	return duration
}

func (r *Room) halfDuration() time.Duration { return r.config.Duration / 2 }

// updateExperiment starts a scheduled experiment, and advances a running one when its phase ends.
func (r *Room) updateExperiment() {
	scheduled := r.schedule
	if scheduled != nil && r.runCount == 0 && r.roster.countConnected(isAny) >= scheduled.playerCount {
		_ = r.StartExperiment(scheduled.experiment) // nothing is running, and somebody is here
	}
	if !r.phase.IsExperiment() {
		return
	}
	for _, entry := range r.roster.entries {
		entry.played = entry.played || r.phase == Playing && entry.client != nil
	}
	lacksResult := func(entry *rosterEntry) bool { return entry.played && entry.result == nil }
	resultsPending := r.phase == Rating && r.roster.countConnected(lacksResult) > 0
	earlyEnd := r.phaseElapsed + r.readingTime(answerGraceTime)
	if r.allAnswered() && !resultsPending && earlyEnd < r.phaseDuration {
		r.phaseDuration = earlyEnd
		r.markChanged()
	}
	if r.phaseElapsed >= r.phaseDuration && !r.paused && (!resultsPending || r.phaseElapsed >= resultTimeout) {
		r.advancePhase()
	}
}

// allAnswered ignores bots, which never answer.
func (r *Room) allAnswered() bool {
	if r.phase == Guessing && r.roster.countConnected(isHuman) == 0 {
		return r.schedule != nil // a lecturer who rehearses with bots still wants to see the question
	}
	return r.question != nil && r.countUnanswered() == 0
}

func (r *Room) countUnanswered() int {
	return r.roster.countConnected(func(e *rosterEntry) bool { return isHuman(e) && r.canAnswer(e) && e.answer == 0 })
}

func (r *Room) advancePhase() {
	switch r.phase {
	case Guessing:
		r.trial.Guesses = r.roster.tallyAnswers()
		r.roster.assignGroups()
		r.beginHalf()
	case Ready:
		r.enterPhase(Playing, r.halfDuration(), nil)
	case Playing:
		r.enterPhase(Rating, ratingTime, &RatingQuestion)
	default:
		r.finishHalf()
		if r.trial.half == 1 {
			r.beginHalf()
		} else {
			r.enterPhase(Revealed, 0, nil)
		}
	}
}

func (r *Room) beginHalf() {
	r.enterPhase(Ready, max(warmUpTime, r.readingTime(readyTime)), nil)
	r.trial.half, r.trial.halfID, r.needsNewRound = r.trial.half+1, r.revision, true
	for _, entry := range r.roster.entries {
		entry.played, entry.result = false, nil
	}
}

// finishHalf makes a row for everyone who played in it, even if they left before they could report.
func (r *Room) finishHalf() {
	t := r.trial
	var rows []Row
	for _, entry := range r.roster.entries {
		if !entry.played {
			continue
		}
		row := Row{
			Experiment: t.Name, Run: r.runCount, Half: t.half, Name: entry.name, Bot: entry.bot,
			Group: entry.group, TechniqueOn: hasTechnique(entry.group, t.half), Rating: entry.answer,
		}
		if entry.result != nil {
			row.Result = *entry.result
		}
		rows = append(rows, row)
	}
	t.Rows = append(t.Rows, rows...)
	r.config.Log.Info("half finished", "experiment", t.Name, "half", t.half, "rows", len(rows))
	if r.config.OnRows != nil {
		r.config.OnRows(rows)
	}
}
