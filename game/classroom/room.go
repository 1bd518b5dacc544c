package classroom

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode/netsim"
)

// Limits on how long an experiment is played, both halves together.
const (
	MinDuration = 2 * time.Second
	MaxDuration = time.Hour
)

// A Config sets up a Room.
type Config struct {
	Settings           match.Settings    // everyone's, until the lecturer changes them
	ExperimentSettings match.Settings    // what experiments start from; zero for the defaults on the far link
	Duration           time.Duration     // of an experiment's two halves together
	Rounds             match.RoundConfig // as configured on the server
	Seed               uint64
	Log                *slog.Logger
	// OnRows, if set, is given the rows of each half as it is finished.
	OnRows func([]Row)
	// OnAnswer, if set, is given each answer to a poll or guess when its question closes.
	OnAnswer func(Answer)
}

// A Room is the server's side of a class. The lecturer's commands take effect at the next Step.
type Room struct {
	config Config
	roster roster
	now    time.Duration

	settings                    [B + 1]match.Settings // of A and B
	blind, paused               bool
	phase                       Phase
	phaseElapsed, phaseDuration time.Duration // phaseDuration is zero if the phase has no timer
	question                    *Question     // nil unless the phase has one
	questionID                  revision
	trial                       *trial
	runCount, questionCount     int
	schedule                    *schedule
	needsNewRound               bool // the phase needs a new round

	revision      revision // of the newest State
	sentRevisions map[*match.ClientConn]revision
	changeTime    time.Duration
	ackLatency    time.Duration // until all acknowledged the newest State; else zero
}

// NewRoom opens a class with nobody in it.
func NewRoom(config Config) *Room {
	config.ExperimentSettings = cmp.Or(config.ExperimentSettings, match.DefaultSettings(netsim.Far))
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	random := rand.New(rand.NewPCG(config.Seed, 3))
	// The first revision is random, so that replies meant for a previous class match nothing.
	r := &Room{config: config, roster: roster{random: random}, revision: 1 + revision(random.Uint32())}
	r.settings[A], r.settings[B] = config.Settings, config.Settings
	return r
}

// Step is the server's OnTick hook.
func (r *Room) Step(server *match.Server, now time.Duration) {
	if !r.paused { // the cap keeps a suspended server from skipping phases
		r.phaseElapsed += min(now-r.now, game.TimeOf(game.TickRate.MaxCatchUpTicks()))
	}
	r.now = now
	r.roster.syncClients(server.Clients(), now)
	r.updateExperiment()
	if r.needsNewRound {
		server.StartRound(r.selectRound(server.PlayerCount()))
		r.needsNewRound = false
	}
	server.Arena().SetPaused(r.paused || r.phase.PausesPlay())
	r.broadcastState(server)
}

func (r *Room) selectRound(playerCount int) (*game.Map, game.Rules) {
	arenaMap := r.config.Rounds.NextMap(nil, playerCount)
	switch {
	case r.trial == nil:
		return arenaMap, r.config.Rounds.NewRules(playerCount)
	case r.trial.rules.WeaponsDisabled:
		return targetMap(), r.trial.rules
	}
	if r.trial.half <= 1 { // the second half reuses the map, whatever the player count is by then
		r.trial.arenaMap = arenaMap.WithoutPickups()
	}
	return r.trial.arenaMap, r.trial.rules
}

// markChanged makes the next Step send every client a new State.
func (r *Room) markChanged() { r.revision, r.changeTime, r.ackLatency = r.revision+1, r.now, 0 }

// enterPhase starts phase and clears the answers. question may be nil.
func (r *Room) enterPhase(phase Phase, duration time.Duration, question *Question) {
	r.reportAnswers()
	r.phase, r.phaseElapsed, r.phaseDuration, r.question = phase, 0, duration, question
	r.markChanged()
	r.questionID = r.revision
	for _, entry := range r.roster.entries {
		entry.answer = 0
	}
}

func (r *Room) broadcastState(server *match.Server) {
	sent := make(map[*match.ClientConn]revision, len(r.sentRevisions))
	for _, client := range server.Clients() {
		if entry := r.roster.findByClient(client); entry != nil || client.Spectator {
			sent[client] = r.revision
			if r.sentRevisions[client] != r.revision {
				server.SendEvent(client, protocol.Event{Extension: encodeMessage(r.buildState(entry))})
			}
		}
	}
	r.sentRevisions = sent
	ackCount := r.roster.countConnected(r.hasAcked)
	allAcked := ackCount > 0 && ackCount == r.roster.countConnected(isAny)
	if allAcked && r.ackLatency == 0 && r.changeTime > 0 {
		r.ackLatency = r.now - r.changeTime
		r.config.Log.Info("in force", "step", r.phaseTitle(), "students", ackCount,
			"confirmed_after", r.ackLatency.Round(time.Millisecond))
	}
}

func (r *Room) hasAcked(entry *rosterEntry) bool { return entry.ackedRevision == r.revision }

// HandleExtension is the server's OnExtension hook. It is the Room's only input from the network.
func (r *Room) HandleExtension(client *match.ClientConn, data protocol.Extension) {
	var message reply
	entry := r.roster.findByClient(client)
	if entry == nil || json.Unmarshal(data, &message) != nil {
		return
	}
	entry.ackedRevision = message.AckedRevision
	if r.canAnswer(entry) && message.QuestionID == r.questionID &&
		message.Answer >= 1 && message.Answer <= len(r.question.Choices) {
		entry.answer = message.Answer
	}
	if r.phase == Rating && message.HalfID == r.trial.halfID && entry.played && entry.result == nil {
		entry.result = new(Result)
		if message.Result.isPlausible(r.halfDuration()) {
			*entry.result = message.Result
		} else {
			r.config.Log.Warn("left out impossible figures", "name", entry.name)
		}
	}
}

// canAnswer reports whether a question is open to entry.
func (r *Room) canAnswer(entry *rosterEntry) bool {
	return r.phase == QuestionOpen || r.phase == Guessing || r.phase == Rating && entry.played
}
