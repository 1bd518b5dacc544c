package bot

import (
	"slices"
	"time"

	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode/netsim"
)

const (
	// AutoCount as Pool.Count fills the match to MinPlayerCount, with bots that human players replace.
	AutoCount = -1
	// MinPlayerCount is the player count that AutoCount maintains.
	MinPlayerCount = 4
)

// No two share an initial.
var names = []string{
	"Moth", "Kite", "Jinx", "Tin", "Wasp", "Echo", "Nova", "Byte", "Flint", "Gale", "Husk", "Ion", "Quill",
	"Rook", "Vex", "Zinc", "Ash", "Cog", "Dart", "Lynx", "Onyx", "Pike", "Slate", "Umber", "Xeno", "Yarrow",
}

// Name returns the name of the bot numbered index. Names repeat, and the server disambiguates them.
func Name(index int) string { return names[index%len(names)] }

// A Pool is a server's own bots: ordinary clients on in-memory connections.
type Pool struct {
	Server *match.Server
	Count  int // or AutoCount
	Level  Level
	Seed   uint64

	agents []*Agent
}

// NextDeadline returns the time at which Step next has work.
func (p *Pool) NextDeadline() time.Duration {
	next := netsim.Never
	for _, agent := range p.agents {
		next = min(next, agent.NextDeadline())
	}
	return next
}

// Step steps every bot, and removes those that are disconnected.
func (p *Pool) Step(now time.Duration) {
	for _, agent := range p.agents {
		agent.Step(now)
	}
	p.agents = slices.DeleteFunc(p.agents, func(a *Agent) bool { return a.View().Closed })
}

// Configure sets p.Count and p.Level. A bot's level, and whether a human replaces it, are fixed when it joins,
// so a change to either disconnects the bots, and the next Resize adds new ones.
func (p *Pool) Configure(count int, level Level, now time.Duration) {
	if level != p.Level || (count == AutoCount) != (p.Count == AutoCount) {
		for _, agent := range p.agents {
			agent.Disconnect(now)
		}
		p.agents = nil
	}
	p.Count, p.Level = count, level
}

// Resize adds or removes bots to match p.Count.
func (p *Pool) Resize(now time.Duration) {
	targetCount := p.Count
	if targetCount == AutoCount {
		targetCount = max(0, min(MinPlayerCount, p.Server.MaxPlayers())-p.Server.ReservedSlotCount())
	}
	for len(p.agents) > targetCount {
		p.agents[len(p.agents)-1].Disconnect(now)
		p.agents = p.agents[:len(p.agents)-1]
	}
	for index := len(p.agents); index < targetCount && p.Server.PlayerCount() < p.Server.MaxPlayers(); index++ {
		clientConn, serverConn := netsim.NewPipe()
		hello := protocol.Hello{Name: Name(index), Bot: true, Replaceable: p.Count == AutoCount}
		_, err := p.Server.AddClient(serverConn, hello)
		if err != nil {
			return
		}
		p.Seed++
		client := match.NewClient(clientConn, match.ClientConfig{Settings: match.DefaultSettings(netsim.LAN)}, now)
		agent := NewAgent(client, NewFighter(p.Level, index, p.Seed))
		agent.InputDelay = 0 // their latency is not measured, and this saves a second wakeup per tick
		p.agents = append(p.agents, agent)
	}
}
