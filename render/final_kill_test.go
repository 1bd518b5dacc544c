package render_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
)

func TestEveryClientSeesFinalKillInEachIntermission(t *testing.T) {
	for _, roundTime := range []time.Duration{time.Second, 15 * time.Second} { // the first ends before any kill
		simulation, err := sim.NewScene(sim.Config{
			Scene: bot.Brawl, Players: 6, Seed: 1, Settings: match.DefaultSettings(netsim.Far),
		})
		if err != nil {
			t.Fatal(err)
		}
		arena := simulation.Server.Arena()
		arena.PhaseEndTick = arena.Tick + game.TickAt(roundTime)
		var finalKills [6]render.FinalKill
		var histories [6]render.ViewHistory
		var frameCounts [6]int
		simulation.OnFrame = func(client *sim.Client) {
			view := client.View()
			finalKill := &finalKills[view.LocalSlot]
			if view.Map != nil {
				histories[view.LocalSlot].Record(view)
				finalKill.Observe(view, &histories[view.LocalSlot])
			}
			if !finalKill.IsPlaying() {
				return
			}
			frameCounts[view.LocalSlot]++
			c := canvas.New(40, 12) // smaller than the map, so that the local player may be off screen
			finalKill.Draw(c, render.Zoom1)
			if screen := c.String(); strings.Count(screen, "@") != 1 || view.RoundState.Phase != game.RoundOver {
				t.Fatalf("phase %d, expected the intermission and one @:\n%s", view.RoundState.Phase, screen)
			}
		}
		simulation.Run(roundTime + game.TimeOf(game.IntermissionTicks) - time.Second)
		for slot, frameCount := range frameCounts {
			expectedSeconds := map[bool]int{true: 3}[roundTime > time.Second]
			if frameCount/game.TicksPerSecond != expectedSeconds || finalKills[slot].IsPending() {
				t.Errorf("slot %d after %v: got %d frames, expected about %d s",
					slot, roundTime, frameCount, expectedSeconds)
			}
		}
	}
}
