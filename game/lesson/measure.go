package lesson

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/game/metrics"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// A Metric names a quantity that is measured on client A.
type Metric string

type metricFormat struct {
	label, unit string
	decimals    int
}

var metricFormats = map[Metric]metricFormat{
	"rtt":                 {"round-trip time", " ms", 0},
	"response":            {"from a key to your screen", " ms", 0},
	"corrections":         {"corrections a minute", "", 0},
	"replays":             {"replays a minute", "", 0},
	"rubber_bands":        {"rubber-bands a minute", "", 0},
	"knockbacks":          {"knockbacks a minute", "", 0},
	"pending":             {"inputs pending", "", 0},
	"prediction_error":    {"mean prediction error, in units", "", 2},
	"loss":                {"input packets lost", "%", 0},
	"upload":              {"bytes sent a second", "", 0},
	"interpolation_delay": {"interpolation delay", " ms", 0},
	"starved":             {"frames starved", "%", 1},
	"stutter":             {"frames where B stutters", "%", 1},
	"remote_age":          {"age of the B that you see", " ms", 0},
	"remote_error":        {"units from B at the render time", "", 2},
	"present_error":       {"units from B on the server now", "", 2},
	"max_present_error":   {"the most units from B on the server", "", 2},
	"packet_rate":         {"your packets a second, both ways", "", 0},
	"hits_seen":           {"hits on your screen", "", 0},
	"hits_confirmed":      {"hits confirmed by the server", "", 0},
	"rewind":              {"the server rewound B by", " ms", 0},
	"speed":               {"A's units a second", "", 1},
	"remote_speed":        {"B's units a second", "", 1},
	"uplink_latency":      {"an input reaches the server after", " ms", 0},
	"apply_latency":       {"the server applies it after", " ms", 0},
	"ack_latency":         {"its ack arrives after", " ms", 0},
}

// Label returns the description of m, or "" if m is unknown.
func (m Metric) Label() string { return metricFormats[m].label }

// Results are the measured values of one run.
type Results map[Metric]float64

// Format returns the value of m, rounded and with its unit.
func (r Results) Format(m Metric) string {
	if math.IsNaN(r[m]) {
		return "-"
	}
	return strconv.FormatFloat(r[m], 'f', metricFormats[m].decimals, 64) + metricFormats[m].unit
}

// LiveResults returns the metrics that are available in every frame of a running lab.
func LiveResults(f *lab.Frame) Results {
	a := &f.Clients[lab.A].Metrics
	return Results{
		"rtt": a.RoundTrip, "response": a.Response, "upload": a.UpBytes,
		"corrections": a.Corrections, "replays": a.Replays,
		"pending":             float64(len(f.Clients[lab.A].View.Local.Pending)),
		"interpolation_delay": a.InterpolationDelay, "starved": a.Starved, "stutter": a.Stutter,
		"hits_seen": float64(a.HitsSeen), "hits_confirmed": float64(a.HitsConfirmed),
		"speed": a.Speed, "remote_speed": f.Clients[lab.B].Metrics.Speed,
		"present_error": measurePresentError(f),
		"packet_rate":   float64(f.Clients[lab.A].View.Rates.Input + f.Clients[lab.A].View.Rates.Snapshot),
	}
}

// measurePresentError returns the distance from B as A renders it to B on the server.
func measurePresentError(f *lab.Frame) float64 {
	rendered := f.Clients[lab.A].View.Players
	if len(rendered) <= int(lab.B) {
		return math.NaN()
	}
	return lengthInUnits(rendered[lab.B].Pos.Sub(f.World.PlayerSnapshot(game.Slot(lab.B)).Pos))
}

// RunTrial runs a lab on its script for duration.
func RunTrial(setup lab.Setup, duration time.Duration) Results {
	l := lab.New(setup)
	o := observer{
		history:     game.NewHistory[game.World](),
		packets:     map[packetKey]lab.Packet{},
		renderedPos: map[netcode.Seq]game.Vec{},
	}
	for range duration / game.TickInterval {
		l.Advance()
		o.observeFrame(l.Frame())
	}
	return o.results(l.Frame(), duration.Minutes())
}

