package sim

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/metrics"
	"lagarena/game/protocol"
	"lagarena/netcode/netsim"
)

// A Match is a server and its clients, each with its own clock.
type Match struct {
	Server  *match.Server
	Clients []*Client
	Now     time.Duration // the simulation time, which is also the server's local time
	// Channel, if its Airtime is set before the first Join, is shared by every client.
	Channel netsim.SharedChannel
	// OnTick and OnFrame, if set, are called after each server tick and after each client frame.
	OnTick  func()
	OnFrame func(*Client)

	seed             uint64
	joinCount        uint64
	serverSuspension suspension
}

// A ClientConfig describes a client to Join.
type ClientConfig struct {
	protocol.Hello
	Controller bot.Controller // nil if the caller uses SetInput
	Settings   match.Settings
	Techniques match.Techniques
	ClockSkew  float64 // percent by which the client's clock runs fast
}

// A Client is a client in a Match.
type Client struct {
	*bot.Agent
	ServerSide  *match.ClientConn
	Collector   metrics.Collector
	SharedConns []*netsim.SharedConn // by netsim.Direction, if the match has a Channel

	clock      clock
	suspension suspension
	deadline   time.Duration // of its next step, in simulation time
}

// New returns a match with no clients. A test can choose startTime to reach a counter's wraparound.
func New(config match.ServerConfig, seed uint64, startTime time.Duration) *Match {
	return &Match{Server: match.NewServer(config, startTime), Now: startTime, seed: seed}
}

// Join connects a new client.
func (m *Match) Join(config ClientConfig) (*Client, error) {
	m.joinCount++
	config.Name = cmp.Or(config.Name, bot.Name(int(m.joinCount-1)))
	clientEnd, serverEnd := netsim.NewPipe()
	var sharedConns []*netsim.SharedConn
	if m.Channel.Airtime > 0 {
		sharedConns = []*netsim.SharedConn{netsim.Up: m.Channel.Wrap(clientEnd), netsim.Down: m.Channel.Wrap(serverEnd)}
		clientEnd, serverEnd = sharedConns[netsim.Up], sharedConns[netsim.Down]
	}
	serverConn := &localTimeConn{Conn: serverEnd, clock: newClock(0, 0), suspension: &m.serverSuspension}
	serverSide, err := m.Server.AddClient(serverConn, config.Hello)
	if err != nil {
		return nil, err
	}

	// A Fibonacci hash of the seed gives each client its own clock offset and tick phase.
	seed := m.seed<<16 + m.joinCount
	clockOffset := time.Duration(seed * 0x9e3779b97f4a7c15 >> 24)
	client := &Client{
		ServerSide:  serverSide,
		SharedConns: sharedConns,
		clock:       newClock(config.ClockSkew, clockOffset),
		deadline:    m.Now + clockOffset%game.TickInterval,
	}
	clientConn := &localTimeConn{Conn: clientEnd, clock: client.clock, suspension: &client.suspension}
	clientConfig := match.ClientConfig{Settings: config.Settings, Seed: seed, Techniques: config.Techniques}
	matchClient := match.NewClient(clientConn, clientConfig, client.LocalTime(client.deadline))
	client.Agent = bot.NewAgent(matchClient, config.Controller)
	m.Clients = append(m.Clients, client)
	return client, nil
}

// Remove stops stepping client. Unless it has called Disconnect, the server keeps it until it times out.
func (m *Match) Remove(client *Client) {
	m.Clients = slices.DeleteFunc(m.Clients, func(other *Client) bool { return other == client })
}

// LocalTime returns what the client's clock reads at simTime.
func (c *Client) LocalTime(simTime time.Duration) time.Duration { return c.clock.toLocalTime(simTime) }

// Suspend stops client's process from m.Now for duration.
func (m *Match) Suspend(client *Client, duration time.Duration) {
	client.suspension = suspension{start: m.Now, end: m.Now + duration}
	client.deadline = max(client.deadline, client.suspension.end)
}

// SuspendServer stops the server's process from m.Now for duration.
func (m *Match) SuspendServer(duration time.Duration) {
	m.serverSuspension = suspension{start: m.Now, end: m.Now + duration}
}

// Run advances the simulation by duration, stepping the server and the clients in deadline order.
func (m *Match) Run(duration time.Duration) {
	end := m.Now + duration
	for {
		deadline, client := m.findNextDeadline()
		m.Now = max(m.Now, min(deadline, end))
		switch {
		case deadline > end:
			return
		case client == nil:
			m.stepServer()
		default:
			m.stepClient(client)
		}
	}
}

// findNextDeadline returns the earliest deadline and its client, or nil if it is the server's.
func (m *Match) findNextDeadline() (deadline time.Duration, next *Client) {
	deadline = max(m.Server.NextDeadline(), m.serverSuspension.end)
	for _, client := range m.Clients {
		if client.deadline < deadline {
			deadline, next = client.deadline, client
		}
	}
	return deadline, next
}

func (m *Match) stepServer() {
	ticked := m.Server.Step(m.Now)
	if ticked && m.OnTick != nil {
		m.OnTick()
	}
}

func (m *Match) stepClient(client *Client) {
	hasNewFrame := client.Step(client.LocalTime(m.Now))
	client.deadline = client.clock.toSimTime(client.NextDeadline())
	if !hasNewFrame {
		return
	}
	client.Collector.Observe(client.View())
	if m.OnFrame != nil {
		m.OnFrame(client)
	}
}

// Metrics combines the metrics of all connected clients.
func (m *Match) Metrics() metrics.Metrics {
	var total metrics.Accumulator
	for _, client := range m.Clients {
		if !client.View().Closed {
			total.Add(client.Collector.Metrics(), 1)
		}
	}
	return total.Result()
}
