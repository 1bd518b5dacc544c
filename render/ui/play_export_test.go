package ui

import (
	"lagarena/game/match"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// RenderPlayScreen returns the text of the play screen in the smallest window, after keys are pressed.
func RenderPlayScreen(view *match.View, overrides PlayOverrides, keys ...terminal.Key) string {
	screen := &playScreen{app: new(App), controls: input.New(false)}
	screen.view.CopyFrom(view)
	screen.ranks = render.RankPlayers(view)
	screen.applyOverrides(overrides)
	for _, key := range keys {
		screen.Handle(terminal.Event{Kind: terminal.KeyDown, Key: key})
	}
	c := canvas.New(MinWidth, MinHeight)
	screen.Draw(c)
	return c.String()
}