// An observer collects the metrics that need the state of both the server and the client.
type observer struct {
	history     *netcode.History[game.World]
	packets     map[packetKey]lab.Packet
	renderedPos map[netcode.Seq]game.Vec // A's rendered position after each input

	pending, predictionError, remoteAge, remoteError, rewind mean
	presentError                                             mean
	maxPresentError, knockbackCount, rubberBandCount         float64
}

// A packetKey identifies an input packet by its newest input, or a snapshot by its ack and tick.
type packetKey struct {
	inputSeq netcode.Seq
	tick     game.Tick
}

type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }
func (m *mean) value() float64    { return m.sum / m.count }

func lengthInUnits(v game.Vec) float64 { return float64(v.Length()) / game.Unit }

func (o *observer) observeFrame(f *lab.Frame) {
	a := &f.Clients[lab.A]
	o.history.Record(f.Tick).CopyFrom(&f.World)
	for _, p := range a.Packets {
		o.packets[packetKey{p.InputSeq, p.Tick}] = p
	}
	o.pending.add(float64(len(a.View.Local.Pending)))
	o.renderedPos[a.View.Local.Seq] = a.View.Local.Pos
	if rendered, ok := o.renderedPos[a.AppliedSeq]; ok {
		o.predictionError.add(lengthInUnits(rendered.Sub(f.World.PlayerSnapshot(game.Slot(lab.A)).Pos)))
	}
	o.remoteAge.add(metrics.Millis(game.TimeOf(f.Tick) - a.View.RenderTime))
	getB := func(world *game.World) game.PlayerSnapshot { return world.PlayerSnapshot(game.Slot(lab.B)) }
	authoritative, ok := netcode.SampleHistory(o.history, a.View.RenderTime, getB)
	if ok && len(a.View.Players) > int(lab.B) {
		o.remoteError.add(lengthInUnits(a.View.Players[lab.B].Pos.Sub(authoritative.Pos)))
	}
	o.presentError.add(measurePresentError(f))
	o.maxPresentError = max(o.maxPresentError, measurePresentError(f))
	if c := a.Correction; c != nil && c.FrameTick == f.Tick && c.After.Seq < c.Before.Seq {
		o.rubberBandCount++
	}
	switch e := f.LastEvent; {
	case e.Tick != f.Tick:
	case e.Kind == lab.KnockbackApplied:
		o.knockbackCount++
	case e.Kind == lab.ShotFired:
		o.rewind.add(metrics.Millis(e.Lag.Rewind))
	}
}

func (o *observer) results(f *lab.Frame, minutes float64) Results {
	var loss, uplinkLatency, applyLatency, ackLatency mean
	// A fixed order makes the floating-point sums reproducible.
	for _, key := range slices.SortedFunc(maps.Keys(o.packets), packetKey.compare) {
		p := o.packets[key]
		input, inputTraced := o.packets[packetKey{inputSeq: p.InputSeq}]
		switch {
		case p.Direction == netsim.Up && p.Lost:
			loss.add(100)
		case p.Direction == netsim.Up:
			loss.add(0)
			uplinkLatency.add(metrics.Millis(p.ArrivalTime - p.SendTime))
		case inputTraced && !p.Lost:
			applyLatency.add(metrics.Millis(p.SendTime - input.SendTime))
			ackLatency.add(metrics.Millis(p.ArrivalTime - input.SendTime))
		}
	}
	results := LiveResults(f)
	maps.Copy(results, Results{
		"rubber_bands": o.rubberBandCount / minutes, "knockbacks": o.knockbackCount / minutes,
		"pending": o.pending.value(), "prediction_error": o.predictionError.value(),
		"remote_age": o.remoteAge.value(), "remote_error": o.remoteError.value(), "rewind": o.rewind.value(),
		"present_error": o.presentError.value(), "max_present_error": o.maxPresentError,
		"loss": loss.value(), "uplink_latency": uplinkLatency.value(),
		"apply_latency": applyLatency.value(), "ack_latency": ackLatency.value(),
	})
	return results
}

func (n packetKey) compare(m packetKey) int {
	return cmp.Or(cmp.Compare(n.inputSeq, m.inputSeq), cmp.Compare(n.tick, m.tick))
}
