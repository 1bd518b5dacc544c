package render

import (
	"cmp"
	"slices"
	"time"

	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	killNoticeDuration = 5 * time.Second
	chatNoticeDuration = 12 * time.Second
)

// DrawFeed draws chat and server notices on the left and kills and flag events on the right, newest first.
func DrawFeed(c canvas.Canvas, view *match.View) {
	width, height := c.Size()
	chatWidths := make([]int, max(0, height)) // by row
	row := 0
	for _, notice := range slices.Backward(view.Feed) {
		if row < height && !isCombatNotice(&notice) && isRecent(view, notice.Time, chatNoticeDuration) {
			chatWidths[row] = drawNotice(c, 0, row, view, &notice)
			row++
		}
	}
	row, right := 0, width
	for _, notice := range slices.Backward(view.Feed) {
		if row >= height || !isCombatNotice(&notice) || !isRecent(view, notice.Time, killNoticeDuration) {
			continue
		}
		noticeWidth := drawNotice(c.Sub(0, 0, 0, 0), 0, 0, view, &notice) // an empty canvas only measures
		x := right - noticeWidth
		if x > chatWidths[row]+1 {
			drawNotice(c, x, row, view, &notice)
		}
		if height > 1 {
			row++
		} else {
			right = x - 3 // a single row takes kills side by side
		}
	}
}

func isCombatNotice(notice *match.Notice) bool {
	return notice.Kind == match.KillNotice || notice.Kind == match.FlagNotice
}

// drawNotice draws notice from column x of row y, and returns the column after it.
func drawNotice(c canvas.Canvas, x, y int, view *match.View, notice *match.Notice) int {
	writer := &TextWriter{c, x, y}
	switch notice.Kind {
	case match.ChatNotice:
		writeName(writer, view, notice.Actor, "")
		if notice.TeamOnly {
			writer.Write(" [team] ", Good).Write(notice.Text, Foreground(Green))
		} else {
			writer.Write(": ", Faint).Write(notice.Text, Foreground(White))
		}
	case match.SpectateNotice:
		writer.Write(notice.Actor.Name, Strong).Write(" is watching", Faint)
	case match.KillNotice:
		writeName(writer, view, notice.Actor, "You").Write(" -", Faint)
		writer.Write(notice.Weapon.String(), Foreground(weaponColors[notice.Weapon]))
		writer.Write("-> ", Faint)
		writeName(writer, view, notice.Target, "you")
	case match.JoinNotice:
		writeName(writer, view, notice.Actor, "").Write(" joined", Faint)
	case match.LeaveNotice:
		writeName(writer, view, notice.Actor, "").Write(" left", Faint)
	case match.KickNotice:
		writeName(writer, view, notice.Actor, "").Write(" was kicked", Faint)
	case match.FlagNotice:
		writeFlagNotice(writer, view, notice)
	case match.ServerNotice:
		writer.Write(notice.Text, Foreground(Orange))
	}
	return writer.X
}

// writeName writes player's name in its color. A non-empty localName replaces the name of the local player.
func writeName(writer *TextWriter, view *match.View, player match.RosterEntry, localName string) *TextWriter {
	switch {
	case player.Generation == 0:
		return writer.Write(cmp.Or(player.Name, "?"), Strong)
	case view.IsLocal(player.Slot):
		return writer.Write(cmp.Or(localName, player.Name), Accent)
	case int(player.Slot) < len(view.Players):
		return writer.Write(player.Name, Bold(PlayerColor(player.Slot, view.Players[player.Slot].Team)))
	}
	return writer.Write(player.Name, Strong)
}
