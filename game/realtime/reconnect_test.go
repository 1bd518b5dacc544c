package realtime_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/rtc"
)

// joinAndDisconnect joins server through dial, and then closes the connection without a disconnect event.
func joinAndDisconnect(t *testing.T, server *realtime.Server, dial realtime.Dialer,
	afterClose func(*match.Server)) *realtime.Session {
	t.Helper()
	session, err := realtime.Join(t.Context(), dial,
		realtime.SessionConfig{Name: "Moth", Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Leave()() })
	waitForView(t, session, "a snapshot", func(v *match.View) bool { return v.Map != nil })
	server.Do(func(matchServer *match.Server) {
		matchServer.Clients()[0].Conn().Close()
		afterClose(matchServer)
	})
	return session
}

func TestReconnectStopsAtPermanentRefusal(t *testing.T) {
	t.Parallel()
	locked := startServer(t, realtime.ServerConfig{Password: "new"})
	failWith := func(err error) realtime.Dialer {
		return func(context.Context, protocol.Hello) (netcode.Conn, error) { return nil, err }
	}
	for expected, redial := range map[error]realtime.Dialer{
		rtc.ErrPassword:   realtime.NewRemoteDialer(locked.Address().String(), "old"),
		rtc.ErrVersion:    failWith(rtc.ErrVersion),
		rtc.ErrNotAllowed: failWith(rtc.ErrNotAllowed),
		rtc.ErrBanned:     nil, // kicked while disconnected
	} {
		t.Run(expected.Error(), func(t *testing.T) {
			server := startServer(t, realtime.ServerConfig{})
			var dialCount atomic.Int32
			dial := func(ctx context.Context, hello protocol.Hello) (netcode.Conn, error) {
				if dialCount.Add(1) == 1 || redial == nil {
					return newDialer(server)(ctx, hello)
				}
				return redial(ctx, hello)
			}
			session := joinAndDisconnect(t, server, dial, func(matchServer *match.Server) {
				if redial == nil {
					matchServer.Kick("Moth")
				}
			})
			view := waitForView(t, session, "the end of the session",
				func(v *match.View) bool { return v.Disconnect != nil })
			if got := session.CopyView(&view); !errors.Is(got, expected) || dialCount.Load() != 2 {
				t.Errorf("got %v after %d dials, expected %v after 2", got, dialCount.Load(), expected)
			}
		})
	}
}

func TestReconnectUsesResolvedAddressAfterTransientFailure(t *testing.T) {
	t.Parallel()
	first := startServer(t, realtime.ServerConfig{})
	moved := startServer(t, realtime.ServerConfig{Maps: []*game.Map{game.FindMap("warren")}})
	var lookupCount atomic.Int32
	target := realtime.NewDiscoveredTarget(realtime.Listing{Address: first.Address()})
	target.SetFindGame(func(_ context.Context, previous realtime.Listing) realtime.Listing {
		if lookupCount.Add(1) == 1 {
			first.Close()
			return previous
		}
		return realtime.Listing{Address: moved.Address()}
	})
	session := joinAndDisconnect(t, first, target.NewDialer(""), func(*match.Server) {})
	waitForView(t, session, "the game at its new address", func(v *match.View) bool { return v.Map.Name == "warren" })
	if got, expected := target.Address(), moved.Address().String(); got != expected {
		t.Errorf("target.Address() = %s, expected %s", got, expected)
	}
}
