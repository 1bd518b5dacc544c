package render_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/internal/golden"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
)

// recordDuel returns the kill cam of the last death in a duel on link.
func recordDuel(t *testing.T, link netsim.Profile, duration time.Duration) *render.KillCam {
	t.Helper()
	m, err := sim.NewScene(sim.Config{Scene: bot.Duel, Players: 2, Seed: 2, Settings: match.DefaultSettings(link)})
	if err != nil {
		t.Fatal(err)
	}
	var recorder render.KillCamRecorder
	var history render.ViewHistory
	m.OnFrame = func(client *sim.Client) {
		if client == m.Clients[1] && client.View().Map != nil {
			history.Record(client.View())
			recorder.Observe(&history)
		}
	}
	m.Run(duration)
	if recorder.Last == nil {
		t.Fatalf("%s: no death was recorded in %v", link.Name, duration)
	}
	return recorder.Last
}

func TestKillCamShowsVictimServerAndKillerViews(t *testing.T) {
	c := canvas.New(80, 22)
	recordDuel(t, netsim.Far, 20*time.Second).Draw(c, 0)
	golden.Check(t, "replay", c.String())
}

func TestKillCamShowsKillerAndVictimInEveryPane(t *testing.T) {
	for _, link := range []netsim.Profile{netsim.LAN, netsim.Far, netsim.Awful} {
		killCam := recordDuel(t, link, 30*time.Second)
		for _, ticksLeft := range []int{0, 10, 30} {
			c := canvas.New(80, 23)
			killCam.Draw(c, ticksLeft)
			// The marker of the rewound position may cover the victim in the server's pane.
			for index, victimTags := range []string{"@", "Ko", "K"} {
				pane := c.Sub(1+27*index, 2, 24, 15).String()
				if !strings.Contains(pane, "M") || !strings.ContainsAny(pane, victimTags) {
					t.Errorf("%s, %d ticks left: pane %d lacks a player:\n%s", link.Name, ticksLeft, index, c)
				}
			}
		}
	}
}
