package main

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/rtc"
)

func TestMain(m *testing.M) {
	screen = io.Discard
	m.Run()
}

func checkClients(t *testing.T, clients []*client, minAck netcode.Seq) {
	t.Helper()
	for i, c := range clients {
		if c.Corrections != 0 || c.Local.AckedSeq < minAck || len(c.RemotePlayers) != 1 {
			t.Errorf("client %d: %d corrections, ack %d and %d remote players, expected 0, at least %d and 1",
				i, c.Corrections, c.Local.AckedSeq, len(c.RemotePlayers), minAck)
		}
	}
}

func TestNoCorrectionsOnTheFarLinkAtAnyTickRate(t *testing.T) {
	for _, rate := range []netcode.TickRate{20, 30, 128} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			now := func() time.Duration { return time.Since(start) }
			clients := play(rate, time.Minute, connectSimulated, now)
			checkClients(t, clients, netcode.Seq(59*rate))
			for i, c := range clients {
				if c.Interpolation.BufferedTime <= 0 {
					t.Errorf("%d Hz, client %d: the snapshot buffer is starved", rate, i)
				}
			}
		})
	}
}

func TestPlaysOverWebRTC(t *testing.T) {
	checkClients(t, play(30, 2*time.Second, connectWebRTC, rtc.Now), 1)
}
