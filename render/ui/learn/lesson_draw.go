package learn

import (
	"fmt"
	"strings"

	"lagarena/game/lesson"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

const (
	textWidth = ui.MinWidth - 2
	// termMark replaces the stars around a term during wrapping, because it has zero width.
	termMark = "\x01"
)

// A pageWriter appends blocks to a canvas, from the top down.
type pageWriter struct {
	canvas.Canvas
	y int
}

func (v *lessonView) draw(c canvas.Canvas) {
	w, h := c.Size()
	page, writer := v.page(), render.TextWriter{Canvas: c}
	writer.Write(fmt.Sprintf("%d %s  ", v.lessonIndex+1, strings.ToUpper(v.Title)), render.Accent)
	writer.Write(page.Heading, render.Strong)
	right := c.DrawTextRight(w, 0, fmt.Sprintf("%d/%d", v.pageIndex+1, len(v.Pages)), render.Faint)
	if v.playback != nil {
		c.DrawTextRight(right-2, 0, v.playback.statusText(), render.Accent)
		v.drawPlayPage(c.Sub(0, 1, w, h-2))
	} else {
		v.drawTextPage(&pageWriter{Canvas: c.Sub(1, 2, textWidth, h-3)})
	}
	render.DrawKeyHelp(c, 0, h-1, v.keyHelp())
}

func (v *lessonView) keyHelp() string {
	switch page := v.page(); {
	case len(page.Options) > 0:
		return fmt.Sprintf("1-%d guess  Up/Down choose  Enter guess  Backspace back  Esc lessons", len(page.Options))
	case page.StepThrough:
		return "Enter next step  Backspace back  Esc lessons"
	case v.playback != nil && v.playback.paused:
		return "Enter next  Backspace back  p resume  ,/. step  Esc lessons"
	case v.playback != nil:
		return "Enter next  Backspace back  wasd run  x stop  p pause  -/+ speed  Esc lessons"
	case v.pageIndex+1 == len(v.Pages):
		return "Enter finish  Backspace back  Esc lessons"
	}
	return "Enter next  Backspace back  Esc lessons"
}

func (v *lessonView) drawPlayPage(c canvas.Canvas) {
	page := v.page()
	w, h := c.Size()
	playbackRows := countPlaybackRows(w)
	v.playback.draw(c.Sub(0, 0, w, playbackRows), overlays{pending: page.ShowPending, newest: page.ShowNewest})
	below := c.Sub(0, playbackRows, w, h-playbackRows)
	if page.StepThrough {
		v.playback.stepper.draw(below)
		(&pageWriter{below.Sub(1, stepperRows, textWidth, h), 0}).writeText(page.ExpandText())
		return
	}
	live, values := lesson.LiveResults(v.playback.Frame()), make([]string, len(page.Metrics))
	for i, metric := range page.Metrics {
		values[i] = metric.Label() + ": " + live.Format(metric)
	}
	drawDivider(below, 0, strings.Join(values, " -- "))
	(&pageWriter{below.Sub(1, 1, textWidth, h), 0}).writeText(page.ExpandText())
}

func (v *lessonView) drawTextPage(s *pageWriter) {
	page := v.page()
	if question, guess := v.answeredQuestion(); question != nil {
		s.writeVerdict(question, guess)
	}
	if len(page.Compare) > 0 && len(page.Code) == 0 {
		s.writeTable(page)
	}
	s.writeText(page.ExpandText())
	if len(page.Compare) > 0 && len(page.Code) > 0 {
		s.writeTable(page)
	}
	for i, option := range page.Options {
		ui.DrawMenuItem(s.Canvas, s.y+i, i, option.Text, i == int(v.cursor))
	}
	for _, ref := range page.Code {
		s.writeCode(ref)
		s.y++
	}
}

func (s *pageWriter) writeText(text string) {
	inTerm := false
	for _, line := range canvas.Wrap(strings.ReplaceAll(text, "*", termMark), textWidth) {
		writer := render.TextWriter{Canvas: s.Canvas, Y: s.y}
		for i, part := range strings.Split(line, termMark) {
			if i > 0 {
				inTerm = !inTerm
			}
			if inTerm {
				writer.Write(part, render.Accent)
			} else {
				writer.Write(part, render.Plain)
			}
		}
		s.y++
	}
	s.y++
}

func (s *pageWriter) writeVerdict(question *lesson.Page, guess int) {
	writer := render.TextWriter{Canvas: s.Canvas, Y: s.y}
	if answer := question.AnswerIndex(); guess == answer {
		writer.Write("You guessed right: ", render.Good).Write(question.Options[guess].Text, render.Plain)
	} else {
		writer.Write("You guessed:  ", render.Bold(render.Orange)).Write(question.Options[guess].Text, render.Plain)
		s.y++
		writer = render.TextWriter{Canvas: s.Canvas, Y: s.y}
		writer.Write("Measured:     ", render.Good).Write(question.Options[answer].Text, render.Plain)
	}
	s.y += 2
}

func (s *pageWriter) writeTable(page *lesson.Page) {
	const labelWidth = 36
	columnWidth := min(19, (textWidth-labelWidth)/len(page.Compare))
	s.DrawText(0, s.y, "Measured over a minute", render.Faint)
	for row, metric := range page.Metrics {
		s.DrawText(0, s.y+1+row, metric.Label(), render.Plain)
	}
	for column, name := range page.Compare {
		right, trial := labelWidth+columnWidth*(column+1), name.Trial()
		s.DrawTextRight(right, s.y, trial.Label, render.Foreground(render.Cyan))
		for row, metric := range page.Metrics {
			s.DrawTextRight(right, s.y+1+row, trial.Results().Format(metric), render.Strong)
		}
	}
	s.y += len(page.Metrics) + 2
}

func (s *pageWriter) writeCode(ref lesson.CodeRef) {
	excerpt, err := ref.Excerpt()
	if err != nil {
		s.writeText(err.Error())
		return
	}
	drawDivider(s.Canvas, s.y, fmt.Sprintf("%s:%d, %s", excerpt.File, excerpt.Line, excerpt.Function))
	s.y++
	for line := range strings.Lines(excerpt.Text) {
		s.writeCodeLine(strings.ReplaceAll(strings.TrimRight(line, "\n"), "\t", "  "))
	}
}

// writeCodeLine wraps a long line. A comment that does not fit after its code goes on the line above.
func (s *pageWriter) writeCodeLine(line string) {
	code, comment, hasComment := strings.Cut(line, "// ")
	indent, style := len(code)-len(strings.TrimLeft(code, " ")), render.Faint
	if strings.HasPrefix(comment, "wrong") {
		style = render.Bad
	}
	if hasComment && len(line) <= textWidth {
		s.DrawText(s.DrawText(0, s.y, code, render.Foreground(render.White)), s.y, "// "+comment, style)
		s.y++
		return
	}
	for _, part := range canvas.Wrap(comment, textWidth-indent-len("// ")) {
		s.DrawText(indent, s.y, "// "+part, style)
		s.y++
	}
	const hangingIndent = 4
	remaining := strings.TrimSpace(code)
	for x := indent; remaining != "" || x == indent && !hasComment; x = indent + hangingIndent {
		part := canvas.Wrap(remaining+"\n", textWidth-x)[0]
		s.DrawText(x, s.y, part, render.Foreground(render.White))
		s.y, remaining = s.y+1, strings.TrimSpace(remaining[len(part):])
	}
}
