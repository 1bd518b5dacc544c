package realtime_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/realtime"
	"lagarena/netcode/netsim"
	"lagarena/netcode/rtc/rtctest"
)

// runBotsWithFault runs one bot for 7 s, and calls injectFault once the server has applied 3 s of its inputs.
func runBotsWithFault(t *testing.T, injectFault func(*rtctest.Network, *match.ClientConn)) (metrics.Metrics, error) {
	t.Parallel()
	network, tickCount := new(rtctest.Network), 0
	server := startServer(t,
		realtime.ServerConfig{WrapUDP: network.Wrap, OnTick: func(matchServer *match.Server, _ time.Duration) {
			for _, client := range matchServer.Clients() {
				if tickCount++; tickCount == 180 {
					injectFault(network, client)
				}
			}
		}})
	config := realtime.BotsConfig{Count: 1, Scene: bot.Run, Settings: match.DefaultSettings(netsim.LAN),
		Duration: 7 * time.Second}
	return realtime.RunBots(t.Context(), newDialer(server), config)
}

func TestBotsFailWhenTheServerStopsResponding(t *testing.T) {
	_, err := runBotsWithFault(t, func(network *rtctest.Network, _ *match.ClientConn) { network.Down.Store(true) })
	if err == nil || !strings.Contains(err.Error(), "lost its connection") {
		t.Errorf("got %v, expected a lost connection", err)
	}
}

func TestBotsReportAPossibleSpeedAfterAReconnect(t *testing.T) {
	got, err := runBotsWithFault(t, func(_ *rtctest.Network, client *match.ClientConn) { client.Conn().Close() })
	if possible := got.Speed > 0 && got.Speed < 13 && got.DownBytes > 0; err != nil || got.Players != 1 || !possible {
		t.Errorf("got %+v and %v", got, err)
	}
}
