package match

import (
	"time"

	"lagarena/game"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// A SettingSpec describes one field of Settings. The flags, the settings panels, Describe and Clamp derive from it.
type SettingSpec struct {
	Label       string // in a panel
	Key         rune   // increases the setting in a panel, or is 0
	Flag        string // without the dashes
	Placeholder string // for the flag's value, or empty for a boolean flag
	Help        string
	IsLink      bool // the setting belongs to the simulated link, not to the netcode
	value       settingValue
}

const ms = time.Millisecond

// SettingSpecs lists every setting, in panel order.
var SettingSpecs = []SettingSpec{
	{
		Label: "prediction", Key: '1', Flag: "no-prediction", Help: "Wait for the server before moving.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoPrediction }, inverted: true},
	}, {
		Label: "reconciliation", Key: '2', Flag: "no-reconciliation",
		Help:  "Snap to the server's state without replaying.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoReconciliation }, inverted: true},
	}, {
		Label: "interpolation", Key: '3', Flag: "no-interpolation", Help: "Draw others at their newest snapshot.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoInterpolation }, inverted: true},
	}, {
		Label: "redundancy", Key: '4', Flag: "no-redundancy", Help: "Send each input only once.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoRedundancy }, inverted: true},
	}, {
		Label: "smoothing", Key: '5', Flag: "no-smoothing", Help: "Show a correction as a jump.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoSmoothing }, inverted: true},
	}, {
		Label: "rewind", Key: '6', Flag: "no-rewind", Help: "Turn off lag compensation for your shots.",
		value: toggle{field: func(s *Settings) *bool { return &s.NoRewind }, inverted: true},
	}, {
		Label: "extrapolate", Key: '7', Flag: "extrapolate",
		Help:  "Keep others moving when the snapshot buffer starves.",
		value: toggle{field: func(s *Settings) *bool { return &s.Extrapolate }},
	}, {
		Label: "link", Key: '8', IsLink: true,
		Flag: "link", Placeholder: "NAME", Help: "Simulate a link: " + presetChoice.listNames() + ".",
		value: presetChoice,
	}, {
		Label: "round trip", IsLink: true, Flag: "rtt", Placeholder: "150ms", Help: "Round-trip time to add.",
		value: number[time.Duration]{
			field: func(s *Settings) *time.Duration { return &s.Link.RoundTrip }, unit: milliseconds,
			high:  2 * time.Second,
			steps: []time.Duration{0, 20 * ms, 50 * ms, 100 * ms, 150 * ms, 200 * ms, 300 * ms, 500 * ms, 1000 * ms},
		},
	}, {
		Label: "jitter", IsLink: true, Flag: "jitter", Placeholder: "20ms", Help: "Most that each way's delay varies.",
		value: number[time.Duration]{
			field: func(s *Settings) *time.Duration { return &s.Link.Jitter }, unit: milliseconds, high: time.Second,
			steps: []time.Duration{0, 5 * ms, 10 * ms, 20 * ms, 30 * ms, 50 * ms, 100 * ms},
		},
	}, {
		Label: "loss", IsLink: true, Flag: "loss", Placeholder: "PERCENT", Help: "Packets lost each way.",
		value: number[float64]{
			field: func(s *Settings) *float64 { return &s.Link.Loss }, unit: percent, high: 100,
			steps: []float64{0, 1, 2, 5, 10, 20, 35, 50},
		},
	}, {
		Label: "server delay", IsLink: true, Flag: "server-delay", Placeholder: "200ms",
		Help: "Delay added to inputs only.",
		value: number[time.Duration]{
			field: func(s *Settings) *time.Duration { return &s.Link.ServerDelay }, unit: milliseconds,
			high:  2 * time.Second,
			steps: []time.Duration{0, 50 * ms, 100 * ms, 200 * ms, 500 * ms},
		},
	}, {
		Label: "buffer", Flag: "buffer", Placeholder: "100ms",
		Help: "Interpolation delay: how far in the past others are drawn. auto is the shortest that the link allows.",
		value: autoNumber[time.Duration]{auto: netcode.AutoDelay, number: number[time.Duration]{
			field: func(s *Settings) *time.Duration { return &s.InterpolationDelay }, unit: milliseconds,
			high:  maxInterpolationDelay,
			steps: []time.Duration{0, 17 * ms, 33 * ms, 50 * ms, 100 * ms, 150 * ms, 250 * ms, 500 * ms},
		}},
	}, {
		Label: "threshold", Flag: "threshold", Placeholder: "0.05",
		Help: "Position error, in units, that is tolerated while moving.",
		value: number[int32]{
			field: func(s *Settings) *int32 { return &s.Threshold }, unit: mapUnits, high: 10 * game.Unit,
			steps: []int32{0, game.Unit / 20, game.Unit / 4, game.Unit, 3 * game.Unit},
		},
	}, {
		Label: "input rate", Flag: "input-rate", Placeholder: "auto",
		Help:  "Input packets per second. auto follows the link.",
		value: newPacketRate(func(s *Settings) *int { return &s.InputRate }),
	}, {
		Label: "snapshot rate", Flag: "snapshot-rate", Placeholder: "auto",
		Help:  "Snapshots per second. auto follows the link.",
		value: newPacketRate(func(s *Settings) *int { return &s.SnapshotRate }),
	}, {
		Label: "pitfall", Key: '9', Flag: "pitfall", Placeholder: "NAME",
		Help:  "Make a classic mistake: " + pitfallChoice.listNames() + " (the last only in sim and lab).",
		value: pitfallChoice,
	},
}

var presetChoice = choice[netsim.Profile]{
	field:   func(s *Settings) *netsim.Profile { return &s.Link },
	name:    func(link netsim.Profile) string { return link.Name },
	unnamed: "custom",
	options: netsim.Presets,
	steps:   netsim.Presets,
}

var pitfallChoice = choice[pitfall.Name]{
	field:    func(s *Settings) *pitfall.Name { return &s.Pitfall },
	name:     pitfall.Name.String,
	unnamed:  "none",
	options:  pitfall.All,
	steps:    append([]pitfall.Name{""}, pitfall.ClientSide...),
	isClosed: true,
}

func newPacketRate(field func(*Settings) *int) autoNumber[int] {
	return autoNumber[int]{
		auto:  netcode.AutoRate,
		field: field, unit: perSecond, low: MinRate, high: game.TicksPerSecond,
		steps: []int{5, 10, 20, 30, 60},
	}
}

// Format returns the setting's value in s, as a panel shows it.
func (spec SettingSpec) Format(s *Settings) string { return spec.value.format(s) }

// Parse sets the setting in s from text, the value of its flag. The error does not name the flag.
func (spec SettingSpec) Parse(s *Settings, text string) error {
	defer clearStalePresetName(&s.Link, s.Link)
	return spec.value.parse(s, text)
}

// Adjust moves the setting in s one panel step up or down.
func (spec SettingSpec) Adjust(s *Settings, up bool) {
	defer clearStalePresetName(&s.Link, s.Link)
	spec.value.adjust(s, up)
}

// clearStalePresetName makes link a custom one if a single parameter of it has changed since previous.
func clearStalePresetName(link *netsim.Profile, previous netsim.Profile) {
	preset, _ := netsim.FindPreset(link.Name)
	if *link != previous && *link != preset {
		link.Name = ""
	}
}
