package realtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/protocol"
	"lagarena/netcode/rtc"
)

const (
	// maxConcurrentJoins keeps handshakes from taking the CPU from the bots that are already playing.
	maxConcurrentJoins = 16
	// overtimeTimeout is the snapshot age at which a plugin can no longer keep its bot connected.
	overtimeTimeout = 15 * time.Second
	botPollInterval = 250 * time.Millisecond
)

// A BotsConfig configures headless clients.
type BotsConfig struct {
	Count     int
	Scene     bot.Scene
	Level     bot.Level
	Settings  match.Settings
	Duration  time.Duration    // from when all have joined; a plugin may extend it
	NewPlugin func() BotPlugin // if set, called once for each bot
}

// A BotPlugin adds a feature to one bot. After WrapController, its methods run with the session's mutex held.
type BotPlugin interface {
	WrapController(bot.Controller) bot.Controller
	// Attach and Step are the session's OnConnect and OnFrame.
	Attach(client *match.Client)
	Step(client *match.Client, now time.Duration)
	// NeedsConnection reports whether the bot must stay connected after BotsConfig.Duration.
	NeedsConnection() bool
}

// A measuredBot is a Session whose metrics are collected across reconnects.
type measuredBot struct {
	session         *Session
	plugin          BotPlugin // may be nil
	collector       metrics.Collector
	pastConnections metrics.Accumulator
	connectTime     time.Duration
	lastFrameTime   time.Duration
	linkLost        bool // in the last frame
	disconnect      *protocol.Disconnect
}

func (b *measuredBot) handleConnect(client *match.Client) {
	b.finishConnection() // counters and ticks are not comparable across a reconnect
	b.connectTime = client.View().Now
	if b.plugin != nil {
		b.plugin.Attach(client)
	}
}

func (b *measuredBot) handleFrame(client *match.Client, now time.Duration) {
	if b.plugin != nil {
		b.plugin.Step(client, now)
	}
	view := client.View()
	b.disconnect = view.Disconnect
	b.linkLost = view.Closed || view.Map == nil || view.SnapshotAge > LinkLostTimeout
	if !b.linkLost {
		b.collector.Observe(view)
		b.lastFrameTime = now
	}
}

func (b *measuredBot) finishConnection() {
	b.pastConnections.Add(b.collector.Metrics(), (b.lastFrameTime - b.connectTime).Seconds())
	b.collector = metrics.Collector{}
}

// isActive reports whether the bot should keep playing, when the configured duration ends at deadline.
func (b *measuredBot) isActive(deadline time.Duration) (active bool) {
	b.session.Do(func(client *match.Client, now time.Duration) {
		inOvertime := b.plugin != nil && b.plugin.NeedsConnection() && client.View().SnapshotAge < overtimeTimeout
		active = b.disconnect == nil && (now < deadline || inOvertime)
	})
	return active
}

// stop leaves the game and returns the bot's metrics. It fails if the bot was kicked or had lost its link.
func (b *measuredBot) stop() (metrics.Metrics, error) {
	b.session.Leave()()
	switch name := b.session.config.Name; {
	case b.disconnect != nil && b.disconnect.IsError:
		return metrics.Metrics{}, fmt.Errorf("%s was disconnected: %s", name, b.disconnect.Reason)
	case b.disconnect == nil && b.linkLost:
		cause := cmp.Or(b.session.reconnectErr, errors.New("check that the host is still running"))
		return metrics.Metrics{}, fmt.Errorf("%s lost its connection to the host before the end: %w", name, cause)
	}
	b.finishConnection()
	result := b.pastConnections.Result()
	result.Players = min(result.Players, 1) // each connection counted as one
	return result, nil
}

// RunBots plays until config.Duration has passed, the server ends the game or ctx is done, and returns the
// bots' combined metrics. It fails if any bot was not connected at the end.
func RunBots(ctx context.Context, dial Dialer, config BotsConfig) (metrics.Metrics, error) {
	bots, joinErr := joinBots(ctx, dial, config)
	if joinErr == nil {
		waitForBots(ctx, bots, config.Duration)
	}
	result, stopErr := stopBots(bots)
	err := cmp.Or(joinErr, stopErr)
	if err == nil && result.Players == 0 {
		err = errors.New("no bot was in the game for longer than the 2 s warm-up; check that the host is still running")
	}
	return result, err
}

// joinBots returns every bot. After an error, some of them have no session.
func joinBots(ctx context.Context, dial Dialer, config BotsConfig) ([]*measuredBot, error) {
	bots, seed := make([]*measuredBot, config.Count), rand.Uint64()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrentJoins)
	for index := range bots {
		b := new(measuredBot)
		bots[index] = b
		controller := config.Scene.NewController(index, config.Level, seed)
		if config.NewPlugin != nil {
			b.plugin = config.NewPlugin()
			controller = b.plugin.WrapController(controller)
		}
		group.Go(func() (err error) {
			b.session, err = Join(ctx, dial, SessionConfig{
				Name: bot.Name(index), Bot: true, Settings: config.Settings, Controller: controller,
				OnConnect: b.handleConnect, OnFrame: b.handleFrame,
			})
			return err
		})
	}
	return bots, group.Wait()
}

func waitForBots(ctx context.Context, bots []*measuredBot, duration time.Duration) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	deadline := rtc.Now() + duration
	runLoop(ctx, func(now time.Duration) time.Duration {
		if !slices.ContainsFunc(bots, func(b *measuredBot) bool { return b.isActive(deadline) }) {
			cancel()
		}
		if now < deadline {
			return min(now+botPollInterval, deadline)
		}
		return now + botPollInterval
	})
}

func stopBots(bots []*measuredBot) (metrics.Metrics, error) {
	results := make([]metrics.Metrics, len(bots))
	var group errgroup.Group
	for index, b := range bots {
		if b.session != nil {
			group.Go(func() (err error) {
				results[index], err = b.stop()
				return err
			})
		}
	}
	err := group.Wait()
	return metrics.Combine(results...), err
}
