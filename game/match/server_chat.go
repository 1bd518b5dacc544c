package match

import (
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
)

const (
	chatLinesPerSecond = 1
	chatBurst          = 5
)

// takeChatTokens reports whether the client's rate limit allows lineCount more lines, and if so counts them.
func (c *ClientConn) takeChatTokens(now time.Duration, lineCount int) bool {
	return c.chatLimiter.AllowN(time.Unix(0, int64(now)), lineCount)
}

// relayChat sends chat to everyone or, if it is team chat, only to sender's side. Spectators are a side.
func (s *Server) relayChat(sender *ClientConn, chat protocol.Chat) {
	chat.From, chat.Text = sender.Name, protocol.SanitizeText(chat.Text, protocol.MaxChatWidth)
	side := s.getSide(sender)
	switch {
	case chat.Text == "":
	case chat.TeamOnly && !side.Spectator && side.Team == game.NoTeam:
		s.sendNotice(sender, "Not sent: this round has no teams.")
	case !sender.takeChatTokens(s.now, 1):
		s.sendNotice(sender, "Not sent: chat is limited to one line a second.")
	case chat.TeamOnly:
		for _, client := range s.clients {
			if s.getSide(client) == side {
				s.SendEvent(client, protocol.Event{Chat: &chat})
			}
		}
	default:
		s.Broadcast(protocol.Event{Chat: &chat})
		s.config.Log.Info("chat", "name", sender.Name, "text", chat.Text)
	}
}

func (s *Server) getSide(client *ClientConn) protocol.Side {
	if client.Spectator {
		return protocol.Side{Spectator: true}
	}
	return protocol.Side{Team: s.arena.Players[client.Slot].Team}
}
