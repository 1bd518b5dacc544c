package classroom

import (
	"bytes"
	"encoding/json"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/protocol"
)

const (
	// warmUpTime is how long after a change of settings measurement starts.
	warmUpTime = metrics.WarmUp
	// minOutage is the gap between frames or snapshots that counts as a suspend or a lost link, and is not measured.
	minOutage = time.Second
	// stateTimeout is how long a new connection may go without a State before the server is taken to hold no class.
	stateTimeout = 5 * time.Second
)

// A Student is one client's side of a class, for a human or a bot. It does nothing until a State arrives, and
// persists across reconnects. The zero value is ready to use.
type Student struct {
	view         StudentView
	ownSettings  match.Settings // from before the class
	client       *match.Client
	pendingState protocol.Extension // the latest from the server, until Step applies it
	hasState     bool               // on this connection
	stateTime    time.Duration
	timeLeft     time.Duration // of the phase, at stateTime
	lastReply    json.RawMessage

	lastStepTime    time.Duration
	warmUpEnd       time.Duration
	half            halfRecorder
	terminalLatency time.Duration // the latest measurement
}

// A StudentView is what a student's screen may show of a class. It is zero outside one.
type StudentView struct {
	State
	Answer int      // to the open question, from 1
	Target game.Vec // zero if there is none
	Score  int
}

// InClass reports that the server is holding a class.
func (v *StudentView) InClass() bool { return v.Revision != 0 }

// Locked reports that the player's settings are the lecturer's to change.
func (v *StudentView) Locked() bool { return v.Settings != nil }

// View is the class as of the last frame.
func (s *Student) View() StudentView { return s.view }

// NeedsConnection reports that an experiment is running or scheduled, so a bot must not leave yet.
func (s *Student) NeedsConnection() bool { return s.view.KeepConnected }

// SetAnswer selects choice, counted from 1, and reports whether the open question has it.
func (s *Student) SetAnswer(choice int) bool {
	exists := choice >= 1 && choice <= len(s.view.Choices)
	if exists {
		s.view.Answer = choice
	}
	return exists
}

// RecordTerminalLatency records one round trip between the program and its terminal.
func (s *Student) RecordTerminalLatency(latency time.Duration) {
	s.terminalLatency = latency
	if s.view.Phase == Playing {
		s.half.terminalLatency.Add(latency)
	}
}

// Attach subscribes to a new client's extension events, before its first step.
func (s *Student) Attach(client *match.Client) {
	s.pendingState, s.hasState = nil, false
	client.OnExtension = func(extension protocol.Extension) { s.pendingState = extension }
}

// Step is called after each of client's frames. After a reconnect, client is a new one.
func (s *Student) Step(client *match.Client, now time.Duration) {
	view := client.View()
	if client != s.client || view.Map == nil {
		s.client, s.lastReply = client, nil
		s.stateTime, s.timeLeft = now, s.view.TimeLeft
		s.warmUpEnd = now + warmUpTime
		s.half.endInterval()
	}
	if s.pendingState != nil {
		s.applyPendingState(view, now)
	}
	if !s.view.InClass() {
		return
	}
	if !s.hasState && now-s.stateTime > stateTimeout {
		client.Configure(s.ownSettings, now)
		*s = Student{terminalLatency: s.terminalLatency}
		return
	}
	if required := s.view.Settings; required != nil && *required != view.Settings {
		client.Configure(*required, now)
		s.warmUpEnd = now + warmUpTime
	}
	if !s.view.Paused {
		s.view.TimeLeft = max(0, s.timeLeft-(now-s.stateTime))
	}
	s.recordFrame(view, now)
	s.sendReply(now)
}

func (s *Student) applyPendingState(view *match.View, now time.Duration) {
	state, ok := decodeState(s.pendingState)
	s.pendingState, s.hasState = nil, true
	if !ok {
		return
	}
	if !s.view.InClass() {
		s.ownSettings = view.Settings
	}
	if state.QuestionID != s.view.QuestionID {
		s.view.Answer = 0
	}
	if state.HalfID != s.view.HalfID {
		s.half = halfRecorder{}
	}
	s.view.State, s.stateTime, s.timeLeft = state, now, state.TimeLeft
}

// recordFrame updates the task's score, and measures while the match runs on a warmed-up link.
func (s *Student) recordFrame(view *match.View, now time.Duration) {
	playing := s.view.Phase == Playing && view.Map != nil && !view.Spectating && view.RoundState.Phase == game.Playing
	if max(now-s.lastStepTime, view.SnapshotAge) >= minOutage {
		s.warmUpEnd = now + warmUpTime
	}
	s.lastStepTime = now
	if playing && now >= s.warmUpEnd {
		s.half.observe(view)
	} else {
		s.half.endInterval()
	}
	switch {
	case playing && s.view.HasTargets:
		s.half.updateTarget(view, s.view.HalfID)
	case playing && int(view.LocalSlot) < len(view.Details):
		s.half.score = max(s.half.score, int(view.Details[view.LocalSlot].Kills))
	}
	s.view.Target, s.view.Score = s.half.target, s.half.score
}

func (s *Student) sendReply(now time.Duration) {
	message := reply{AckedRevision: s.view.Revision, QuestionID: s.view.QuestionID, Answer: s.view.Answer}
	if s.view.Phase == Rating {
		message.HalfID, message.Result = s.view.HalfID, s.half.result(s.terminalLatency)
	}
	if encoded := encodeMessage(message); !bytes.Equal(encoded, s.lastReply) {
		s.client.SendEvent(protocol.Event{Extension: encoded}, now)
		s.lastReply = encoded
	}
}
