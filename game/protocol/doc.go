// Package protocol owns the messages between a server and a client, and their encoding.
//
// Inputs and snapshots are binary packets, because up to sixty are sent a second. Events are rare and reliable, and
// are JSON. Every decoder treats its input as untrusted. The package imports game, netcode and internal/sanitize,
// and keeps no state but reusable buffers.
package protocol

// Version changes whenever two builds become incompatible, in their encoding or in their rules.
const Version = 2
