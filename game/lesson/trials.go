package lesson

import (
	"sync"
	"time"

	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// seed is shared by all trials, so that two of them differ only in their settings.
const seed = 1

// A Trial is a lab configuration that a lesson lets the student play, and then measures.
type Trial struct {
	Label   string
	Setup   lab.Setup
	Results func() Results
}

// A setupOption changes one default of a lab.Setup.
type setupOption func(*lab.Setup)

func newTrial(label string, script lab.Script, profile netsim.Profile, options ...setupOption) *Trial {
	// Lessons use the reference techniques, even in a build with the exercise tag.
	s := lab.Setup{
		Script:     script,
		Settings:   match.DefaultSettings(profile),
		Techniques: match.ReferenceTechniques(),
		Seed:       seed,
	}
	for _, option := range options {
		option(&s)
	}
	return &Trial{label, s, sync.OnceValue(func() Results { return RunTrial(s, time.Minute) })}
}

func noPrediction(s *lab.Setup)      { s.Settings.NoPrediction = true }
func noReconciliation(s *lab.Setup)  { s.Settings.NoReconciliation = true }
func noInterpolation(s *lab.Setup)   { s.Settings.NoInterpolation = true }
func noRedundancy(s *lab.Setup)      { s.Settings.NoRedundancy = true }
func noSmoothing(s *lab.Setup)       { s.Settings.NoSmoothing = true }
func noLagCompensation(s *lab.Setup) { s.Settings.NoRewind = true }
func fastClock(s *lab.Setup)         { s.ClockSkew = lab.CheatClockSkew }

func withSnapshotRate(rate int) setupOption {
	return func(s *lab.Setup) { s.Settings.SnapshotRate = rate }
}

func withInterpolationDelay(ms time.Duration) setupOption {
	return func(s *lab.Setup) { s.Settings.InterpolationDelay = ms * time.Millisecond }
}

func withPitfall(name pitfall.Name) setupOption {
	return func(s *lab.Setup) { s.Settings.Pitfall = name }
}

// extrapolateToPresent makes the render time the server's present, which is past every snapshot.
func extrapolateToPresent(s *lab.Setup) {
	s.Settings.Extrapolate = true
	s.Settings.InterpolationDelay = 0
	s.Settings.Pitfall = pitfall.SenderClockName
}

// withSharedChannel puts both clients on a channel of 200 packets a second. sendRate may be netcode.AutoRate.
func withSharedChannel(sendRate int) setupOption {
	return func(s *lab.Setup) {
		s.Airtime, s.AutoRates = time.Second/200, true
		s.Settings.InputRate, s.Settings.SnapshotRate = sendRate, sendRate
	}
}

// longLatency is netsim.Awful without jitter and loss.
var longLatency = netsim.Profile{RoundTrip: netsim.Awful.RoundTrip}

// constantLatency is netsim.Far without jitter and loss, so that every packet has the same timeline.
var constantLatency = netsim.Profile{RoundTrip: netsim.Far.RoundTrip}

// trials are the configurations that a lesson can reference.
var trials = map[TrialName]*Trial{
	"high_latency": newTrial("remote server", lab.Laps, constantLatency, noPrediction),
	"no_latency":   newTrial("local server", lab.Laps, netsim.LAN, noPrediction),

	"waiting":    newTrial("no prediction", lab.Laps, netsim.Far, noPrediction),
	"predicting": newTrial("prediction", lab.Laps, netsim.Far),

	"snap_only":       newTrial("snap only", lab.Knockbacks, netsim.Far, noReconciliation, noSmoothing),
	"reconciled":      newTrial("snap and replay", lab.Knockbacks, netsim.Far),
	"compare_present": newTrial("compare-present", lab.Knockbacks, netsim.Far, withPitfall(pitfall.ComparePresentName)),
	"no_ack":          newTrial("no-ack", lab.Knockbacks, netsim.Far, withPitfall(pitfall.NoAckName)),

	"send_once": newTrial("send once", lab.Laps, netsim.Awful, noRedundancy),
	"redundant": newTrial("input redundancy", lab.Laps, netsim.Awful),
	"reliable":  newTrial("reliable", lab.Laps, netsim.Awful, withPitfall(pitfall.ReliableName)),

	// At more than ten snapshots a second, a jump is too small for a terminal's cells to show.
	"newest_only": newTrial("newest snapshot", lab.Laps, netsim.Far, withSnapshotRate(10), noInterpolation),
	"interpolated": newTrial("interpolation", lab.Laps, netsim.Far, withSnapshotRate(10),
		withInterpolationDelay(250)),
	"tick_stamps": newTrial("server tick", lab.Laps, netsim.Far, withSnapshotRate(20)),
	"arrival_stamps": newTrial("arrival-stamps", lab.Laps, netsim.Far, withSnapshotRate(20),
		withPitfall(pitfall.ArrivalStampsName)),

	"short_delay":   newTrial("17 ms", lab.Laps, netsim.Awful, withInterpolationDelay(17)),
	"default_delay": newTrial("100 ms", lab.Laps, netsim.Awful),
	"long_delay":    newTrial("500 ms", lab.Laps, netsim.Awful, withInterpolationDelay(500)),
	"sender_clock":  newTrial("sender-clock", lab.Laps, netsim.Awful, withPitfall(pitfall.SenderClockName)),

	"uncompensated": newTrial("uncompensated", lab.Duel, netsim.Far, noLagCompensation),
	"compensated":   newTrial("lag compensation", lab.Duel, netsim.Far),

	"trust_client": newTrial("trust-client", lab.Race, netsim.Far, fastClock, withPitfall(pitfall.TrustClientName)),
	"rate_limited": newTrial("one input a tick", lab.Race, netsim.Far, fastClock),

	"past_laps":      newTrial("interpolation", lab.Laps, longLatency),
	"present_laps":   newTrial("extrapolation", lab.Laps, longLatency, extrapolateToPresent),
	"past_dodges":    newTrial("interpolation", lab.Dodges, longLatency),
	"present_dodges": newTrial("extrapolation", lab.Dodges, longLatency, extrapolateToPresent),

	"congested": newTrial("60 a second", lab.Laps, netsim.LAN, withSharedChannel(60)),
	"halved":    newTrial("30 a second", lab.Laps, netsim.LAN, withSharedChannel(30)),
	"adaptive":  newTrial("adaptive", lab.Laps, netsim.LAN, withSharedChannel(netcode.AutoRate)),
}
