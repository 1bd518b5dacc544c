package instructor

import (
	"fmt"
	"slices"
	"strings"

	"lagarena/game/classroom"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

// solidStyle makes '#' a solid block on a color terminal.
func solidStyle(color canvas.Color) canvas.Style { return canvas.Style{Fg: color, Bg: color} }

// drawBar fills count/maxCount of c from the left, and returns the width. It rounds up, so only zero is empty.
func drawBar(c canvas.Canvas, count, maxCount int, color canvas.Color) int {
	w, h := c.Size()
	length := max(0, count*w+maxCount-1) / max(1, maxCount)
	c.Sub(0, 0, length, h).Fill('#', solidStyle(color))
	return length
}

// drawQuestion shows the answers as they come, and once it is closed, which is right and why.
func drawQuestion(c canvas.Canvas, question *classroom.Question, tally classroom.Tally, closed bool) {
	width, height := c.Size()
	w := min(width-4, 120)
	textRows, explanationRows := len(canvas.Wrap(question.Text, w)), len(canvas.Wrap(question.Explanation, w))
	rowsPerChoice := max(2, min((height-textRows-explanationRows-2)/len(question.Choices), 5))
	c = ui.Centered(c, w, textRows+1+rowsPerChoice*len(question.Choices)+explanationRows)
	y := render.DrawParagraph(c, 0, question.Text, render.Strong) + 1
	for i, choice := range question.Choices {
		color, writer := render.Blue, render.TextWriter{Canvas: c, Y: y}
		writer.Write(fmt.Sprint(i+1, "  "), render.Accent).Write(choice, render.Plain)
		if closed && i+1 == question.CorrectChoice {
			color = render.Green
			writer.Write("  <- right", render.Good)
		}
		x := drawBar(c.Sub(3, y+1, w-14, max(1, rowsPerChoice-2)), tally[i], slices.Max(tally[:]), color)
		percent := (100*tally[i] + tally.Total()/2) / max(1, tally.Total())
		c.DrawText(3+x+min(x, 1), y+1, fmt.Sprintf("%d (%d%%)", tally[i], percent), render.Strong)
		y += rowsPerChoice
	}
	if closed {
		render.DrawParagraph(c, y, question.Explanation, render.Good)
	}
}

// drawRatingProgress shows how many have rated, but not their ratings, which would bias the rest.
func drawRatingProgress(c canvas.Canvas, question string, ratedCount, unansweredCount int) {
	c = ui.Centered(c, 60, 7)
	c.DrawTextCentered(0, question, render.Strong)
	bar := c.Sub(0, 2, 60, 2)
	bar.Fill('.', render.Faint)
	drawBar(bar, ratedCount, ratedCount+unansweredCount, render.Blue)
	if ratedCount+unansweredCount == 0 {
		c.DrawTextCentered(5, "Bots have no feelings to rate.", render.Plain)
		return
	}
	progress := fmt.Sprintf("%d of %d have rated it, from 1 to 5.", ratedCount, ratedCount+unansweredCount)
	c.DrawTextCentered(5, progress, render.Plain)
}

const (
	revealWidth, revealHeight = 78, 20
	labelWidth, valueWidth    = 21, 9
)

var techniqueColors = map[bool]canvas.Color{true: render.Green, false: render.Orange}

func drawReveal(c canvas.Canvas, outcome *classroom.Outcome) {
	c = ui.Centered(c, revealWidth, revealHeight)
	for pair, title := range []string{"first half", "second half", "both halves"} {
		c.Sub(labelWidth+3+pair*(2*valueWidth+1), 1, 2*valueWidth-2, 1).DrawTextCentered(0, title, render.Faint)
	}
	table := outcome.Table()
	c.DrawText(0, len(table)+2, outcome.DescribeSample(), render.Faint)
	for y, line := range table {
		c.DrawText(0, 2+y, line[0], render.Plain)
		for i, value := range line[1:] {
			style := render.Foreground(techniqueColors[strings.HasSuffix(table[0][i+1], "on")])
			style.Bold, style.Underline = y <= 2, y == 0
			c.DrawTextRight(labelWidth+(i+1)*valueWidth+i/2+1, 2+y, value, style)
		}
	}
	const chartWidth = revealWidth / 2
	y, with, without := len(table)+4, outcome.Ratings(true), outcome.Ratings(false)
	maxCount := max(slices.Max(with[:]), slices.Max(without[:]))
	drawRatings(c.Sub(0, y, chartWidth, 6), "With "+outcome.Name, with, maxCount, techniqueColors[true])
	drawRatings(c.Sub(chartWidth, y, chartWidth, 6), "Without "+outcome.Name, without, maxCount, techniqueColors[false])
	render.DrawParagraph(c, y+7, outcome.Guess.Explanation, render.Strong)
}

func drawRatings(c canvas.Canvas, title string, ratings classroom.Tally, maxCount int, color canvas.Color) {
	w, _ := c.Size()
	c.DrawText(0, 0, title, render.Bold(color))
	for i, label := range classroom.RatingQuestion.Choices {
		y := len(ratings) - i
		c.DrawText(0, y, fmt.Sprint(i+1, " ", label), render.Faint)
		x := drawBar(c.Sub(13, y, w-18, 1), ratings[i], maxCount, color)
		c.DrawText(13+x+min(x, 1), y, fmt.Sprint(ratings[i]), render.Plain)
	}
}
