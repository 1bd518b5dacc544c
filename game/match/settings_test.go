package match_test

import (
	"slices"
	"testing"
	"time"

	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

func TestPanelStepsAreWithinTheLimits(t *testing.T) {
	for _, spec := range match.SettingSpecs {
		settings := match.DefaultSettings(netsim.Far)
		for step := range 30 {
			spec.Adjust(&settings, step < 15)
			clamped := settings
			clamped.Clamp()
			if clamped != settings {
				t.Fatalf("%s: Clamp changed %+v to %+v", spec.Label, settings, clamped)
			}
		}
	}
}

func TestClampLimitsSettingsFromTheNetwork(t *testing.T) {
	got := match.Settings{
		Link:      netsim.Profile{Name: "\x1b[2J", RoundTrip: time.Hour, Loss: 1e300, Duplication: -3},
		InputRate: 1000, InterpolationDelay: -2, SnapshotRate: -1, Pitfall: pitfall.TrustClientName,
	}
	got.Clamp()
	link := netsim.Profile{RoundTrip: 2 * time.Second, Loss: 100}
	expected := match.Settings{Link: link, InputRate: 60, SnapshotRate: match.MinRate}
	if got != expected {
		t.Errorf("got %+v, expected %+v", got, expected)
	}
}

func TestOnlyADifferentLinkParameterClearsThePresetName(t *testing.T) {
	index := slices.IndexFunc(match.SettingSpecs, func(spec match.SettingSpec) bool { return spec.Flag == "rtt" })
	for text, expected := range map[string]string{"150ms": "far link",
		"80ms": "round trip 80ms, jitter 20ms, loss 5%"} {
		settings := match.DefaultSettings(netsim.Far)
		err := match.SettingSpecs[index].Parse(&settings, text)
		if got := settings.Describe(80); err != nil || got != expected {
			t.Errorf("--rtt %s: got %q and %v, expected %q", text, got, err, expected)
		}
	}
}
