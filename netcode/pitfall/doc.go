// Package pitfall holds the mistakes that netcode tutorials really make. Do not copy from it.
//
// Each implements the same interface as the correct code in netcode, so a game can substitute it and measure the
// effect. The package imports only netcode.
package pitfall

import "slices"

// A Name selects a pitfall. The empty name is none.
type Name string

func (n Name) String() string { return string(n) }

// The pitfalls.
const (
	ComparePresentName Name = "compare-present"
	NoAckName          Name = "no-ack"
	ArrivalStampsName  Name = "arrival-stamps"
	SenderClockName    Name = "sender-clock"
	ReliableName       Name = "reliable"
	TrustClientName    Name = "trust-client"
)

// ClientSide lists the pitfalls that affect only the client that selects them. TrustClient is a server's mistake,
// so a real game never offers it.
var ClientSide = []Name{ComparePresentName, NoAckName, ArrivalStampsName, SenderClockName, ReliableName}

// All lists the pitfalls that the simulator and the lab offer.
var All = slices.Concat(ClientSide, []Name{TrustClientName})
