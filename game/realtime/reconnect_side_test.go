package realtime_test

import (
	"testing"
	"time"

	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/realtime"
)

func TestPlayerWhoSwitchedToSpectatingReconnectsAsSpectator(t *testing.T) {
	t.Parallel()
	server := startServer(t, realtime.ServerConfig{})
	session := joinServer(t, server, "Moth")
	session.Do(func(client *match.Client, now time.Duration) {
		client.SendEvent(protocol.Event{Side: &protocol.Side{Spectator: true}}, now)
	})
	waitForView(t, session, "the switch", func(v *match.View) bool { return v.Spectating })
	var first, second *match.ClientConn
	server.Do(func(matchServer *match.Server) {
		first = matchServer.Clients()[0]
		first.Conn().Close()
	})
	waitUntil(t, "a second connection", func() bool {
		server.Do(func(matchServer *match.Server) {
			if clients := matchServer.Clients(); len(clients) == 1 && clients[0] != first {
				second = clients[0]
			}
		})
		return second != nil
	})
	if !second.Spectator {
		t.Error("reconnected as a player")
	}
}
