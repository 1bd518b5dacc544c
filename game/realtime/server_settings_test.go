package realtime_test

import (
	"errors"
	"testing"

	"lagarena/game/bot"
	"lagarena/game/hosting"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/netcode/rtc"
)

func TestLockRefusesNewClientsButAllowsReconnects(t *testing.T) {
	t.Parallel()
	server := startServer(t, realtime.ServerConfig{})
	session := joinServer(t, server, "Ada")
	var token string
	waitUntil(t, "the reconnect key", func() (hasKey bool) {
		server.Do(func(matchServer *match.Server) {
			for _, client := range matchServer.Clients() {
				token, hasKey = client.Token, client.ReconnectKey != ""
			}
		})
		return hasKey
	})
	settings := hosting.DefaultSettings()
	settings.Bots = 0
	tryJoin := func(password string) error {
		dial := realtime.NewRemoteDialer(server.Address().String(), password)
		newcomer, err := realtime.Join(t.Context(), dial, realtime.SessionConfig{Name: "Bob"})
		if err == nil {
			newcomer.Leave()()
		}
		return err
	}
	for _, password := range []string{"first", "second"} {
		previous := settings
		settings.Password = password
		server.Reconfigure(previous, settings)
		if err := tryJoin(previous.Password); !errors.Is(err, rtc.ErrPassword) {
			t.Fatalf("joining with the previous password: %v, expected ErrPassword", err)
		}
		if err := tryJoin(password); err != nil {
			t.Fatal(err)
		}
	}

	dial := realtime.NewRemoteDialer(server.Address().String(), "")
	_, err := realtime.Join(t.Context(), dial, realtime.SessionConfig{Name: "Ada", Token: token})
	if !errors.Is(err, rtc.ErrPassword) {
		t.Fatalf("joining with only a session's token: %v, expected ErrPassword", err)
	}

	var lost *match.ClientConn
	server.Do(func(matchServer *match.Server) {
		lost = matchServer.Clients()[0]
		lost.Conn().Close()
	})
	waitUntil(t, "the reconnect", func() (reconnected bool) {
		if err := session.CopyView(new(match.View)); errors.Is(err, rtc.ErrPassword) {
			t.Fatal(err)
		}
		server.Do(func(matchServer *match.Server) {
			reconnected = matchServer.CountClients(func(c *match.ClientConn) bool {
				return c.Name == "Ada" &&
					c != lost
			}) == 1
		})
		return reconnected
	})

	previous := settings
	settings.Password = ""
	server.Reconfigure(previous, settings)
	if err := tryJoin(""); err != nil {
		t.Errorf("joining the unlocked game: %v", err)
	}
}

func TestBotCountFollowsTheSettings(t *testing.T) {
	t.Parallel()
	server := startServer(t, realtime.ServerConfig{Bots: bot.AutoCount})
	settings := hosting.DefaultSettings()
	for _, test := range []struct{ bots, expectedReserved, expectedTotal int }{{6, 6, 6}, {1, 1, 1},
		{bot.AutoCount, 0, 4}} {
		previous := settings
		settings.Bots = test.bots
		server.Reconfigure(previous, settings)
		waitUntil(t, "the new bot count", func() (matches bool) {
			server.Do(func(matchServer *match.Server) {
				matches = matchServer.ReservedSlotCount() == test.expectedReserved &&
					matchServer.PlayerCount() == test.expectedTotal
			})
			return matches
		})
	}
}
