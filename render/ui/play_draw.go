package ui

import (
	"fmt"

	"lagarena/game"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
)

// killCamHintTicks is how long after a death the help row offers the kill cam.
const killCamHintTicks = 6 * game.TicksPerSecond

func (s *playScreen) Draw(c canvas.Canvas) {
	if s.view.Map == nil {
		Centered(c, MinWidth, 1).DrawTextCentered(0, "Waiting for the host ...", render.Strong)
	} else {
		s.drawMatch(c)
	}
	if s.view.SnapshotAge > realtime.LinkLostTimeout || s.view.Closed {
		s.drawReconnecting(c)
	}
	if s.dialog != nil {
		s.dialog.Draw(c)
	}
}

func (s *playScreen) drawMatch(c canvas.Canvas) {
	width, height := c.Size()
	layout := newPlayLayout(width, height, s.view.Map, s.app.Zoom, s.showSettings)
	s.arenaBounds, s.camera.Zoom = layout.arena, layout.zoom
	arena := layout.arena.in(c)
	viewport := s.drawArena(arena)
	if s.finalKill.IsPlaying() && s.overrides.DrawEntities == nil {
		arena.Fill(' ', render.Plain)
		s.finalKill.Draw(arena, layout.zoom)
	}
	if !s.finalKill.IsPending() || s.showScores {
		s.drawArenaOverlay(arena)
	}
	s.drawHeader(layout.header.in(c))
	s.drawStatus(layout.status.in(c))
	render.DrawFeed(layout.feed.in(c), &s.view)
	sidebar := layout.sidebar
	if layout.hasRadar && !s.showSettings && !s.overrides.HideStandings {
		radarRows := viewport.DrawRadar(sidebar.indented().in(c), &s.view, s.selectCameraTarget())
		sidebar.y, sidebar.height = sidebar.y+radarRows, sidebar.height-radarRows
	}
	s.drawSidebar(c, sidebar)
	if s.showXray {
		s.drawXrayRows(c, layout)
	}
	if s.server != nil {
		render.DrawParagraph(arena, 0, render.Capitalize(s.server.RecentRefusal()), render.Block(render.Orange))
	}
	s.drawSlowSSHAdvice(arena)
	s.drawHelp(layout.help.in(c))
	if s.overrides.DrawModal != nil {
		bounds := layout.arena
		bounds.width = max(bounds.width, MinWidth)
		s.overrides.DrawModal(bounds.in(c))
	}
}

func (s *playScreen) drawArena(c canvas.Canvas) render.Viewport {
	view := &s.view
	width, height := c.Size()
	focus := s.selectCameraTarget()
	s.camera.Follow(view.Map, focus, width, height)
	viewport := render.Viewport{Canvas: c, Camera: s.camera, Map: view.Map}
	viewport.DrawMap(view.RoundState.TakenPickups)
	s.effects.Draw(viewport, view, focus)
	s.drawControlsCard(viewport)
	if s.showXray {
		viewport.DrawXray(view)
	}
	if s.overrides.DrawEntities != nil {
		s.overrides.DrawEntities(viewport, view)
	} else {
		s.drawObjective(viewport)
		viewport.DrawEdgeMarkers(view, focus)
		viewport.DrawLocator(view)
		viewport.DrawEntities(view)
	}
	return viewport
}

// selectCameraTarget returns the position of the local player or, for a spectator, of the followed one.
func (s *playScreen) selectCameraTarget() game.Vec {
	if s.view.Spectating && int(s.followedSlot) < len(s.view.Players) {
		return s.view.Players[s.followedSlot].Pos
	}
	return s.view.Local.Pos
}

func (s *playScreen) drawArenaOverlay(c canvas.Canvas) {
	view, banner := &s.view, s.overrides.PauseBanner
	showScores := s.showScores || view.RoundState.Phase == game.RoundOver
	switch {
	case s.overrides.DrawModal != nil:
	case showScores && s.overrides.HideNetcode: // the full scoreboard has a ping column
		_, height := c.Size()
		box := render.DrawDialog(c, "Scores", standingsWidth, min(len(s.ranks)+1, height-2))
		render.DrawCompactScoreboard(box, s.ranks)
	case showScores:
		s.drawScores(c)
	case banner != "":
		render.DrawDialog(c, "", canvas.Width(banner)+4, 1).DrawTextCentered(0, banner, render.Accent)
	case view.Local.Present() && !view.Local.Alive():
		death := view.LastDeath
		text := fmt.Sprintf("  %s got you with the %s  ", view.Roster[death.Killer].Name, death.Weapon)
		row := 1
		if _, playerRow := s.camera.Cell(view.Local.Pos); playerRow == row {
			row += 2
		}
		c.DrawTextCentered(row, text, render.Block(render.Red))
	}
}

