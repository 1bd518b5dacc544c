package ui

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/recording"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
	"lagarena/render/canvas"
)

func TestReplayFastForwardsAPauseAndNoPlay(t *testing.T) {
	m := sim.New(match.ServerConfig{}, 1, time.Second)
	if _, err := m.Join(sim.ClientConfig{Settings: match.DefaultSettings(netsim.LAN)}); err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	writer := recording.NewWriter(&file)
	recorder := recording.NewRecorder(m.Server, writer.Add)
	for index, duration := range []time.Duration{time.Second, 20 * time.Second, time.Second} {
		m.Server.Arena().SetPaused(index == 1)
		m.Run(duration)
	}
	recorder.Flush()
	if err := writer.Finish(); err != nil {
		t.Fatal(err)
	}
	reader, err := recording.Open(bytes.NewReader(file.Bytes()))
	if err != nil {
		t.Fatal(err)
	}

	screen, now := &replayScreen{reader: reader, speed: 1}, time.Unix(0, 0)
	screen.lastUpdate = now
	frameCounts := map[game.Phase]int{}
	for !screen.isAtEnd() {
		now = now.Add(game.TickInterval)
		screen.Update(now)
		c := canvas.New(MinWidth, MinHeight)
		screen.Draw(c)
		phase := screen.view.RoundState.Phase
		frameCounts[phase]++
		if strings.Contains(c.String(), "paused here") != (phase == game.Paused) {
			t.Fatalf("in phase %d:\n%s", phase, c)
		}
	}
	if frameCounts[game.Playing] < 2*game.TicksPerSecond-2 || frameCounts[game.Paused] > 20+game.TicksPerSecond {
		t.Errorf("frames by phase = %v, expected 120 of play and at most 80 of the pause", frameCounts)
	}
}
