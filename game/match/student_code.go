package match

import (
	"cmp"
	"time"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/netcode"
)

// StudentCode is techniques that were loaded at run time, and that can fail.
type StudentCode struct {
	Techniques Techniques
	// Err returns the first failure, after which that technique behaves as the reference one.
	Err func() error
}

// SelectLagCompensator returns the ServerConfig.LagCompensator for a simulation whose clients have s and techniques.
// A real server never runs a student's, because it would test other players' shots too.
func (s *Settings) SelectLagCompensator(techniques Techniques) LagCompensator {
	return s.selectTechniques(cmp.Or(techniques, defaultTechniques())).LagCompensator
}

// reportStudentCode says in the feed that the student's code is running, and later its first failure, once each.
func (c *Client) reportStudentCode(now time.Duration) {
	code := c.settings.StudentCode
	if code == nil || c.studentErrorShown {
		return
	}
	if !c.studentCodeShown {
		c.studentCodeShown = true
		c.feed.publish(Notice{Kind: ServerNotice, Text: "You are playing on your own code."}, now)
	}
	if err := code.Err(); err != nil {
		c.studentErrorShown = true
		// The feed shows the newest notice on top.
		c.feed.publish(Notice{Kind: ServerNotice, Text: "The built-in code has replaced that file."}, now)
		c.feed.publish(Notice{Kind: ServerNotice, Text: DescribeStudentError(err)}, now)
	}
}

// DescribeStudentError returns err as one line that is safe to draw.
func DescribeStudentError(err error) string { return protocol.SanitizeText(err.Error(), 70) }

// rewindWith copies slot's history and present state into a buffer for compensator.
func (h *playerHistory) rewindWith(
	compensator LagCompensator, slot game.Slot, rewind time.Duration,
) game.PlayerSnapshot {
	var buffer netcode.Buffer[game.PlayerSnapshot]
	for tick := h.arena.Tick - game.HistoryTicks; tick < h.arena.Tick; tick++ {
		if world := h.history.At(max(0, tick)); world != nil {
			buffer.Insert(game.TimeOf(tick), world.PlayerSnapshot(slot))
		}
	}
	serverTime := game.TimeOf(h.arena.Tick)
	buffer.Insert(serverTime, h.arena.PlayerSnapshot(slot))
	return compensator.Rewind(buffer, serverTime, serverTime-rewind)
}
