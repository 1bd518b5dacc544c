package realtime_test

import (
	"context"
	"flag"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/netcode/netsim"
	"lagarena/netcode/rtc/rtctest"
)

var joins = flag.Int("joins", 30, "joins and leaves in the test for leaks")

func startServer(t *testing.T, config realtime.ServerConfig) *realtime.Server {
	t.Helper()
	config.IP = netip.MustParseAddr("127.0.0.1")
	server, err := realtime.Serve(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func newDialer(server *realtime.Server) realtime.Dialer {
	return realtime.NewRemoteDialer(server.Address().String(), "")
}

func joinServer(t *testing.T, server *realtime.Server, name string) *realtime.Session {
	t.Helper()
	session, err := realtime.Join(t.Context(), newDialer(server),
		realtime.SessionConfig{Name: name, Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Leave()() })
	waitForView(t, session, "a snapshot",
		func(v *match.View) bool { return len(v.Players) > int(v.LocalSlot) && v.Local.Alive() })
	return session
}

// waitUntil allows far longer than anything should take, so that a busy machine fails nothing.
func waitUntil(t *testing.T, description string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("never saw %s", description)
		}
	}
}

func waitForView(t *testing.T, session *realtime.Session, description string,
	condition func(*match.View) bool) (view match.View) {
	t.Helper()
	waitUntil(t, description, func() bool {
		_ = session.CopyView(&view)
		return condition(&view)
	})
	return view
}

func setInput(session *realtime.Session, in game.Input) {
	session.Do(func(p *match.Client, now time.Duration) { p.SetInput(in, now) })
}

func TestMatchOverWebRTCToleratesLossAndReordering(t *testing.T) {
	t.Parallel()
	network := &rtctest.Network{Delay: 40 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1}
	server := startServer(t,
		realtime.ServerConfig{
			Maps: []*game.Map{game.MustParseMap("lane", "S"+strings.Repeat(".", 28)+"S")}, WrapUDP: network.Wrap,
		})
	runner, spectator := joinServer(t, server, "Runner"), joinServer(t, server, "Spectator")

	setInput(runner, game.Input{Move: game.East})
	var furthest int32
	waitForView(t, spectator, "the runner at the far wall", func(v *match.View) bool {
		x := v.Players[0].Pos.X
		if x < furthest {
			t.Fatalf("stepped back from %d to %d", furthest, x)
		}
		furthest = x
		return x == 30*game.Unit-game.Unit/4
	})
	waitForView(t, runner, "agreement",
		func(v *match.View) bool { return v.Local.Pos.X == furthest && v.Local.ServerPos == v.Local.Pos })
	waitForView(t, runner, "the loss",
		func(v *match.View) bool { return v.Loss > 0 && v.RoundTrip > 50*time.Millisecond })
	runner.Do(func(p *match.Client, now time.Duration) {
		p.SendEvent(protocol.Event{Chat: &protocol.Chat{Text: "made it"}}, now)
	})
	waitForView(t, spectator, "the chat",
		func(v *match.View) bool { return len(v.Feed) > 0 && v.Feed[len(v.Feed)-1].Text == "made it" })
}

func TestReconnectKeepsScore(t *testing.T) {
	t.Parallel()
	server := startServer(t, realtime.ServerConfig{})
	session := joinServer(t, server, "Moth")
	server.Do(func(matchServer *match.Server) {
		matchServer.Arena().Players[0].Kills = 7
		matchServer.Clients()[0].Conn().Close()
	})
	view := waitForView(t, session, "a second connection",
		func(v *match.View) bool { return len(v.Details) > 0 && v.Details[0].Latest.Generation == 2 })
	if view.Details[0].Kills != 7 || view.Roster[0].Name != "Moth" {
		t.Errorf("came back as %q with %+v", view.Roster[0].Name, view.Details[0].Score)
	}
}

func TestSessionReconnectsToRestartedServer(t *testing.T) {
	t.Parallel()
	network := new(rtctest.Network)
	first := startServer(t, realtime.ServerConfig{WrapUDP: network.Wrap})
	session := joinServer(t, first, "Moth")
	network.Down.Store(true) // so that its disconnect event is lost
	first.Close()
	waitForView(t, session, "a lost link", func(v *match.View) bool { return v.SnapshotAge > realtime.LinkLostTimeout })
	startServer(t, realtime.ServerConfig{Maps: []*game.Map{game.FindMap("warren")}, Port: int(first.Address().Port())})
	waitForView(t, session, "the new game",
		func(v *match.View) bool { return v.Map.Name == "warren" && v.Local.Alive() })
}

func TestServerCloseSendsDisconnectReason(t *testing.T) {
	t.Parallel()
	server := startServer(t, realtime.ServerConfig{})
	session := joinServer(t, server, "Moth")
	server.Close()
	if view := waitForView(t, session, "a disconnect event",
		func(v *match.View) bool { return v.Disconnect != nil }); view.Disconnect.Reason != "the host ended the game" {
		t.Errorf("told %q", view.Disconnect.Reason)
	}
}

func TestNextPortSkipsPortInUse(t *testing.T) {
	t.Parallel()
	taken := int(startServer(t, realtime.ServerConfig{}).Address().Port())
	if port := int(startServer(t, realtime.ServerConfig{Port: taken, NextPort: true}).Address().Port()); port <= taken {
		t.Errorf("port %d after %d", port, taken)
	}
}

func TestBotsReportOnARealGame(t *testing.T) {
	t.Parallel()
	config := realtime.BotsConfig{Count: 3, Scene: bot.Run, Settings: match.DefaultSettings(netsim.Far),
		Duration: 5 * time.Second}
	result, err := realtime.RunBots(t.Context(), newDialer(startServer(t, realtime.ServerConfig{})), config)
	if err != nil || result.Players != 3 || result.RoundTrip < 130 || result.DownBytes == 0 || result.Speed == 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestJoinsAndLeavesLeakNothing(t *testing.T) {
	server := startServer(t, realtime.ServerConfig{})
	joinAndLeave := func() {
		session, err := realtime.Join(context.Background(), newDialer(server),
			realtime.SessionConfig{Settings: match.DefaultSettings(netsim.LAN)})
		if err != nil {
			t.Fatal(err)
		}
		waitForView(t, session, "a snapshot", func(v *match.View) bool { return v.Map != nil })
		session.Leave()()
	}
	usage := func() (goroutines, descriptors int, heap uint64) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		open, _ := os.ReadDir("/dev/fd") // none on Windows
		return runtime.NumGoroutine(), len(open), memory.HeapAlloc
	}
	goroutines, _, _ := usage()
	joinAndLeave()
	_, descriptors, heap := usage()
	for range *joins {
		joinAndLeave()
	}
	waitUntil(t, "all resources released", func() bool {
		g, d, h := usage()
		return g <= goroutines && d <= descriptors && h < heap+1<<20
	})
	g, d, h := usage()
	t.Logf("after %d joins: goroutines %d to %d, descriptors %d to %d, heap %d to %d",
		*joins, goroutines, g, descriptors, d, heap, h)
}
