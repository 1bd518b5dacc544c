package classroom

import (
	"encoding/json"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/protocol"
)

// Limits on a question. Texts are in columns.
const (
	MaxChoices       = 5
	MaxChoiceWidth   = 40
	MaxQuestionWidth = 140

	maxTitleWidth = 40
	maxTextWidth  = 400
)

// A Phase is what a class is doing.
type Phase uint8

// The phases. An experiment runs Guessing, twice Ready, Playing and Rating, and then Revealed.
const (
	FreePlay       Phase = iota // an ordinary game, with the lecturer's settings
	QuestionOpen                // a question is open
	QuestionClosed              // it is closed, and its answer shows
	Guessing
	Ready // the task is read while the new settings settle
	Playing
	Rating
	Revealed
)

// PausesPlay reports that the match is paused during the phase.
func (p Phase) PausesPlay() bool { return p != FreePlay && p != Playing }

// IsExperiment reports that an experiment has begun and is not yet revealed.
func (p Phase) IsExperiment() bool { return Guessing <= p && p <= Rating }

// A Group is a half of the room.
type Group uint8

// The groups.
const (
	Everyone Group = iota // or the group is hidden
	A
	B
)

func (g Group) String() string { return [...]string{"everyone", "A", "B"}[g] }

// A revision identifies a State, a question or a half. Zero means none.
type revision uint64

// A State is the server's message to one student.
type State struct {
	Revision      revision
	Phase         Phase
	Settings      *match.Settings // nil for a spectator
	Group         Group
	Blind         bool // the screen must hide the settings and whatever reveals them
	Paused        bool
	KeepConnected bool          // an experiment is running or scheduled
	TimeLeft      time.Duration // of the phase, or zero if it has no timer

	Title, Text string
	QuestionID  revision // the question that Choices answer
	Choices     []string
	HalfID      revision // the half that is being played or rated
	HasTargets  bool     // its task is to touch targets
}

// A reply is a student's message to the server.
type reply struct {
	AckedRevision revision // of the State last applied
	QuestionID    revision
	Answer        int // from 1
	HalfID        revision
	Result        Result
}

// A Result is what one student measured in one half.
type Result struct {
	Metrics         metrics.Metrics // of no players if nothing was measured
	Score           int             // targets touched, or kills
	Duration        time.Duration
	TerminalLatency time.Duration // the terminal's own round trip; zero if there is none, or it does not answer
}

func encodeMessage[M State | reply](message M) json.RawMessage {
	data, _ := json.Marshal(message)
	return data
}

// decodeState parses and sanitizes data. The server may set the netcode, but must not control this program's
// memory or terminal.
func decodeState(data protocol.Extension) (state State, ok bool) {
	if json.Unmarshal(data, &state) != nil || state.Revision == 0 || state.Phase > Revealed || state.Group > B {
		return State{}, false
	}
	state.Title = protocol.SanitizeText(state.Title, maxTitleWidth)
	state.Text = protocol.SanitizeText(state.Text, maxTextWidth)
	state.Choices = state.Choices[:min(len(state.Choices), MaxChoices)]
	for i, choice := range state.Choices {
		state.Choices[i] = protocol.SanitizeText(choice, MaxChoiceWidth)
	}
	state.TimeLeft = max(0, min(state.TimeLeft, MaxDuration))
	if state.Settings != nil {
		state.Settings.Clamp()
	}
	return state, true
}

// isPlausible reports whether every value is within the bounds for a half of halfDuration. It cannot prove that
// they are genuine.
func (r *Result) isPlausible(halfDuration time.Duration) bool {
	const minuteMillis, maxRate = 60_000, 1e7
	m, ticks := &r.Metrics, float64(game.TickAt(halfDuration+time.Minute))
	bounds := []struct{ value, high float64 }{
		{float64(m.Players), 1}, {m.RoundTrip, minuteMillis}, {m.Response, minuteMillis},
		{m.InterpolationDelay + minuteMillis, 2 * minuteMillis},
		{m.InputWait, minuteMillis}, {m.Corrections, maxRate}, {m.Replays, maxRate}, {m.Starved, 100}, {m.Stutter, 100},
		{float64(m.HitsSeen), ticks}, {float64(m.HitsConfirmed), float64(m.HitsSeen)}, {float64(r.Score), ticks},
		{m.DownBytes, maxRate}, {m.UpBytes, maxRate}, {m.Speed, game.MaxMapSize},
		{m.DownPackets, maxRate}, {m.UpPackets, maxRate},
		{float64(r.Duration), float64(halfDuration + time.Minute)},
		{float64(r.TerminalLatency), float64(time.Hour)},
	}
	for _, bound := range bounds {
		if bound.value < 0 || bound.value > bound.high {
			return false
		}
	}
	return true
}
