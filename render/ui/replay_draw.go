package ui

import (
	"fmt"
	"slices"

	"lagarena/game"
	"lagarena/game/recording"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
)

const replayHelp = "Space pause  Left/Right seek  -/+ speed  n next kill  r why?  ? keys  q quit"

func (s *replayScreen) Draw(c canvas.Canvas) {
	view := s.view
	width, height := c.Size()
	layout := newPlayLayout(width, height, view.Map, s.zoom, false)
	arena := layout.arena.in(c)
	s.camera.Zoom = layout.zoom
	s.camera.Follow(view.Map, view.Players[s.followedSlot].Pos, layout.arena.width, layout.arena.height)
	render.Viewport{Canvas: arena, Camera: s.camera, Map: view.Map}.DrawView(view)
	if s.showScores {
		render.DrawRoundScores(arena, "Scores", view, s.ranks, &s.scoresScroll)
	} else if view.RoundState.Phase == game.RoundOver && !s.isJustAfterRound() {
		render.DrawScoreboard(arena, view, s.ranks)
	}
	render.DrawCompactScoreboard(layout.sidebar.indented().in(c), s.ranks)
	s.drawHeader(layout.header.in(c))
	s.drawPlaybackBar(c, layout.status)
	render.DrawFeed(layout.feed.in(c), view)
	if s.notice != "" {
		layout.help.in(c).DrawText(0, 0, s.notice, render.Accent)
	} else {
		render.DrawKeyHelp(layout.help.in(c), 0, 0, replayHelp)
	}
	if view.RoundState.Phase == game.Paused {
		arena.DrawTextCentered(0, "  The game was paused here.  ", render.Selected)
	}
	if s.isAtEnd() && !s.reader.IsComplete {
		arena.DrawTextCentered(0, "  The file was cut short, and ends here.  ", render.Block(render.Orange))
	}
	if s.dialog != nil {
		s.dialog.Draw(c)
	}
}

// isJustAfterRound keeps the scoreboard from covering the shot that ended the round.
func (s *replayScreen) isJustAfterRound() bool {
	marks := s.reader.MarksBetween(s.view.Tick-game.TicksPerSecond, s.view.Tick)
	isRoundOver := func(mark recording.Mark) bool { return mark.Kind == recording.RoundOverMark }
	return !s.isAtEnd() && slices.ContainsFunc(marks, isRoundOver)
}

func (s *replayScreen) drawHeader(c canvas.Canvas) {
	right, _ := c.Size()
	if !s.reader.IsComplete {
		right = c.DrawTextRight(right, 0, " (file cut short)", render.Foreground(render.Orange))
	}
	if followed := s.view.Players[s.followedSlot]; followed.Present() {
		style := render.Bold(render.PlayerColor(s.followedSlot, followed.Team))
		right = c.DrawTextRight(right, 0, s.view.Roster[s.followedSlot].Name, style)
		right = c.DrawTextRight(right, 0, "Following ", render.Faint)
	}
	render.DrawHeader(c.Sub(0, 0, right, 1), s.view, s.ranks, "")
}

// drawPlaybackBar draws the speed, the timeline and the position.
func (s *replayScreen) drawPlaybackBar(c canvas.Canvas, row rectangle) {
	const stateWidth = 8
	state := fmt.Sprintf("> %gx", s.speed)
	switch {
	case s.isAtEnd():
		state = "end"
	case s.paused:
		state = "paused"
	case s.speed < 1:
		state = fmt.Sprintf("> 1/%gx", 1/s.speed)
	}
	row.in(c).DrawText(0, 0, state, render.Accent)
	total := formatTicks(s.reader.LastTick)
	clock := fmt.Sprintf(" %*s / %s", len(total), formatTicks(s.view.Tick), total)
	end := row.in(c).DrawTextRight(row.width, 0, clock, render.Plain)
	s.timelineBounds = rectangle{row.x + stateWidth, row.y, end - stateWidth, 1}
	for column := range s.timelineBounds.width {
		glyph, style := s.selectTimelineCell(s.findTickAtColumn(column), s.findTickAtColumn(column+1)-1)
		s.timelineBounds.in(c).Set(column, 0, glyph, style)
	}
}

// selectTimelineCell shows the most important mark from tick first to tick last.
func (s *replayScreen) selectTimelineCell(first, last game.Tick) (byte, canvas.Style) {
	marks := s.reader.MarksBetween(first, last)
	hasMark := func(kind recording.MarkKind) bool {
		return slices.ContainsFunc(marks, func(mark recording.Mark) bool { return mark.Kind == kind })
	}
	switch {
	case first <= s.view.Tick && s.view.Tick <= last:
		return 'O', render.Selected
	case hasMark(recording.RoundOverMark):
		return '|', render.Strong
	case hasMark(recording.CaptureMark):
		return 'F', render.Good
	case hasMark(recording.KillMark):
		return 'x', render.Foreground(render.Red)
	}
	return '-', render.Faint
}

// formatTicks gives minutes, seconds and hundredths, so that a step of one tick shows.
func formatTicks(tick game.Tick) string {
	hundredths := tick * 100 / game.TicksPerSecond
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}

func drawReplayKeys(c canvas.Canvas) {
	footer := DrawKeyList(c, []input.HelpRow{
		{Keys: "Space", Description: "pause"},
		{Keys: "- +", Description: "speed, from 1/8 to 16 times"},
		{Keys: ", .", Description: "one tick back or on"},
		{Keys: "Left, Right", Description: "5 seconds back or on"},
		{Keys: "PgUp, PgDn", Description: "a minute back or on"},
		{Keys: "Home, End, 0-9", Description: "start, end, or that tenth; or click the timeline"},
		{Keys: "n, b, c", Description: "next kill, previous kill, next capture"},
		{Keys: "r", Description: "that kill as the victim, the host and the shooter saw it"},
		{Keys: "Up, Down", Description: "follow another player"},
		{Keys: "Tab", Description: "scores, which Up and Down scroll"},
		{Keys: "q, Esc", Description: "quit"},
	}, 2)
	footer.DrawText(0, 1, "On the timeline: O now   x kill   F capture   | end of a round", render.Plain)
}
