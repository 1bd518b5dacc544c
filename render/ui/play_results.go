package ui

import (
	"slices"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
)

// standingsTicks is the last part of an intermission, which shows the evening's standings.
const standingsTicks = 4 * game.TicksPerSecond

// A roundResult is the last frame of a round's intermission.
type roundResult struct {
	view  match.View
	ranks []render.Rank
}

func (r *roundResult) observe(view *match.View, ranks []render.Rank) {
	// The event with the next round's rules can arrive before that round's first snapshot.
	isFinal := isStandingsTime(view) && r.view.RoundState.PhaseEndTick == view.RoundState.PhaseEndTick
	if view.RoundState.Phase == game.RoundOver && !isFinal {
		r.view.CopyFrom(view)
		r.ranks = ranks
	}
}

func isStandingsTime(view *match.View) bool {
	return view.RoundState.Phase == game.RoundOver && view.RoundState.PhaseEndTick-view.Tick < standingsTicks
}

// drawScores draws the scoreboard or, at the end of an intermission, the standings.
func (s *playScreen) drawScores(c canvas.Canvas) {
	view := &s.view
	if isStandingsTime(view) && !s.showScores && len(view.Standings.Rows) > 0 {
		render.DrawStandings(c, view, nil)
	} else {
		render.DrawScoreboard(c, view, s.ranks)
	}
}

func (s *playScreen) openResults() {
	if s.overrides.HideNetcode {
		return
	}
	pages := []scrollPage{
		{"the evening", func(c canvas.Canvas, scroll *render.Scroll) { render.DrawStandings(c, &s.view, scroll) }},
		{"this round", func(c canvas.Canvas, scroll *render.Scroll) {
			render.DrawRoundScores(c, "This round", &s.view, s.ranks, scroll)
		}},
	}
	if last := &s.lastRound; last.view.Map != nil {
		pages = slices.Insert(pages, 1, scrollPage{"last round", func(c canvas.Canvas, scroll *render.Scroll) {
			title := "Last round, on " + render.Capitalize(last.view.Map.Name)
			render.DrawRoundScores(c, title, &last.view, last.ranks, scroll)
		}})
	}
	s.openDialog(&scrollDialog{pages: pages, downStep: 1, shortcut: 'b', showsPings: true})
}

func (s *playScreen) openChatHistory() {
	draw := func(c canvas.Canvas, scroll *render.Scroll) { s.chatHistory.Draw(c, &s.view, scroll) }
	s.openDialog(&scrollDialog{pages: []scrollPage{{draw: draw}}, downStep: -1, shortcut: 'h'})
}
