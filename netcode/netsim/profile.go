package netsim

import "time"

// A Profile describes a link. All fields but RoundTrip and ServerDelay apply to each direction.
type Profile struct {
	Name            string        // of the preset, or empty
	RoundTrip       time.Duration // half in each direction
	Jitter          time.Duration // the delay varies uniformly by ±Jitter, which can reorder packets
	Loss            float64       // percent of packets
	MeanBurstLength int           // of consecutive lost packets; under 2, losses are independent
	Duplication     float64       // percent of packets that arrive twice
	ServerDelay     time.Duration // added upstream only
	// Traces, by Direction, are measured links that packets cross before the delay. Either may be nil.
	Traces [2]*Trace `json:"-"`
}

const ms = time.Millisecond

// The presets, best first.
var (
	LAN   = Profile{Name: "lan"}
	WiFi  = Profile{Name: "wifi", RoundTrip: 20 * ms, Jitter: 10 * ms, Loss: 1, MeanBurstLength: 2}
	Far   = Profile{Name: "far", RoundTrip: 150 * ms, Jitter: 20 * ms, Loss: 5}
	Awful = Profile{Name: "awful", RoundTrip: 300 * ms, Jitter: 30 * ms, Loss: 20}

	Presets = []Profile{LAN, WiFi, Far, Awful}
)

// FindPreset returns the preset called name, or the zero Profile and false.
func FindPreset(name string) (Profile, bool) {
	for _, preset := range Presets {
		if preset.Name == name {
			return preset, true
		}
	}
	return Profile{}, false
}

// IsIdeal reports whether p adds no delay, loss or duplication.
func (p Profile) IsIdeal() bool {
	p.Name, p.MeanBurstLength = "", 0
	return p == Profile{}
}
