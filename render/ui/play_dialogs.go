package ui

import (
	"fmt"
	"slices"

	"lagarena/game"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
)

func (s *playScreen) openDialog(dialog Dialog) {
	s.controls.Stop()
	s.dialog = dialog
}

func (s *playScreen) openMenu(title string, items ...MenuItem) {
	s.openDialog(&MenuDialog{Title: title, Items: items})
}

func (s *playScreen) openGameMenu() {
	items := []MenuItem{{"Back to the game", func() {}}}
	hasGuests := s.server != nil && len(remoteClientNames(s.server)) > 0
	if hasGuests {
		items = append(items, MenuItem{"Leave", s.openLeaveMenu})
	} else {
		items = append(items, MenuItem{"Leave", func() { s.leaveRequested = true }})
	}
	if s.server != nil {
		items = append(items, MenuItem{"Match settings, restart, pause", func() { s.app.openMatchPanel(s) }})
	}
	if s.server != nil && s.app.SaveRecording != nil {
		save := func() { s.openDialog(s.app.SaveLastRound(s.server)) }
		items = append(items, MenuItem{"Save the last round", save})
	}
	items = append(items, MenuItem{"Choose a side, or watch", s.openSideMenu}, MenuItem{"Standings", s.openResults})
	items = append(items, MenuItem{"Change keys", s.app.openKeysScreen})
	if hasGuests { // Last, so that a guest's arrival does not renumber the other items.
		items = append(items, MenuItem{"Kick someone", s.openKickMenu})
	}
	s.openMenu("The game goes on", items...)
}

func (s *playScreen) openLeaveMenu() {
	s.openMenu(fmt.Sprintf("%d still in your game", len(remoteClientNames(s.server))),
		MenuItem{"Leave, but keep hosting for them", func() { s.leaveRequested, s.keepHosting = true, true }},
		MenuItem{"End the game for everyone", func() { s.leaveRequested = true }},
	)
}

func (s *playScreen) openKickMenu() { s.openMenu("Kick whom?", KickMenuItems(s.server)...) }

// drawKeyList lists every key and every pickup.
func (s *playScreen) drawKeyList(c canvas.Canvas) {
	rows := slices.Concat(s.controls.HelpRows(), s.controls.Keymap.ExpandRows([]input.HelpRow{
		{Keys: "{Tab}, {b}", Description: "scores; the evening's standings and the last round"},
		{Keys: "{t}, {y}, {h}", Description: "chat (also Enter); team chat; chat history"},
		{Keys: "{n}", Description: "choose a side, or watch"},
		{Keys: "{v}, {p}", Description: "x-ray, and its panel of link and netcode switches"},
		{Keys: "{r}", Description: "why did I die? replays your last death"},
		{Keys: "Esc, Ctrl-C", Description: "menu, where you can change these keys; quit"},
	}))
	legend := []struct {
		item        game.Item
		description string
	}{
		{game.RailItem, "rail: instant"}, {game.DiscItem, "disc: bounces off walls"},
		{game.RocketItem, "rocket: bursts, throws"}, {game.HealthItem, "health"},
	}
	box := DrawKeyList(c, rows, 4)
	for i, entry := range legend {
		x, y := i%2*34, 1+i/2
		render.DrawItem(box, x, y, entry.item)
		box.DrawText(x+4, y, entry.description, render.Plain)
	}
	box.DrawText(0, 3, "(M) just spawned, can't be hurt   {M} teammate   ~~ water: shots cross it", render.Plain)
}
