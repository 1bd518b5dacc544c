package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/alecthomas/kong"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/classroom"
	"lagarena/game/metrics"
	"lagarena/game/realtime"
	"lagarena/game/sim"
)

type simCommand struct {
	Players   *int          `group:"Sim" placeholder:"N" help:"How many. Default: 8, or 2 in a duel."`
	Seed      uint64        `group:"Sim" default:"1" help:"The same seed gives the same output, on every platform."`
	ClockSkew float64       `group:"Sim" placeholder:"PERCENT" help:"How fast the clients' clocks run against the server's."`
	Airtime   time.Duration `group:"Sim" placeholder:"400us" help:"All packets share one channel, as on Wi-Fi, and each occupies it this long."`

	reportFlags `set:"scene=run"`
	matchFlags  `set:"omit=bots"`
	sweepFlags
	recordFlag
	netFlags
}

func (c *simCommand) playerCount() int {
	switch {
	case c.Players != nil:
		return *c.Players
	case c.Scene == bot.Duel:
		return 2
	}
	return 8
}

var errNobodyPlayed = errors.New("on that link nobody played for longer than the 2 s warm-up; " +
	"try less loss or a longer --for")

func (c *simCommand) Run(ctx *kong.Context, out output) error {
	if len(c.Sweep) > 0 {
		return c.runSweep(ctx, out)
	}
	if c.Metric != "" || c.Plot != "" {
		return usageError{errors.New("--metric and --plot chart a sweep, so give --sweep as well")}
	}
	report, err := c.simulate()
	if err != nil {
		return err
	}
	if report.Players == 0 {
		return errNobodyPlayed
	}
	return report.Write(out.stdout, c.Format)
}

func (c *simCommand) newSimConfig() (sim.Config, error) {
	settings, err := c.settings()
	err = cmp.Or(err, c.checkDuration(), checkRange("players", c.playerCount(), 1, game.MaxPlayers),
		checkClockSkew(c.ClockSkew), checkRange("airtime", c.Airtime, 0, 100*time.Millisecond))
	if err != nil {
		return sim.Config{}, err
	}
	matchSettings, err := c.matchSettings(game.MaxPlayers)
	return sim.Config{
		Scene: c.Scene, Players: c.playerCount(), Seed: c.Seed, Settings: settings, ClockSkew: c.ClockSkew,
		RoundConfig: matchSettings.RoundConfig, Level: matchSettings.Level, Airtime: c.Airtime,
	}, err
}

func (c *simCommand) simulate() (metrics.Metrics, error) {
	config, err := c.newSimConfig()
	if err != nil {
		return metrics.Metrics{}, err
	}
	simulation, err := sim.NewScene(config)
	if err != nil {
		return metrics.Metrics{}, err
	}
	err = c.runSimulation(simulation, c.For)
	return simulation.Metrics(), err
}

type botsCommand struct {
	Address string `arg:"" help:"The host."`
	Count   int    `default:"1" help:"How many."`

	reportFlags `set:"length=10s"`
	passwordFlag
	BotLevel bot.Level `group:"Hosting" enum:"easy,normal,hard,mixed" default:"mixed" help:"easy, normal, hard or mixed."`
	netFlags
}

func (c *botsCommand) Run(out output) error {
	settings, err := c.networkSettings()
	err = cmp.Or(err, c.checkDuration(), checkRange("count", c.Count, 1, game.MaxPlayers))
	if err != nil {
		return err
	}
	ctx, stop := newSignalContext()
	defer stop()
	config := realtime.BotsConfig{
		Count: c.Count, Scene: c.Scene, Level: c.BotLevel, Settings: settings, Duration: c.For,
	}
	config.NewPlugin = func() realtime.BotPlugin { return new(classroom.Student) }
	report, err := realtime.RunBots(ctx, realtime.NewRemoteDialer(c.Address, c.Password), config)
	if err != nil {
		return err
	}
	return report.Write(out.stdout, c.Format)
}
