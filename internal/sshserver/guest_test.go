package sshserver

import (
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render/terminal"
)

func TestGuestPlaysResizesAndLeaves(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	g := f.join("Kite")
	g.waitForText("ssh ")
	var start game.Vec
	f.withPlayer("Kite", func(p *game.Player) { start = p.Pos })
	g.send("d")
	f.waitUntil("the player moves", func() (moved bool) {
		f.withPlayer("Kite", func(p *game.Player) { moved = p.Pos.X > start.X })
		return moved
	})
	g.send("p8")
	g.waitForText("(sim wifi)")
	f.must(g.session.WindowChange(20, 60))
	g.waitForText("this window is 60x20")
	g.send("\x03")
	g.checkExit(0, "")
	f.waitUntil("the client is removed", func() bool { return f.countClients() == 0 })
}

func TestLeavingEndsTheSessionInsteadOfOpeningTheMenu(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	for command, text := range map[string]string{"learn": "LEARN", "lab": "prediction"} {
		g := f.start("Kite", command, 80, 24)
		g.waitForText(text)
		g.send("\x1b")
		g.checkExit(0, "")
	}
	f.join("Moth")
	g := f.start("Kite", "watch", 80, 24)
	g.waitForText("Watching Moth")
	g.send("\x1b")
	g.waitForText("Leave")
	g.send("\x1b[B\r")
	g.checkExit(0, "")
}

func TestPlayerLimitKickAndShutdownApply(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{MaxPlayers: 1}, runGuest)
	kicked := f.join("Kite")
	f.start("Moth", "", 80, 24).checkExit(1, "full")
	f.game.Do(func(server *match.Server) { server.Kick("Kite") })
	kicked.checkExit(1, match.ErrKicked.Error())
	f.start("Kite", "", 80, 24).checkExit(1, match.ErrKicked.Error())
	last := f.join("Moth")
	go f.closeGame()
	last.checkExit(0, "ended the game")
}

func TestReconnectKeepsScoreAndDuplicateNameDoesNotTakeIt(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	checkKills := func(name string, expected uint16) {
		t.Helper()
		var got uint16
		if !f.withPlayer(name, func(p *game.Player) { got = p.Kills }) || got != expected {
			t.Errorf("%s is absent or has %d kills, expected %d", name, got, expected)
		}
	}
	dropped := f.join("Kite")
	f.withPlayer("Kite", func(p *game.Player) { p.Kills = 7 })
	f.must(dropped.conn.Close())
	f.waitUntil("the client is removed", func() bool { return f.countClients() == 0 })
	stalled := f.join("Kite")
	checkKills("Kite", 7)
	namesake := f.join("Kite")
	checkKills("Kite 2", 0)
	namesake.send("\x03")
	namesake.checkExit(0, "")

	stalled.conn.pause.Lock()
	defer stalled.conn.pause.Unlock()
	f.waitUntil("the session is unresponsive", func() bool {
		f.server.tokens.mutex.Lock()
		defer f.server.tokens.mutex.Unlock()
		for _, holder := range f.server.tokens.holders {
			return holder.isUnresponsive()
		}
		return false
	})
	f.join("Kite")
	checkKills("Kite", 7)
	if got := f.countClients(); got != 1 {
		t.Errorf("got %d clients, expected 1", got)
	}
}

func TestPanicEndsOnlyItsOwnSession(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, func(s *session, t *terminal.Terminal) error {
		if s.conn.User() == "Bug" {
			panic("test")
		}
		return runGuest(s, t)
	})
	other := f.join("Kite")
	f.start("Bug", "", 80, 24).checkExit(1, "hit a bug")
	other.send("thello\r")
	other.waitForText("Kite: hello")
}

func TestIdleGuestIsDisconnected(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, func(s *session, t *terminal.Terminal) error {
		<-t.Events() // the terminal's reply is the last input
		s.mutex.Lock()
		s.lastInputTime = time.Now().Add(-idleTimeout)
		s.mutex.Unlock()
		return runGuest(s, t)
	})
	f.start("Kite", "", 80, 24).checkExit(1, "60 minutes")
}

func TestSlowConnectionIsShownWithAdvice(t *testing.T) {
	f := newFixture(t, realtime.ServerConfig{}, runGuest)
	g := f.join("Kite")
	g.conn.readDelay.Store(int64(100 * time.Millisecond))
	g.waitForText("The download will feel better:")
	g.waitForText("fps")
}
