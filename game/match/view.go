package match

import (
	"math"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// A View is one frame of one client: all that a renderer, a bot or a metrics collector may know. It is output only;
// the Client never reads it. Its times are on the client's clock, except RenderTime.
type View struct {
	Now        time.Duration
	Map        *game.Map // nil until the first snapshot
	Rules      game.Rules
	RoundState game.RoundState
	Tick       game.Tick     // of the newest snapshot
	RenderTime time.Duration // of Players, on the server's clock
	LocalSlot  game.Slot
	LocalName  string
	Spectating bool

	Local   LocalView
	Players []game.PlayerSnapshot // by slot, interpolated; LocalSlot is included, as other clients see it
	Details []PlayerDetail        // by slot
	Shots   []VisibleShot
	Flags   game.Flags // as of RenderTime, unlike RoundState.Flags
	Roster  *Roster
	Feed    []Notice // oldest first

	// These are immutable: a change replaces them.
	Standings  protocol.Standings
	Spectators []string

	HitConfirmTime time.Duration  // when the server last confirmed a hit by the local player
	DamageTime     time.Duration  // when it last reported damage to the local player
	LastDeath      game.DeathInfo // of the local player

	Settings           Settings
	Rates              netcode.SendRates // in force
	InterpolationDelay time.Duration     // in force
	RoundTrip          time.Duration
	Loss               int           // percent of recent snapshots
	BufferedTime       time.Duration // how far the snapshot buffer reaches past RenderTime; zero is starvation
	Counters           Counters
	SnapshotAge        time.Duration // since the last snapshot arrived
	Closed             bool
	Disconnect         *protocol.Disconnect // the reason, if the server gave one
}

// LocalView is the local player.
type LocalView struct {
	game.Body // predicted, with error smoothing applied to the position
	game.Status
	ServerPos game.Vec    // the authoritative position in the newest snapshot
	Pending   []game.Vec  // the predicted position after each pending input
	Seq       netcode.Seq // of the newest input
}

// A PlayerDetail is the state of a slot that is not interpolated.
type PlayerDetail struct {
	Latest game.PlayerSnapshot // in the newest snapshot
	game.Score
	DamageTime time.Duration // when its interpolated health last fell
}

// IsLocal reports whether slot is the local player's.
func (v *View) IsLocal(slot game.Slot) bool { return slot == v.LocalSlot && !v.Spectating }

// CopyFrom makes v a deep copy of source, reusing v's memory.
func (v *View) CopyFrom(source *View) {
	old := *v
	*v = *source
	v.Local.Pending = append(old.Local.Pending[:0], source.Local.Pending...)
	v.Players = append(old.Players[:0], source.Players...)
	v.Details = append(old.Details[:0], source.Details...)
	v.Shots = append(old.Shots[:0], source.Shots...)
	v.Feed = append(old.Feed[:0], source.Feed...)
}

// writeView collects the output of the client's parts.
func (c *Client) writeView(now time.Duration) {
	v := &c.view
	v.Now, v.SnapshotAge = now, now-c.snapshots.lastReceiveTime
	v.Tick, v.RoundState = c.snapshots.latest.Tick, c.snapshots.latest.RoundState

	v.Map, v.Rules, v.Roster = c.match.activeMap, c.match.rules, c.match.roster
	v.LocalSlot, v.Spectating = c.match.localSlot, c.match.spectating
	v.LocalName, v.Standings, v.Spectators = c.match.localName, c.match.standings, c.match.spectators
	v.Closed, v.Disconnect = c.match.closed, c.match.disconnect

	c.local.writeView(&v.Local, now)
	v.DamageTime, v.LastDeath = c.local.damageTime, c.local.lastDeath

	v.Players, v.Details = c.remote.players, c.remote.details
	v.RenderTime, v.BufferedTime = c.remote.RenderTime, c.remote.BufferedTime

	v.Shots, v.HitConfirmTime = c.shots.visible, c.shots.hitConfirmTime
	v.Feed, v.Flags = c.feed.notices, c.flags.rendered
	v.RoundTrip, v.Loss = c.stats.link.RoundTrip, int(math.Round(100*c.stats.link.Loss))
	v.Rates, v.InterpolationDelay, v.Counters = c.rateController.Rates, c.remote.CurrentDelay(), c.stats.Counters
}
