package render

import (
	"fmt"
	"slices"
	"strings"

	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/render/canvas"
)

const (
	standingsWidth  = 68
	winBarWidth     = 12
	maxAwardWinners = 3
)

// An award goes to whoever has the highest value, unless that is zero or more than maxAwardWinners share it.
type award struct {
	title, unit string
	color       canvas.Color
	getValue    func(protocol.Totals) uint16
}

var awards = []award{
	{"Top gun", "kills", Orange, func(t protocol.Totals) uint16 { return t.Kills }},
	{"Unstoppable", "kills in a row", Pink, func(t protocol.Totals) uint16 { return t.BestStreak }},
	{"Flag runner", "captures", Green, func(t protocol.Totals) uint16 { return t.Captures }},
	{"Fearless", "deaths", Cyan, func(t protocol.Totals) uint16 { return t.Deaths }},
}

// DrawStandings draws the evening's standings and awards in a dialog in the center of c.
func DrawStandings(c canvas.Canvas, view *match.View, scroll *Scroll) {
	rows := view.Standings.Rows
	if len(rows) == 0 {
		DrawDialog(c, "The evening", standingsWidth, 3).DrawTextCentered(1, "Nobody has finished a round yet.", Plain)
		return
	}
	givenAwards := slices.DeleteFunc(slices.Clone(awards), func(a award) bool {
		names, best := a.findWinners(rows)
		return best == 0 || len(names) > maxAwardWinners
	})
	const headerRows = 3 // the leader, a gap and the column titles
	fixedRows := headerRows + 1 + len(givenAwards)
	_, height := c.Size()
	localIndex := slices.IndexFunc(rows, func(row protocol.StandingRow) bool { return row.Name == view.LocalName })
	visible := scroll.selectRows(len(rows), height-2-fixedRows, localIndex)
	title := "The evening so far"
	if view.Standings.RoundCount > 0 {
		title = "The evening, after " + formatCount(view.Standings.RoundCount, "round")
	}
	box := DrawDialog(c, title, standingsWidth, fixedRows+len(visible))

	box.DrawTextCentered(0, " "+describeLeader(view)+" ", Selected)
	box.DrawText(4, 2, "player             rounds won      kills deaths captures streak", Faint)
	for i, index := range visible {
		drawStandingRow(box, headerRows+i, view, index)
	}
	y := headerRows + len(visible)
	drawHiddenCount(box, y, len(rows)-len(visible))
	for i, a := range givenAwards {
		a.draw(box, y+1+i, rows)
	}
}

func drawStandingRow(c canvas.Canvas, y int, view *match.View, index int) {
	rows := view.Standings.Rows
	row, style := rows[index], Plain
	if row.Name == view.LocalName {
		style = Accent
		c.DrawText(3, y, ">", style)
	} else if isTied(row, rows[0]) {
		style = Strong
	}
	position := 1 + slices.IndexFunc(rows, func(other protocol.StandingRow) bool { return isTied(row, other) })
	c.DrawTextRight(2+position/100, y, fmt.Sprint(position), style)
	x := c.DrawText(4, y, row.Name, style)
	if row.Bot {
		c.DrawText(x+1, y, "(bot)", Faint)
	}
	c.DrawTextRight(25, y, fmt.Sprint(row.Wins), style)
	barLength := int(row.Wins)
	if mostWins := int(rows[0].Wins); mostWins > winBarWidth {
		barLength = (barLength*winBarWidth + mostWins - 1) / mostWins
	}
	c.DrawText(26, y, strings.Repeat("*", min(barLength, winBarWidth)), Accent)
	c.DrawText(39, y, fmt.Sprintf("%5d %6d %8d %6d", row.Kills, row.Deaths, row.Captures, row.BestStreak), style)
}

func isTied(a, b protocol.StandingRow) bool { return match.CompareTotals(a.Totals, b.Totals) == 0 }

// describeLeader names the first of view.Standings.Rows, which must not be empty.
func describeLeader(view *match.View) string {
	rows := view.Standings.Rows
	switch {
	case len(rows) > 1 && isTied(rows[0], rows[1]):
		return "The lead is shared"
	case rows[0].Name == view.LocalName:
		return "You lead the evening"
	}
	return rows[0].Name + " leads the evening"
}

func (a award) findWinners(rows []protocol.StandingRow) (names []string, best uint16) {
	for _, row := range rows {
		switch value := a.getValue(row.Totals); {
		case value > best:
			names, best = []string{row.Name}, value
		case value == best:
			names = append(names, row.Name)
		}
	}
	return names, best
}

func (a award) draw(c canvas.Canvas, y int, rows []protocol.StandingRow) {
	names, best := a.findWinners(rows)
	c.DrawText(4, y, a.title, Bold(a.color))
	c.DrawText(17, y, joinNames(names, 30), Strong)
	c.DrawText(49, y, fmt.Sprint(a.unit, ": ", best), Faint)
}

// countWins returns the rounds won by the player called name.
func countWins(view *match.View, name string) uint16 {
	for _, row := range view.Standings.Rows {
		if row.Name == name {
			return row.Wins
		}
	}
	return 0
}

// joinNames lists as many names as fit in width columns, and counts the rest.
func joinNames(names []string, width int) string {
	text := strings.Join(names, ", ")
	for shown := len(names) - 1; canvas.Width(text) > width && shown > 0; shown-- {
		text = fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return text
}

func formatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
