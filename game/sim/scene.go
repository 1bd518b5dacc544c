package sim

import (
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode/pitfall"
)

// A Config is a scene to simulate.
type Config struct {
	match.RoundConfig // scenes other than bot.Brawl use only its first map

	Scene      bot.Scene
	Players    int
	Seed       uint64
	Settings   match.Settings
	Techniques match.Techniques
	ClockSkew  float64       // percent by which the clients' clocks run fast
	Airtime    time.Duration // of each packet on a channel that all clients share, or 0 for none
	Level      bot.Level
}

// NewScene returns a Match in which config.Players bots have joined.
func NewScene(config Config) (*Match, error) {
	serverConfig := match.ServerConfig{RoundConfig: config.RoundConfig}
	serverConfig.LagCompensator = config.Settings.SelectLagCompensator(config.Techniques)
	serverConfig.NewInputBuffer = InputBufferFactory(config.Settings.Pitfall)
	if config.Scene != bot.Brawl { // pickups and round ends would disturb the measurement
		serverConfig.Maps = []*game.Map{config.NextMap(nil, config.Players).WithoutPickups()}
		serverConfig.Rules = new(game.Rules)
	}
	if config.Scene == bot.Duel {
		serverConfig.Rules.SpawnWeapon = game.Rail
	}
	m := New(serverConfig, config.Seed, time.Second)
	m.Channel.Airtime = config.Airtime
	for index := range config.Players {
		_, err := m.Join(ClientConfig{
			Bot:        true,
			Controller: config.Scene.NewController(index, config.Level, config.Seed),
			Settings:   config.Settings,
			Techniques: config.Techniques,
			ClockSkew:  config.ClockSkew,
		})
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

// InputBufferFactory returns the match.ServerConfig.NewInputBuffer for the pitfall name, or nil for the default.
// Only a simulated server can have the trust-client pitfall.
func InputBufferFactory(name pitfall.Name) func() match.InputBuffer {
	if name != pitfall.TrustClientName {
		return nil
	}
	return func() match.InputBuffer { return new(pitfall.TrustClient[protocol.Command]) }
}
