package protocol

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/internal/sanitize"
)

// Limits on untrusted text, in columns.
const (
	MaxNameWidth    = 12
	MaxMapNameWidth = 16
	MaxChatWidth    = 60
	maxErrorWidth   = 120
)

// A Hello identifies a client during signaling, before there is a connection.
type Hello struct {
	Name        string
	Token       string `json:",omitempty"` // identifies a reconnecting client
	Spectator   bool   `json:",omitempty"`
	Bot         bool   `json:",omitempty"`
	Replaceable bool   `json:",omitempty"` // the server may remove it to free a slot

	Team game.Team `json:",omitzero"` // the one that it asks for

	// ReconnectKey replaces the password if that changes during the session. Signaling is not encrypted, so the key
	// travels in an Event instead.
	ReconnectKey string `json:"-"`
}

// An Event is a reliable message. Any subset of its fields may be set.
type Event struct {
	// From the server.
	Welcome   *Welcome      `json:",omitempty"`
	MapChange *MapChange    `json:",omitempty"`
	Rules     *game.Rules   `json:",omitempty"` // changed in the middle of a round
	Roster    []RosterEntry `json:",omitempty"`
	Notice    string        `json:",omitempty"`

	Standings  *Standings `json:",omitzero"`
	Spectators []string   `json:",omitzero"` // every name; nil if unchanged

	// From a client.
	Options      *ClientOptions `json:",omitempty"`
	Side         *Side          `json:",omitzero"` // a request to change to it
	ReconnectKey string         `json:",omitzero"` // see Hello

	// From either.
	Extension  Extension   `json:",omitempty"`
	Chat       *Chat       `json:",omitempty"`
	Disconnect *Disconnect `json:",omitempty"`
}

// An Extension is the payload of a feature outside the match, which passes it to a hook without decoding it.
type Extension = json.RawMessage

// A Welcome assigns a client its slot, when it joins and when it switches between playing and spectating.
type Welcome struct {
	Name      string // made unique
	Slot      game.Slot
	Spectator bool
	Tick      game.Tick
}

// A MapChange is the map and rules that an epoch is played on.
type MapChange struct {
	Epoch     MapEpoch
	Name, Map string
	Rules     game.Rules
}

// A RosterEntry names the player in a slot. A Generation of 0 means that the player has left.
type RosterEntry struct {
	Slot       game.Slot
	Generation uint8
	Name       string
	Bot        bool `json:",omitempty"`
	Kicked     bool `json:",omitempty"` // the cause of leaving
	Spectator  bool `json:",omitzero"`  // the player has left the slot to spectate
}

// ClientOptions are the settings that a client requests for its own connection.
type ClientOptions struct {
	NoRewind           bool
	InterpolationDelay time.Duration // the server checks render times against it
}

// A Chat is a chat message. The server sets From.
type Chat struct {
	From, Text string
	TeamOnly   bool `json:",omitzero"`
}

// A Side is a team, or the spectators. The zero Side is a player on any team.
type Side struct {
	Team      game.Team
	Spectator bool
}

// A Disconnect closes a connection deliberately, so that the peer does not wait for a reconnection.
type Disconnect struct {
	Reason  string
	IsError bool `json:",omitempty"` // false if the game ended normally
}

// Marshal encodes a Hello or an Event.
func Marshal[M Hello | Event](message M) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err) // no field can fail
	}
	return data
}

// Unmarshal decodes a Hello or an Event. Its strings are untrusted: pass them through SanitizeText.
func Unmarshal[M Hello | Event](data []byte) (M, error) {
	var message M
	err := json.Unmarshal(data, &message)
	if err != nil {
		// The error can quote the peer's text, and is shown in a terminal.
		return message, fmt.Errorf("%w: %s", ErrMalformed, SanitizeText(err.Error(), maxErrorWidth))
	}
	return message, nil
}

// The glyph @ is reserved for the local player.
var atSignReplacer = strings.NewReplacer("@", "(at)", "\uff20", "(at)", "\ufe6b", "(at)")

// SanitizeText makes untrusted text safe to display in at most width columns.
func SanitizeText(s string, width int) string { return sanitize.Line(atSignReplacer.Replace(s), width) }
