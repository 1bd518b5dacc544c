package student

import (
	"fmt"

	"lagarena/game"
	"lagarena/game/classroom"
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

const (
	promptWidth      = 60
	matchHeaderWidth = 32 // reserved for the map's name, the clock and the player's rank
)

func drawHeader(c canvas.Canvas, class *classroom.StudentView, view *match.View, ranks []render.Rank) {
	width, _ := c.Size()
	writer := render.TextWriter{Canvas: c}
	switch class.Phase {
	case classroom.FreePlay:
		if class.Locked() && !class.Blind {
			width = drawSettingsSummary(c, class.Group, &view.Settings)
		}
		render.DrawHeader(c.Sub(0, 0, width, 1), view, ranks, "")
	case classroom.Playing:
		writer.Write(class.Title, render.Strong)
		writer.Write(" "+render.FormatCountdown(class.TimeLeft)+"  ", render.Plain)
		writer.Write(class.Text, render.Good)
		if class.Locked() {
			c.DrawTextRight(width, 0, fmt.Sprint(" score ", class.Score), render.Accent)
		}
	default:
		writer.Write(class.Title, render.Strong)
	}
}

// drawSettingsSummary draws at the right of c, and returns its first column.
func drawSettingsSummary(c canvas.Canvas, group classroom.Group, settings *match.Settings) int {
	label := "Class: "
	if group != classroom.Everyone {
		label = "Group " + group.String() + ": "
	}
	width, _ := c.Size()
	summary := settings.Describe(width - len(label) - matchHeaderWidth)
	x := c.DrawTextRight(width, 0, summary, render.Bold(render.Orange))
	return c.DrawTextRight(x, 0, label, render.Plain)
}

// drawTargetTask dims the remote players, so that the local player and target stand out.
func drawTargetTask(viewport render.Viewport, view *match.View, target game.Vec) {
	for index, player := range view.Players {
		if slot := game.Slot(index); player.Alive() && !view.IsLocal(slot) {
			x, y := viewport.Cell(player.Pos)
			viewport.DrawText(x, y, view.Roster.Lookup(slot, player.Status).Tag, render.Faint)
		}
	}
	if target != (game.Vec{}) {
		x, y := viewport.Cell(target)
		viewport.DrawText(x-3, y, ">>[]<<", render.Block(render.Green))
	}
	viewport.DrawEntities(&match.View{LocalSlot: view.LocalSlot, Local: view.Local})
}

// drawPrompt shows the text and choices of a phase that pauses play.
func drawPrompt(c canvas.Canvas, class *classroom.StudentView) {
	textRows, choiceRows := len(canvas.Wrap(class.Text, promptWidth)), len(class.Choices)
	box := render.DrawDialog(c, class.Title, promptWidth, textRows+choiceRows+min(choiceRows, 1)+3)
	y := render.DrawParagraph(box, 1, class.Text, render.Strong) + 1
	for i, choice := range class.Choices {
		ui.DrawMenuItem(box, y+i, i, choice, i+1 == class.Answer)
	}
	_, height := box.Size()
	box.DrawText(0, height-1, selectPromptHint(class), render.Faint)
	switch {
	case class.Paused:
		box.DrawTextRight(promptWidth, height-1, "paused", render.Accent)
	case class.TimeLeft > 0:
		box.DrawTextRight(promptWidth, height-1, render.FormatCountdown(class.TimeLeft), render.Accent)
	}
}

func selectPromptHint(class *classroom.StudentView) string {
	switch {
	case class.Answer > 0:
		return "Sent. Another number changes your answer."
	case len(class.Choices) > 0:
		return fmt.Sprintf("Press a number from 1 to %d.", len(class.Choices))
	case class.Phase == classroom.Ready:
		return "Your settings are a secret until the end."
	}
	return "Play goes on in a moment."
}
