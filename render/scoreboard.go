package render

import (
	"cmp"
	"fmt"
	"slices"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

// A Rank is a row of the scoreboard.
type Rank struct {
	match.RosterEntry
	game.Score
	Position int // from 1; players with equal kills share one
	Team     game.Team
	Color    canvas.Color
	IsLocal  bool
}

// RankPlayers returns the players of view, best first.
func RankPlayers(view *match.View) []Rank {
	ranks := make([]Rank, 0, len(view.Details))
	for slot := range game.Slot(len(view.Details)) {
		status := view.Details[slot].Latest.Status
		if !status.Present() {
			continue
		}
		ranks = append(ranks, Rank{
			RosterEntry: view.Roster.Lookup(slot, status),
			Score:       view.Details[slot].Score,
			Team:        status.Team,
			Color:       PlayerColor(slot, status.Team),
			IsLocal:     view.IsLocal(slot),
		})
	}
	slices.SortFunc(ranks, func(a, b Rank) int {
		return cmp.Or(cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Slot, b.Slot))
	})
	for index := range ranks {
		ranks[index].Position = index + 1
		if index > 0 && ranks[index].Kills == ranks[index-1].Kills {
			ranks[index].Position = ranks[index-1].Position
		}
	}
	return ranks
}

// A scoreColumn is a number on each row of the scoreboard.
type scoreColumn struct {
	title  string
	width  int
	format func(Rank) string
}

func selectScoreColumns(view *match.View) (columns []scoreColumn) {
	if view.Standings.RoundCount > 0 {
		formatWins := func(r Rank) string { return fmt.Sprint(countWins(view, r.Name)) }
		columns = append(columns, scoreColumn{"wins", 6, formatWins})
	}
	if view.Rules.Mode == game.CaptureTheFlag {
		columns = append(columns, scoreColumn{"captures", 10, func(r Rank) string { return fmt.Sprint(r.Captures) }})
	}
	return append(columns,
		scoreColumn{"kills", 7, func(r Rank) string { return fmt.Sprint(r.Kills) }},
		scoreColumn{"deaths", 8, func(r Rank) string { return fmt.Sprint(r.Deaths) }},
		scoreColumn{"ping", 7, func(r Rank) string { return fmt.Sprint(r.Ping, "ms") }},
	)
}

// DrawScoreboard draws a dialog in the center of c, with the result if the round is over.
func DrawScoreboard(c canvas.Canvas, view *match.View, ranks []Rank) {
	title := "Scores"
	var footer []string
	if view.RoundState.Phase == game.RoundOver {
		secondsLeft := max(0, view.RoundState.PhaseEndTick-view.Tick)/game.TicksPerSecond + 1
		title, footer = "Round over", []string{fmt.Sprintf("Next round in %d", secondsLeft)}
	} else if len(view.Standings.Rows) > 0 {
		footer = []string{describeLeader(view)}
	}
	DrawRoundScores(c, title, view, ranks, nil, footer...)
}

// DrawRoundScores draws the scoreboard's dialog under title. The spectators and the lines of footer follow the table.
func DrawRoundScores(c canvas.Canvas, title string, view *match.View, ranks []Rank, scroll *Scroll, footer ...string) {
	const labelsWidth = 28 // the position, tag, name, team and "you" or "bot"
	columns, width := selectScoreColumns(view), labelsWidth
	for _, column := range columns {
		width += column.width
	}
	if len(view.Spectators) > 0 {
		footer = slices.Insert(footer, 0, "Watching: "+joinNames(view.Spectators, width-len("Watching: ")))
	}
	isRoundOver := view.RoundState.Phase == game.RoundOver
	tableY, footerRows := 1, 0
	if isRoundOver {
		tableY = 3
	}
	_, height := c.Size()
	if len(footer) > 0 || tableY+len(ranks) > height-2 {
		footerRows = 1 + len(footer)
	}
	visible := scroll.selectRows(len(ranks), height-2-tableY-footerRows, findLocalRank(ranks))
	box := DrawDialog(c, title, width, tableY+len(visible)+footerRows)

	if isRoundOver {
		box.DrawTextCentered(0, " "+describeResult(view, ranks)+" ", Selected)
	}
	box.DrawText(7, tableY-1, "player", Faint)
	right := labelsWidth
	for _, column := range columns {
		right += column.width
		box.DrawTextRight(right, tableY-1, column.title, Faint)
		for i, index := range visible {
			box.DrawTextRight(right, tableY+i, column.format(ranks[index]), ranks[index].style())
		}
	}
	for i, index := range visible {
		drawRankName(box, tableY+i, ranks[index])
		drawRankLabels(box, tableY+i, ranks[index])
	}
	y := tableY + len(visible)
	drawHiddenCount(box, y, len(ranks)-len(visible))
	for i, line := range footer {
		box.DrawTextCentered(y+1+i, line, Faint)
	}
}

func drawRankLabels(c canvas.Canvas, y int, rank Rank) {
	x := 21
	if rank.Team != game.NoTeam {
		c.DrawText(x, y, rank.Team.String(), Foreground(rank.Color))
		x += len("Blue ")
	}
	switch {
	case rank.IsLocal:
		c.DrawText(x, y, "you", Accent)
	case rank.Bot:
		c.DrawText(x, y, "bot", Faint)
	}
}

// DrawCompactScoreboard draws only names and kills, to fit beside the arena.
func DrawCompactScoreboard(c canvas.Canvas, ranks []Rank) {
	width, height := c.Size()
	if width == 0 {
		return
	}
	c.DrawTextRight(width, 0, "kills", Faint)
	for i, index := range selectTopRows(len(ranks), height-1, findLocalRank(ranks)) {
		rank := ranks[index]
		drawRankName(c, i+1, rank)
		c.DrawTextRight(width, i+1, fmt.Sprint(rank.Kills), rank.style())
	}
}

func findLocalRank(ranks []Rank) int {
	return slices.IndexFunc(ranks, func(rank Rank) bool { return rank.IsLocal })
}

func (r *Rank) style() canvas.Style {
	if r.IsLocal {
		return Accent
	}
	return Plain
}

// drawRankName draws the position, tag and name on row y.
func drawRankName(c canvas.Canvas, y int, rank Rank) {
	if rank.IsLocal {
		c.DrawText(4, y, ">", Accent)
	} else {
		c.DrawText(4, y, rank.Tag, Block(rank.Color))
	}
	c.DrawText(0, y, fmt.Sprintf("%2d", rank.Position), rank.style())
	c.DrawText(7, y, rank.Name, rank.style())
}

func describeResult(view *match.View, ranks []Rank) string {
	red, blue := view.RoundState.TeamScores[game.Red], view.RoundState.TeamScores[game.Blue]
	hasTeams := view.Rules.Mode.HasTeams()
	switch {
	case hasTeams && red > blue:
		return fmt.Sprintf("Red wins, %d to %d", red, blue)
	case hasTeams && blue > red:
		return fmt.Sprintf("Blue wins, %d to %d", blue, red)
	case hasTeams || len(ranks) == 0 || len(ranks) > 1 && ranks[1].Position == 1:
		return "A draw"
	case ranks[0].IsLocal:
		return "You win!"
	}
	return ranks[0].Name + " wins"
}
