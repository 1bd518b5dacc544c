package ui

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/recording"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

func TestReplayScoreboardScrollsToTheLastOf64Players(t *testing.T) {
	m, err := sim.NewScene(sim.Config{Scene: bot.Brawl, Players: game.MaxPlayers, Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	recorder := recording.NewRecorder(m.Server, recording.NewWriter(&file).Add)
	m.Run(time.Second)
	recorder.Flush()
	reader, err := recording.Open(bytes.NewReader(file.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	screen := &replayScreen{reader: reader, position: reader.Duration()}
	screen.Update(time.Time{})
	showsLastPlayer := func() bool {
		c := canvas.New(MinWidth, MinHeight)
		screen.Draw(c)
		return strings.Contains(c.Sub(0, 1, MinWidth, MinHeight-4).String(), screen.ranks[game.MaxPlayers-1].Name)
	}
	screen.handleKey(terminal.Tab)
	if showsLastPlayer() {
		t.Fatal("the last player is visible before scrolling")
	}
	for range game.MaxPlayers {
		screen.handleKey(terminal.Down)
	}
	if !showsLastPlayer() {
		t.Error("the last player is not visible after scrolling")
	}
}