func (s *playScreen) drawHeader(c canvas.Canvas) {
	switch {
	case s.overrides.DrawHeader != nil:
		s.overrides.DrawHeader(c, &s.view, s.ranks)
	case s.server != nil:
		render.DrawHeader(c, &s.view, s.ranks, s.server.Address().String())
	default:
		render.DrawHeader(c, &s.view, s.ranks, s.address)
	}
}

func (s *playScreen) drawStatus(c canvas.Canvas) {
	if s.view.Spectating {
		c.DrawText(0, 0, "Watching "+s.view.Roster[s.followedSlot].Name, render.Plain)
	} else {
		render.DrawStatusBar(c, &s.view, s.heldInput.Fire)
	}
	if s.overrides.HideNetcode {
		width, _ := c.Size()
		s.drawSSHStatus(c, c.DrawTextRight(width, 0, s.overrides.LinkStatus, render.Foreground(render.Orange)))
	} else {
		s.drawSSHStatus(c, render.DrawLinkStatus(c, &s.view))
	}
}

func (s *playScreen) drawSidebar(c canvas.Canvas, bounds rectangle) {
	panelArea := bounds.in(c).Sub(0, 0, render.PanelWidth, render.PanelHeight)
	switch lock := s.overrides.SettingsLock; {
	case s.showSettings && lock != nil:
		readOnlyPanel := render.SettingsPanel{Cursor: -1}
		readOnlyPanel.Draw(panelArea, lock.Title, &s.view.Settings)
	case s.showSettings:
		s.settingsPanel.Draw(panelArea, "Your link and netcode", &s.view.Settings)
	case !s.overrides.HideStandings:
		render.DrawCompactScoreboard(bounds.indented().in(c), s.ranks)
	}
}

// drawObjective draws above the bottom row if the x-ray's send rates occupy that row.
func (s *playScreen) drawObjective(viewport render.Viewport) {
	if s.showXray {
		width, height := viewport.Size()
		viewport.Canvas = viewport.Sub(0, 0, width, height-1)
	}
	viewport.DrawObjective(&s.view)
}

// drawXrayRows covers the header and the feed, and in the smallest window the status bar too.
func (s *playScreen) drawXrayRows(c canvas.Canvas, layout playLayout) {
	render.DrawXrayLegend(layout.header.in(c))
	render.DrawSendRates(layout.arena.in(c), s.view.Rates)
	bounds := layout.feed
	if bounds.height < 2 {
		bounds.y, bounds.height = layout.status.y, 2
	}
	s.graphs.Draw(bounds.in(c))
}

func (s *playScreen) drawHelp(c canvas.Canvas) {
	switch {
	case s.chatField != nil:
		prompt, style := "Say: ", render.Accent
		if s.chatTeamOnly {
			prompt, style = "Team: ", render.Good
		}
		x := c.DrawText(0, 0, prompt, style)
		s.chatField.Draw(c.Sub(x, 0, 62, 1), FieldStyle, true)
		render.DrawKeyHelp(c, x+64, 0, "Enter send")
		return
	case s.showSettings && s.overrides.SettingsLock != nil:
		c.DrawText(0, 0, s.overrides.SettingsLock.Help, render.Faint)
	case s.showSettings:
		render.DrawKeyHelp(c, 0, 0, render.PanelKeys)
	case s.view.Spectating:
		render.DrawKeyHelp(c, 0, 0, s.controls.Keymap.Expand("Left/Right follow  {n} play  {Tab} scores  {t} chat"))
	default:
		render.DrawKeyHelp(c, 0, 0, s.controls.Help())
	}
	width, _ := c.Size()
	help := s.controls.Keymap.Expand(s.selectShortcutHelp())
	render.DrawKeyHelp(c, width-canvas.Width(help), 0, help)
}

func (s *playScreen) selectShortcutHelp() string {
	offersResults := s.overrides.DrawModal == nil && (s.view.RoundState.Phase != game.Playing || s.showScores)
	switch killCam := s.killCams.Last; {
	case s.overrides.HideNetcode:
		return "? keys  Esc menu"
	case offersResults && !s.showXray:
		return "{b} results  {n} side  ? keys"
	case s.showSettings:
		return "{p} close panel  {v} x-ray off"
	case s.showXray:
		return "{p} panel  {v} x-ray off  ? keys"
	case killCam != nil && s.view.Tick < killCam.Death.Tick+killCamHintTicks:
		return "{r} why did I die?  Esc menu"
	}
	return "{v} x-ray  ? keys  Esc menu"
}

func (s *playScreen) drawReconnecting(c canvas.Canvas) {
	text := "The host has gone quiet. Your score is kept; Esc leaves."
	if s.reconnectErr != nil {
		text = render.Capitalize(s.reconnectErr.Error())
	}
	drawMessage(c, "Reconnecting", text, 60, render.Accent)
}
