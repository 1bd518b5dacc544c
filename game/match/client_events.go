package match

import (
	"fmt"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
)

// Limits on what a client accepts from a server. Widths are in columns.
const (
	maxNoticeWidth = 200
	maxServerTime  = 1 << 58 // far from overflow
)

// matchState is what a client knows from the server's reliable events.
type matchState struct {
	localName  string
	welcomed   bool
	localSlot  game.Slot
	spectating bool
	rules      game.Rules
	roster     *Roster
	standings  protocol.Standings
	spectators []string

	mapEpoch     protocol.MapEpoch
	announcedMap *game.Map // of mapEpoch
	activeMap    *game.Map // announcedMap, once a snapshot of mapEpoch has arrived

	closed     bool
	disconnect *protocol.Disconnect
}

func (m *matchState) isLocal(slot game.Slot) bool { return slot == m.localSlot && !m.spectating }

// handleEvent trusts the server to run the game, but validates whatever could exhaust memory or reach the terminal.
func (c *Client) handleEvent(data []byte, now time.Duration) {
	event, err := protocol.Unmarshal[protocol.Event](data)
	if err == nil {
		err = c.applyEvent(event, now)
	}
	if err != nil {
		reason := fmt.Sprintf("the host sent an invalid event (%v); check that you both run the same version", err)
		c.match.disconnect = &protocol.Disconnect{Reason: protocol.SanitizeText(reason, maxNoticeWidth), IsError: true}
		c.link.Close()
	}
}

func (c *Client) applyEvent(event protocol.Event, now time.Duration) error {
	if err := c.applyMapChange(event.MapChange); err != nil {
		return err
	}
	if err := c.applyRoster(event.Roster, now); err != nil {
		return err
	}
	if err := c.applyWelcome(event.Welcome); err != nil {
		return err
	}
	c.match.applyStandings(event)
	if event.Rules != nil {
		c.match.rules = *event.Rules
	}
	if chat := event.Chat; chat != nil {
		sender := c.match.roster.findByName(protocol.SanitizeText(chat.From, protocol.MaxNameWidth))
		text := protocol.SanitizeText(chat.Text, protocol.MaxChatWidth)
		c.feed.publish(Notice{Kind: ChatNotice, Actor: sender, Text: text, TeamOnly: chat.TeamOnly}, now)
	}
	if event.Notice != "" {
		c.feed.publish(Notice{Kind: ServerNotice, Text: protocol.SanitizeText(event.Notice, maxNoticeWidth)}, now)
	}
	if event.Extension != nil && c.OnExtension != nil {
		c.OnExtension(event.Extension)
	}
	if event.Disconnect != nil {
		event.Disconnect.Reason = protocol.SanitizeText(event.Disconnect.Reason, maxNoticeWidth)
		c.match.disconnect = event.Disconnect
	}
	return nil
}

func (c *Client) applyMapChange(change *protocol.MapChange) error {
	if change == nil {
		return nil
	}
	announcedMap, err := game.ReadMap("map", strings.NewReader(change.Map))
	if err != nil {
		return err
	}
	announcedMap.Name = protocol.SanitizeText(change.Name, protocol.MaxMapNameWidth)
	c.match.announcedMap, c.match.mapEpoch, c.match.rules = announcedMap, change.Epoch, change.Rules
	c.local.rules.collisionMap = nil
	return nil
}

func (c *Client) applyWelcome(welcome *protocol.Welcome) error {
	switch {
	case welcome == nil:
		return nil
	case c.match.announcedMap == nil:
		return fmt.Errorf("%w: welcome before any map", protocol.ErrMalformed)
	case welcome.Tick < 0 || welcome.Tick > game.TickAt(maxServerTime):
		return fmt.Errorf("%w: welcome at tick %d", protocol.ErrMalformed, welcome.Tick)
	}
	if err := validateSlot(welcome.Slot); err != nil {
		return err
	}
	if c.match.welcomed {
		c.local.leaveSlot()
	} else {
		c.snapshots.newestTick = welcome.Tick
	}
	c.match.welcomed, c.match.localSlot, c.match.spectating = true, welcome.Slot, welcome.Spectator
	c.match.localName = protocol.SanitizeText(welcome.Name, protocol.MaxNameWidth)
	return nil
}

func (c *Client) applyRoster(entries []protocol.RosterEntry, now time.Duration) error {
	if len(entries) == 0 {
		return nil
	}
	roster := *c.match.roster
	for _, entry := range entries {
		if err := validateSlot(entry.Slot); err != nil {
			return err
		}
		entry.Name = protocol.SanitizeText(entry.Name, protocol.MaxNameWidth)
		previous := roster[entry.Slot]
		roster[entry.Slot] = RosterEntry{RosterEntry: entry}
		switch {
		case !c.match.welcomed || entry.Generation == previous.Generation:
		case entry.Generation != 0 && !entry.Bot:
			c.feed.publish(Notice{Kind: JoinNotice, Actor: roster[entry.Slot]}, now)
		case entry.Spectator:
			c.feed.publish(Notice{Kind: SpectateNotice, Actor: previous}, now)
		case entry.Kicked:
			c.feed.publish(Notice{Kind: KickNotice, Actor: previous}, now)
		case entry.Generation == 0 && !previous.Bot:
			c.feed.publish(Notice{Kind: LeaveNotice, Actor: previous}, now)
		}
	}
	roster.AssignTags()
	c.match.roster = &roster
	return nil
}

func validateSlot(slot game.Slot) error {
	if slot >= game.MaxPlayers {
		return fmt.Errorf("%w: player slot %d, expected less than %d", protocol.ErrMalformed, slot, game.MaxPlayers)
	}
	return nil
}
