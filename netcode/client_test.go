package netcode_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

type jsonCodec[M any] struct{}

func (jsonCodec[M]) Encode(message M) []byte {
	data, _ := json.Marshal(message)
	return data
}

func (jsonCodec[M]) Decode(data []byte) (message M, err error) {
	err = json.Unmarshal(data, &message)
	return message, err
}

// A fixture is a server and two clients on the far link. Each client holds an input of +1.
type fixture struct {
	t       *testing.T
	now     time.Duration
	server  *netcode.Server[position, int]
	clients []*netcode.Client[position, int]
	conns   []netcode.Conn

	frameCount, starvedCount int
}

func newFixture(t *testing.T, rate netcode.TickRate) *fixture {
	game := netcode.Game[position, int]{
		Rate: rate, Rules: rules{},
		Inputs: jsonCodec[netcode.InputBatch[int]]{}, Snapshots: jsonCodec[netcode.Snapshot[position]]{},
	}
	f := &fixture{t: t, server: netcode.NewServer(game)}
	for seed := range uint64(2) {
		serverEnd, clientEnd := netsim.NewPipe()
		f.server.AddClient(serverEnd, 100)
		f.clients = append(f.clients, netcode.NewClient(game, netsim.New(clientEnd, netsim.Far, seed)))
		f.conns = append(f.conns, serverEnd)
	}
	f.run(2 * time.Second)
	f.frameCount, f.starvedCount = 0, 0
	return f
}

func (f *fixture) run(duration time.Duration) {
	for end := f.now + duration; f.now < end; f.now += 2 * ms {
		err := f.server.Step(f.now)
		for _, client := range f.clients {
			err = errors.Join(err, client.Step(f.now, 1))
		}
		if err != nil {
			f.t.Fatal(err)
		}
		f.frameCount++
		if f.clients[0].Interpolation.BufferedTime <= 0 {
			f.starvedCount++
		}
	}
}

func TestClientsStayInStepAtAnyTickRate(t *testing.T) {
	for _, rate := range []netcode.TickRate{20, 30, 128} {
		f := newFixture(t, rate)
		f.run(time.Minute)
		client, expected := f.clients[0], position(100+62*rate)
		if client.Corrections != 0 || f.starvedCount > f.frameCount/200 {
			t.Errorf("%d Hz: %d corrections, and %d of %d frames starved", rate, client.Corrections, f.starvedCount, f.frameCount)
		}
		if got := client.RemotePlayers[2]; got > expected || got < expected-position(rate) {
			t.Errorf("%d Hz: the other player is at %d, expected within a second before %d", rate, got, expected)
		}
	}
}

func TestServerSideChangeIsCorrectedOnce(t *testing.T) {
	f := newFixture(t, 30)
	f.server.Players[1] -= 50
	f.run(time.Second)
	client := f.clients[0]
	if expected := position(50 + client.Local.NewestSeq); client.Corrections != 1 || client.Local.State != expected {
		t.Errorf("%d corrections and position %d, expected 1 and %d", client.Corrections, client.Local.State, expected)
	}
}

func TestClosedConnectionRemovesItsPlayer(t *testing.T) {
	f := newFixture(t, 30)
	f.conns[1].Close()
	f.run(time.Second)
	if len(f.server.Players) != 1 || len(f.clients[0].RemotePlayers) != 0 {
		t.Errorf("the server has %v, and the client has %v", f.server.Players, f.clients[0].RemotePlayers)
	}
}

func TestOversizedSnapshotIsAnError(t *testing.T) {
	f := newFixture(t, 30)
	for id := range netcode.PlayerID(300) {
		f.server.Players[10+id] = 0
	}
	if err := f.server.Step(f.now + time.Second); err == nil || !strings.Contains(err.Error(), "limit of 1200") {
		t.Errorf("got %v, expected the size limit", err)
	}
}
