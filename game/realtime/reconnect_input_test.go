package realtime_test

import (
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/realtime"
)

func TestHeldInputPersistsAcrossReconnect(t *testing.T) {
	t.Parallel()
	server := startServer(t,
		realtime.ServerConfig{
			Maps: []*game.Map{game.MustParseMap("lane", "S"+strings.Repeat(".", 8)+"S\n"+strings.Repeat(".", 10))},
		})
	session := joinServer(t, server, "Moth")
	setInput(session, game.Input{Move: game.South, Fire: true})
	server.Do(func(matchServer *match.Server) { matchServer.Clients()[0].Conn().Close() })
	waitForView(t, session, "movement on the second connection", func(v *match.View) bool {
		return len(v.Details) > 0 && v.Details[0].Latest.Generation == 2 && v.Details[0].Latest.Pos.Y > game.Unit
	})
}
