package render

import (
	"slices"
	"time"

	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	maxChatHistory   = 200
	chatHistoryWidth = 76
)

// A ChatHistory keeps the chat and the server's notices after they leave the feed, and across reconnects.
type ChatHistory struct {
	notices      []match.Notice // oldest first
	observedTime time.Duration
}

// Observe adds the notices of view that are newer than the last call.
func (h *ChatHistory) Observe(view *match.View) {
	for _, notice := range view.Feed {
		isText := notice.Kind == match.ChatNotice || notice.Kind == match.ServerNotice
		if isText && notice.Time > h.observedTime {
			h.notices = append(h.notices, notice)
		}
	}
	h.notices = h.notices[max(0, len(h.notices)-maxChatHistory):]
	h.observedTime = view.Now
}

// Draw draws a dialog in the center of c, newest line last. scroll counts rows back from the newest.
func (h *ChatHistory) Draw(c canvas.Canvas, view *match.View, scroll *Scroll) {
	lines := h.wrapLines(view)
	slices.Reverse(lines)
	_, height := c.Size()
	visible := scroll.selectRows(len(lines), height-2, -1)
	box := DrawDialog(c, "Chat history", chatHistoryWidth, max(1, len(visible)))
	if len(lines) == 0 {
		box.DrawTextCentered(0, "Nobody has said anything yet.", Plain)
	}
	for i, index := range visible {
		drawNotice(box, 0, len(visible)-1-i, view, &lines[index])
	}
}

// wrapLines splits each notice that is wider than the dialog into several.
func (h *ChatHistory) wrapLines(view *match.View) (lines []match.Notice) {
	for _, notice := range h.notices {
		if view.Roster[notice.Actor.Slot].Generation != notice.Actor.Generation {
			notice.Actor.Generation = 0 // the slot's color is now another player's
		}
		text := notice.Text
		notice.Text = ""
		prefixWidth := drawNotice(canvas.New(0, 0), 0, 0, view, &notice) // an empty canvas only measures
		for _, line := range canvas.Wrap(text, chatHistoryWidth-prefixWidth) {
			notice.Text = line
			lines = append(lines, notice)
		}
	}
	return lines
}
