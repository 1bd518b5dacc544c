package ui

import (
	"strings"
	"time"

	"lagarena/game"
	"lagarena/render"
	"lagarena/render/canvas"
)

const (
	cardDuration      = 10 * time.Second
	cardDurationInUse = time.Second // once the player has moved and fired
)

// A controlsCard shows the controls during a player's first game. It takes no key, and it closes by itself.
type controlsCard struct {
	warning            string        // about settings.toml, for `host` and `join`, which skip the start menu
	endTime            time.Duration // on the client's clock; 0 until the first frame
	hasMoved, hasFired bool
}

func (c *controlsCard) update(held game.Input, now time.Duration) {
	if c.endTime == 0 {
		c.endTime = now + cardDuration
	}
	c.hasMoved = c.hasMoved || held.Move != game.NoDirection
	c.hasFired = c.hasFired || held.Fire
	if c.hasMoved && c.hasFired && c.warning == "" {
		c.endTime = min(c.endTime, now+cardDurationInUse)
	}
}

// drawControlsCard runs before the players are drawn, so it covers none of them.
func (s *playScreen) drawControlsCard(viewport render.Viewport) {
	isCovered := s.dialog != nil || s.showScores || s.view.RoundState.Phase != game.Playing
	if s.card == nil || isCovered || s.view.Spectating || s.view.Now >= s.card.endTime {
		return
	}
	rows := s.controls.CardRows()
	keyWidth, descriptionWidth := 0, 0
	for _, row := range rows {
		keyWidth = max(keyWidth, canvas.Width(row.Keys)+2)
		descriptionWidth = max(descriptionWidth, canvas.Width(row.Description))
	}
	width := keyWidth + descriptionWidth
	warningLines := canvas.Wrap(strings.ReplaceAll(s.card.warning, "@", "(at)"), width)
	area := viewport.PlaceOverlay(s.view.Local.Pos, width+4, len(rows)+len(warningLines)+2, render.AtBottom)
	box := area.DrawBox("Controls", render.Border)
	for y, row := range rows {
		box.DrawText(1, y, row.Keys, render.Accent)
		box.DrawText(1+keyWidth, y, row.Description, render.Plain)
	}
	for y, line := range warningLines {
		box.DrawText(1, len(rows)+y, line, render.Bad)
	}
}
