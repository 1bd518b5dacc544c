package ui

import (
	"fmt"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/render/canvas"
)

// A sideMenu is a menu whose items follow the teams while it is open.
type sideMenu struct {
	MenuDialog
	listItems func() []MenuItem
}

func (m *sideMenu) Draw(c canvas.Canvas) {
	m.Items = m.listItems()
	m.MenuDialog.Draw(c)
}

func (s *playScreen) openSideMenu() {
	s.openDialog(&sideMenu{Title: "Choose a side", Items: s.listSides(), listItems: s.listSides})
}

// listSides offers each team, and the switch between playing and watching.
func (s *playScreen) listSides() []MenuItem {
	newItem := func(label string, side protocol.Side) MenuItem {
		return MenuItem{label, func() { s.sendEvent(protocol.Event{Side: &side}) }}
	}
	items := []MenuItem{
		newItem(s.describeTeam(game.Red), protocol.Side{Team: game.Red}),
		newItem(s.describeTeam(game.Blue), protocol.Side{Team: game.Blue}),
	}
	if s.view.Spectating {
		items = append(items, newItem("Play on any side", protocol.Side{}))
	} else {
		items = append(items, newItem("Watch; your score is kept", protocol.Side{Spectator: true}))
	}
	return items
}

func (s *playScreen) describeTeam(team game.Team) string {
	if !s.view.Rules.Mode.HasTeams() {
		return fmt.Sprintf("%s, when a round has teams", team)
	}
	var humanCount, botCount int
	for _, rank := range s.ranks {
		if rank.Team == team && rank.Bot {
			botCount++
		} else if rank.Team == team {
			humanCount++
		}
	}
	label := fmt.Sprintf("%-4s  people: %d  bots: %d", team, humanCount, botCount)
	if s.view.Local.Team == team {
		label += "  (yours)"
	}
	return label
}

func (s *playScreen) sendEvent(event protocol.Event) {
	s.session.Do(func(client *match.Client, now time.Duration) { client.SendEvent(event, now) })
}
