package sshserver

import "time"

// The limits that docs/ssh.md states.
const (
	maxConnections          = 128
	maxConnectionsPerIP     = 80 // a full game may come from one shared machine
	maxHandshakes           = 96
	maxHandshakesPerIP      = 64
	maxColumns, maxRows     = 400, 120
	maxInputBytesPerSecond  = 32 << 10
	maxBusyFraction         = 0.1 // of one core, for a guest's screen
	maxBusyBurst            = 2 * time.Second
	handshakeTimeout        = 2 * time.Minute // includes confirming the host key and typing the password
	keepaliveTimeout        = 15 * time.Second
	idleTimeout             = time.Hour
	closeTimeout            = 2 * time.Second // for the last output to reach the guest
	unresponsiveTimeout     = 2 * time.Second // after this, the same guest may take over the player
	maxEnvironmentValueSize = 64
)
