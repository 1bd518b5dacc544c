package instructor

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

func TestProjectorShowsTheFinalKillBetweenRounds(t *testing.T) {
	settings := match.DefaultSettings(netsim.LAN)
	simulation, err := sim.NewScene(sim.Config{Scene: bot.Brawl, Players: 6, Seed: 1, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	spectator, err := simulation.Join(sim.ClientConfig{Spectator: true, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	arena := simulation.Server.Arena()
	arena.PhaseEndTick = arena.Tick + 15*game.TicksPerSecond
	var p projector
	simulation.OnFrame = func(client *sim.Client) {
		if client == spectator && client.View().Map != nil {
			p.view.CopyFrom(client.View())
			p.observeView()
		}
	}
	for _, step := range []struct {
		duration time.Duration
		expected bool
	}{{14 * time.Second, false}, {2 * time.Second, true}, {4 * time.Second, false}} {
		simulation.Run(step.duration)
		if screen := renderText(p.draw); strings.Contains(screen, "FINAL KILL") != step.expected {
			t.Errorf("at %v, expected the final kill shown to be %t:\n%s", simulation.Now, step.expected, screen)
		}
	}
}
