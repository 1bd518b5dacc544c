package match

import (
	"cmp"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// pingReportInterval is the number of inputs between reports of the round-trip time for the scoreboard.
const pingReportInterval = 2 * game.TicksPerSecond

// A ClientConfig configures a Client.
type ClientConfig struct {
	Settings   Settings
	Seed       uint64     // of the simulated link
	Techniques Techniques // zero for the default ones
}

// A Client is one screen's side of a match. Each part has its own state and its own file:
//
//	             .-> localPrediction -----.
//	snapshots --+--> remoteInterpolation --+--> View
//	             '-> shotTracker ---------'
type Client struct {
	// OnReconcile, if set, is called for each snapshot that caused a replay or a correction.
	OnReconcile func(Reconciliation)
	// OnExtension, if set, is called with each extension event from the server.
	OnExtension func(protocol.Extension)

	link       *netsim.Link
	packetConn netcode.Conn // link, or a pitfall that wraps it
	settings   Settings
	techniques Techniques // before settings replace any

	studentCodeShown  bool
	studentErrorShown bool

	match     matchState
	snapshots snapshotReceiver
	local     localPrediction
	remote    remoteInterpolation
	shots     shotTracker
	flags     flagTracker
	feed      noticeFeed
	stats     netStats

	rateController netcode.RateController
	sendScheduler  sendScheduler
	packet         []byte
	view           View
}

// NewClient returns a client for a conn whose other end was given to Server.AddClient.
func NewClient(conn netcode.Conn, config ClientConfig, now time.Duration) *Client {
	c := &Client{
		link:       netsim.New(conn, config.Settings.Link, config.Seed),
		techniques: cmp.Or(config.Techniques, defaultTechniques()),
		match:      matchState{roster: new(Roster)},
		snapshots:  snapshotReceiver{assembled: game.NewHistory[assembledSnapshot](), lastReceiveTime: now},
	}
	c.local.LocalPlayer = netcode.NewLocalPlayer(&c.local.rules, game.TickRate, now)
	c.Configure(config.Settings, now)
	c.rateController = netcode.NewRateController(game.TickRate)
	c.sendScheduler.credit = game.TicksPerSecond // no snapshot comes until the first packet has been sent
	c.writeView(now)
	return c
}

// Configure changes the simulated link and the netcode settings, at any time.
func (c *Client) Configure(settings Settings, now time.Duration) {
	previous := c.settings
	c.settings, c.view.Settings = settings, settings
	c.link.Profile, c.packetConn = settings.Link, settings.wrapConn(c.link)
	if settings.Link != previous.Link {
		c.rateController.ResetBaseline(now + 2*max(previous.Link.RoundTrip, settings.Link.RoundTrip) +
			settings.Link.ServerDelay)
	}
	techniques := settings.selectTechniques(c.techniques)
	c.local.configure(&settings, techniques)
	c.remote.configure(&settings, &previous, techniques)
	if options := settings.clientOptions(); options != previous.clientOptions() {
		c.SendEvent(protocol.Event{Options: &options}, now)
	}
}

// Link is the simulated link in front of the client's connection.
func (c *Client) Link() *netsim.Link { return c.link }

// View is the last frame. It changes at the next Step.
func (c *Client) View() *View { return &c.view }

// SetInput sets the state of the controls from now on. A key that is pressed and released within one tick still
// counts, once. So does a dash, however long it is held.
func (c *Client) SetInput(input game.Input, now time.Duration) {
	if input != c.local.heldInput {
		c.stats.startResponseTimer(c.local.NewestSeq+1, now)
	}
	c.local.setInput(input)
}

// HeldInput is the last input given to SetInput, without its dash.
func (c *Client) HeldInput() game.Input { return c.local.heldInput }

// SendEvent sends the server a reliable event.
func (c *Client) SendEvent(event protocol.Event, now time.Duration) { sendEvent(c.link, event, now) }

// Disconnect tells the server that the client is leaving, and closes the connection.
func (c *Client) Disconnect(now time.Duration) {
	c.SendEvent(protocol.Event{Disconnect: &protocol.Disconnect{}}, now)
	c.link.Close()
}

// NextDeadline is when Step next has work.
func (c *Client) NextDeadline() time.Duration {
	return min(c.local.NextInputTime, c.link.NextDeadline())
}

// Step runs a frame if one is due, and reports whether it did.
func (c *Client) Step(now time.Duration) bool {
	c.link.Flush(now)
	if now < c.local.NextInputTime {
		return false
	}
	c.receiveMessages(now)
	for range c.local.DueInputCount(now) {
		c.predictInput()
	}
	pinnedRates := netcode.SendRates{Input: c.settings.InputRate, Snapshot: c.settings.SnapshotRate}
	c.rateController.Update(now, &c.stats.link, c.settings.snapshotSlack(), pinnedRates)
	if c.sendScheduler.advance(c.rateController.Rates.Input) {
		c.sendInputs(now)
	}
	if c.match.activeMap != nil {
		c.remote.interpolate(c.snapshots.latest.Players, now)
		c.shots.advance(&c.match, &c.local, c.remote.RenderTime, now)
		c.feed.publishDueKills(c.remote.RenderTime, now)
		c.flags.advance(&c.match, &c.feed, c.remote.RenderTime, now)
		c.stats.stopResponseTimer(c.local.State.Seq, now)
	}
	c.reportStudentCode(now)
	c.writeView(now)
	return true
}

func (c *Client) receiveMessages(now time.Duration) {
	wasClosed := c.link.Closed() // checked first, so that no message sent before the close is missed
	for message, ok := c.link.Receive(now); ok && c.match.disconnect == nil; message, ok = c.link.Receive(now) {
		c.stats.PacketsDown++
		c.stats.BytesDown += int64(len(message.Data))
		switch {
		case protocol.IsPacket(message.Data):
			c.handleSnapshot(message, now)
		case message.Reliable:
			c.handleEvent(message.Data, now)
		}
	}
	c.match.closed = wasClosed && c.link.Closed() || c.match.disconnect != nil
}

// predictInput samples the controls for one tick, and predicts the movement and any shot.
func (c *Client) predictInput() {
	if c.match.activeMap == nil || c.match.spectating {
		return
	}
	// A replayed input never reaches this point, so no shot is shown twice.
	if shot, fired := c.local.predictInput(c.remote.RenderTime); fired {
		c.shots.addPredicted(shot, c.local.NewestSeq, &c.match, c.remote.players)
	}
}

func (c *Client) sendInputs(now time.Duration) {
	previousSeq := c.local.SentSeq
	batch := c.local.NextBatch(now)
	packet := protocol.InputPacket{
		NewestSeq:    batch.NewestSeq,
		SendTime:     protocol.TimestampOf(batch.SendTime),
		Commands:     batch.Inputs,
		SnapshotRate: uint8(c.rateController.Rates.Snapshot),
		Coalesced:    c.rateController.Rates.Input < game.TicksPerSecond*3/4,
		Baseline:     c.snapshots.baselineTick,
		HasPing:      previousSeq == 0 || batch.NewestSeq/pingReportInterval != previousSeq/pingReportInterval,
		Ping:         game.MillisOf(c.stats.link.RoundTrip),
	}
	c.packet = packet.Append(c.packet[:0])
	c.packetConn.Send(netcode.Message{Data: c.packet, Time: now})
	c.stats.PacketsUp++
	c.stats.BytesUp += int64(len(c.packet))
}
