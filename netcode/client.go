package netcode

import (
	"maps"
	"time"
)

// A Client is one player's side of a Game. After each Step, render Local.State and RemotePlayers.
type Client[S Blendable[S], I any] struct {
	Local         LocalPlayer[S, I]
	Interpolation Interpolation[S]
	RemotePlayers map[PlayerID]S // at the render time
	Corrections   int            // mispredictions so far

	game    Game[S, I]
	conn    Conn
	buffers map[PlayerID]*Buffer[S]
}

// NewClient returns a client for a conn whose other end was given to Server.AddClient.
func NewClient[S Blendable[S], I any](game Game[S, I], conn Conn) *Client[S, I] {
	// At a low tick rate the delay must span three snapshots, to bridge a lost one.
	delay := max(DefaultInterpolationDelay, game.Rate.TimeOf(3))
	return &Client[S, I]{
		Local: NewLocalPlayer(game.Rules, game.Rate, 0), Interpolation: NewInterpolation[S](delay),
		RemotePlayers: map[PlayerID]S{}, game: game, conn: conn, buffers: map[PlayerID]*Buffer[S]{},
	}
}

// Step runs one frame, with input as the current state of the controls. Call it at any frame rate.
// It fails only if the pending inputs are too large to send.
func (c *Client[S, I]) Step(now time.Duration, input I) error {
	for snapshot, arrivalTime := range receiveAll(c.conn, c.game.Snapshots, now) {
		c.applySnapshot(snapshot, arrivalTime)
	}
	inputCount := c.Local.DueInputCount(now)
	if !c.Interpolation.Advance(now) {
		return nil // the first snapshot brings the state to predict from
	}
	clear(c.RemotePlayers)
	for id, buffer := range c.buffers {
		c.RemotePlayers[id] = c.Interpolation.Sample(buffer)
	}
	if inputCount == 0 {
		return nil
	}
	for range inputCount {
		c.Local.AddInput(input)
	}
	return sendPacket(c.conn, c.game.Inputs.Encode(c.Local.NextBatch(now)), now)
}

func (c *Client[S, I]) applySnapshot(snapshot Snapshot[S], arrivalTime time.Duration) {
	result, isNewest := c.Local.ApplySnapshot(snapshot.Tick, snapshot.Ack, snapshot.Players[snapshot.LocalID])
	if result.Replayed && c.Local.NewestSeq > 0 {
		c.Corrections++
	}
	if isNewest {
		c.Local.Dilation.ApplyBufferStatus(snapshot.Status)
		c.updatePlayerList(snapshot)
	}
	// A late snapshot is too old to reconcile with, but it still fills a gap in the snapshot buffers.
	sampleTime := c.Interpolation.StampSnapshot(SnapshotArrival{
		ServerTime: c.game.Rate.TimeOf(snapshot.Tick), ArrivalTime: arrivalTime,
	})
	for id, state := range snapshot.Players {
		if buffer := c.buffers[id]; buffer != nil {
			buffer.Insert(sampleTime, state)
		}
	}
}

func (c *Client[S, I]) updatePlayerList(snapshot Snapshot[S]) {
	maps.DeleteFunc(c.buffers, func(id PlayerID, _ *Buffer[S]) bool {
		_, present := snapshot.Players[id]
		return !present
	})
	for id := range snapshot.Players {
		if id != snapshot.LocalID && c.buffers[id] == nil {
			c.buffers[id] = new(Buffer[S])
		}
	}
}
