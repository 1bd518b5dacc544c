package sim_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

const (
	ms   = time.Millisecond
	tick = game.TickInterval
)

// corridor takes 20 seconds to run through, and has a spawn near each end.
var corridor = game.MustParseMap("corridor",
	".S"+strings.Repeat(".", 250)+"S.\n"+strings.Repeat(strings.Repeat(".", 254)+"\n", 2))

// A fixture is a match with test helpers.
type fixture struct {
	*sim.Match
	t *testing.T
}

func newFixture(t *testing.T, m *game.Map, rules game.Rules) fixture {
	return fixture{sim.New(match.ServerConfig{Maps: []*game.Map{m}, Rules: &rules}, 1, time.Second), t}
}

func (f fixture) joinWithConfig(config sim.ClientConfig) *sim.Client {
	f.t.Helper()
	client, err := f.Join(config)
	if err != nil {
		f.t.Fatal(err)
	}
	return client
}

func (f fixture) joinClient(link netsim.Profile, controller bot.Controller) *sim.Client {
	f.t.Helper()
	return f.joinWithConfig(sim.ClientConfig{Settings: match.DefaultSettings(link), Controller: controller})
}

func (f fixture) setInput(client *sim.Client, input game.Input) {
	client.SetInput(input, client.LocalTime(f.Now))
}

// getServerPlayer returns the client's authoritative state.
func (f fixture) getServerPlayer(client *sim.Client) *game.Player {
	return &f.Server.Arena().Players[client.ServerSide.Slot]
}

// runUntil runs the match until condition is true, and fails the test after timeout.
func (f fixture) runUntil(description string, timeout time.Duration, condition func() bool) {
	f.t.Helper()
	for end := f.Now + timeout; !condition(); f.Run(ms) {
		if f.Now > end {
			f.t.Fatalf("timed out after %v waiting until %s", timeout, description)
		}
	}
}

// measureClient runs the match for duration, and returns client's metrics for that interval.
func (f fixture) measureClient(client *sim.Client, duration time.Duration) metrics.Metrics {
	client.Collector.Reset(client.View())
	f.Run(duration)
	return client.Collector.Metrics()
}

// newRunnersFixture returns a warmed-up match of two clients that only move.
func newRunnersFixture(t *testing.T, link netsim.Profile) (f fixture, a, b *sim.Client) {
	f = newFixture(t, game.FindMap("crossfire").WithoutPickups(), game.Rules{})
	a, b = f.joinClient(link, bot.Run.NewController(0, "", 1)), f.joinClient(link, bot.Run.NewController(1, "", 1))
	f.Run(10 * time.Second)
	return f, a, b
}

func newConstantController(input game.Input) bot.Controller {
	return bot.ControllerFunc(func(*match.View) game.Input { return input })
}

func runScene(t *testing.T, config sim.Config, duration time.Duration) metrics.Metrics {
	t.Helper()
	m, err := sim.NewScene(config)
	if err != nil {
		t.Fatal(err)
	}
	m.Run(duration)
	return m.Metrics()
}

func checkRange[T cmp.Ordered](t *testing.T, description string, got, low, high T) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s is %v, expected %v to %v", description, got, low, high)
	}
}

func modifySettings(link netsim.Profile, modify func(*match.Settings)) match.Settings {
	settings := match.DefaultSettings(link)
	modify(&settings)
	return settings
}
