package render_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/internal/golden"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
)

func newBrawl(t *testing.T, playerCount int, mode game.Mode) *sim.Match {
	t.Helper()
	m, err := sim.NewScene(sim.Config{
		Scene: bot.Brawl, Players: playerCount, Seed: 3, Settings: match.DefaultSettings(netsim.Far),
		Mode: mode, Level: bot.Hard,
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// drawScreen draws all that package render adds to a play screen.
func drawScreen(view *match.View, xray bool) canvas.Canvas {
	c := canvas.New(80, 22)
	viewport := render.NewViewport(c.Sub(0, 1, 80, 19), view.Map, render.Zoom1, view.Local.Pos)
	viewport.DrawMap(view.RoundState.TakenPickups)
	if xray {
		viewport.DrawXray(view)
	}
	viewport.DrawEntities(view)
	render.DrawHeader(c.Sub(0, 0, 80, 1), view, render.RankPlayers(view), "192.168.100.123:9999")
	render.DrawStatusBar(c.Sub(0, 20, 80, 1), view, false)
	render.DrawLinkStatus(c.Sub(0, 20, 80, 1), view)
	render.DrawFeed(c.Sub(0, 21, 80, 1), view)
	return c
}

func requireASCIIWithOneAtSign(t *testing.T, screen string) {
	t.Helper()
	if strings.Count(screen, "@") != 1 || strings.ContainsFunc(screen, func(r rune) bool { return r > '~' }) {
		t.Fatalf("expected ASCII with one @, got\n%s", screen)
	}
}

func TestPlayScreenAndXrayMatchGoldenFiles(t *testing.T) {
	m := newBrawl(t, 8, game.FreeForAll)
	m.Run(17 * time.Second)
	golden.Check(t, "fight", drawScreen(m.Clients[0].View(), false).String())
	golden.Check(t, "xray", drawScreen(m.Clients[0].View(), true).String())
}

func TestTeammatesAreDistinguishableWithoutColor(t *testing.T) {
	m := newBrawl(t, 6, game.Teams)
	m.Run(10 * time.Second)
	golden.Check(t, "teams", drawScreen(m.Clients[0].View(), false).String())
}

func TestScreenIsASCIIWithExactlyOneAtSign(t *testing.T) {
	m := newBrawl(t, 30, game.FreeForAll)
	client := m.Clients[0]
	m.Run(2 * time.Second)
	for range 300 {
		m.Run(50 * time.Millisecond)
		requireASCIIWithOneAtSign(t, drawScreen(client.View(), true).String())
	}
}

func TestScoreboardAlwaysIncludesLocalPlayer(t *testing.T) {
	m := newBrawl(t, 40, game.FreeForAll)
	m.Run(2 * time.Second)
	for slot := range m.Server.Arena().Players {
		m.Server.Arena().Players[slot].Kills = uint16(slot / 2)
	}
	m.Run(time.Second)
	view, c := m.Clients[0].View(), canvas.New(80, 19)
	render.DrawScoreboard(c, view, render.RankPlayers(view))
	golden.Check(t, "scoreboard", c.String())
}

func TestEverySettingCanBeAdjusted(t *testing.T) {
	initial := match.DefaultSettings(netsim.Far)
	initial.Link.ServerDelay = 100 * time.Millisecond // at its minimum of 0 it cannot be decreased
	for _, spec := range match.SettingSpecs {
		settings := initial
		if spec.Label == "link" { // it cycles through presets, so it must start at one
			settings.Link = netsim.Far
		}
		expected := spec.Format(&settings)
		spec.Adjust(&settings, false)
		if spec.Format(&settings) == expected {
			t.Errorf("%s is still %s after a decrease", spec.Label, expected)
		}
		spec.Adjust(&settings, true)
		if got := spec.Format(&settings); got != expected {
			t.Errorf("%s is %s after a decrease and an increase, expected %s", spec.Label, got, expected)
		}
	}
}

func TestScoreboardLabelsBotsInTeams(t *testing.T) {
	m := newBrawl(t, 4, game.Teams)
	m.Run(time.Second)
	view, c := m.Clients[0].View(), canvas.New(80, 19)
	render.DrawScoreboard(c, view, render.RankPlayers(view))
	for label, expected := range map[string]int{"Red  you": 1, "Red  bot": 1, "Blue bot": 2} {
		if got := strings.Count(c.String(), label); got != expected {
			t.Errorf("%q appears %d times, expected %d:\n%s", label, got, expected, c.String())
		}
	}
}

func TestFeedReportsAKick(t *testing.T) {
	m := newBrawl(t, 2, game.FreeForAll)
	m.Run(time.Second)
	m.Server.Kick("Kite")
	m.Run(time.Second)
	if got := drawScreen(m.Clients[0].View(), false).String(); !strings.Contains(got, "Kite was kicked") {
		t.Errorf("the feed does not report the kick:\n%s", got)
	}
}

// No message from a server makes the client or the renderer panic, or puts a control character on the screen.
func FuzzMalformedServerMessages(f *testing.F) {
	mapChange := protocol.MapChange{Name: "\x1b[2J@", Map: "S..\n.#!", Rules: game.Rules{Mode: game.Teams}}
	welcome := protocol.Marshal(protocol.Event{
		Welcome: &protocol.Welcome{Tick: 99}, MapChange: &mapChange,
		Roster: []protocol.RosterEntry{{Generation: 1, Name: "@"}},
	})
	chat := protocol.Marshal(protocol.Event{
		Chat: &protocol.Chat{From: "@", Text: "\u202e@"}, Roster: []protocol.RosterEntry{{Slot: 63, Generation: 2}},
	})
	world := game.World{Tick: 100, Players: make([]game.Player, 2)}
	for i := range world.Players {
		world.Players[i].Status = game.Status{Generation: 1, Health: 5}
		world.Players[i].Shots[0] = game.Shot{SpawnTick: 90, Weapon: game.Weapon(1 + 2*i), HitStep: 2}
	}
	for first := range new(protocol.SnapshotEncoder).Packets(protocol.SnapshotHeader{}, &world, nil) {
		world.Tick, world.Players[0].Health, world.Players[0].LastDeath = 101, 0, game.DeathInfo{Tick: 50, Killer: 9}
		for second := range new(protocol.SnapshotEncoder).Packets(protocol.SnapshotHeader{Ack: 1}, &world, nil) {
			f.Add(welcome, first, second, chat)
		}
	}
	f.Fuzz(func(t *testing.T, welcome, first, second, event []byte) {
		clientConn, serverConn := netsim.NewPipe()
		client := match.NewClient(clientConn, match.ClientConfig{Settings: match.DefaultSettings(netsim.LAN)}, 0)
		var now time.Duration
		var recorder render.KillCamRecorder
		var history render.ViewHistory
		for i, data := range [][]byte{welcome, first, second, event, first, nil} {
			serverConn.Send(netcode.Message{Data: data, Reliable: i%3 == 0, Time: now})
			client.SetInput(game.Input{Move: game.East, Fire: true}, now)
			now += 5 * game.TickInterval
			client.Step(now)
			if client.View().Map == nil {
				continue
			}
			c := drawScreen(client.View(), true)
			if text := c.String(); strings.Count(text, "@") > 1 || strings.ContainsAny(text, "\x1b\u202e") {
				t.Errorf("%q", text)
			}
			render.DrawScoreboard(c, client.View(), render.RankPlayers(client.View()))
			history.Record(client.View())
			recorder.Observe(&history)
			if recorder.Last != nil {
				recorder.Last.Draw(c, 3)
			}
		}
	})
}
