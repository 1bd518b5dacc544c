package ui

import (
	"slices"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/render"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

// updateInput gives the client the state of the controls, if it has changed.
func (s *playScreen) updateInput(now time.Time) {
	isFireSuspended := s.pickupGuard.update(&s.view, s.controls)
	current := InputOf(s.controls.Intent(now), s.vectorToCell)
	current.Fire = current.Fire && !isFireSuspended
	if current == s.heldInput {
		return
	}
	s.heldInput = current
	s.session.Do(func(client *match.Client, now time.Duration) { client.SetInput(current, now) })
}

// vectorToCell is the vector from the local player to a cell of the window.
func (s *playScreen) vectorToCell(x, y int) game.Vec {
	return s.camera.Pos(x-s.arenaBounds.x, y-s.arenaBounds.y).Sub(s.view.Local.Pos)
}

// InputOf converts intent to a game input. vectorToCell returns the vector from the player to a window cell.
func InputOf(intent input.Intent, vectorToCell func(x, y int) game.Vec) game.Input {
	result := game.Input{Move: game.DirectionOf(intent.MoveX, intent.MoveY), Fire: intent.Fire, Dash: intent.Dash}
	aim := game.DirectionOf(intent.AimX, intent.AimY)
	if intent.Mouse {
		result.Aimed, result.Aim = true, vectorToCell(intent.MouseX, intent.MouseY).Angle()
	} else if aim != game.NoDirection {
		result.Aimed, result.Aim = true, aim.Angle()
	}
	return result
}

// Handle offers event to each handler in order of priority, until one consumes it.
func (s *playScreen) Handle(event terminal.Event) {
	translated := s.controls.Keymap.Translate(event) // dialogs and text take the keys as typed
	key := translated.Shortcut()
	table, isTable := s.dialog.(*scrollDialog)
	switch {
	case event.Kind == terminal.QueryReply:
		s.controls.Handle(event, time.Now())
		s.handlePluginEvent(event)
	case isTable && key == table.shortcut:
		s.dialog = nil
	case s.dialog != nil:
		DispatchKey(&s.dialog, event.Shortcut())
	case s.chatField != nil:
		s.handleChatEvent(event)
	case s.handlePluginEvent(event):
	case s.overrides.HideNetcode && (key == 'v' || key == 'p' || key == 'r'):
	case s.view.Spectating && s.handleSpectatorKey(key):
	case s.controls.Handle(translated, time.Now()):
	case s.showSettings && s.overrides.SettingsLock == nil && s.handleSettingsKey(key):
	default:
		s.handleShortcut(key)
	}
}

func (s *playScreen) handlePluginEvent(event terminal.Event) bool {
	return s.plugin != nil && s.plugin.Handle(s.session, event)
}

func (s *playScreen) handleShortcut(key terminal.Key) {
	switch key {
	case terminal.Tab:
		s.showScores = !s.showScores
	case 'v':
		s.showXray = !s.showXray
		s.showSettings = s.showSettings && s.showXray
	case 'p':
		s.showSettings = !s.showSettings
		s.showXray = s.showXray || s.showSettings
	case 'n':
		s.openSideMenu()
	case 'b':
		s.openResults()
	case 'h':
		s.openChatHistory()
	case 't', 'y', terminal.Enter:
		s.controls.Stop()
		s.chatTeamOnly = key == 'y' && (s.view.Spectating || s.view.Rules.Mode.HasTeams())
		s.chatField = input.NewTextField("", protocol.MaxChatWidth)
	case 'r':
		if s.killCams.Last != nil {
			s.openDialog(&killCamDialog{killCam: s.killCams.Last, exitHelp: "back to the game, which goes on"})
		}
	case '?':
		s.openDialog(InfoDialog(s.drawKeyList))
	case terminal.Esc:
		if s.showScores || s.showSettings {
			s.showScores, s.showSettings = false, false
		} else {
			s.openGameMenu()
		}
	}
}

func (s *playScreen) handleSettingsKey(key terminal.Key) bool {
	settings := s.view.Settings
	consumed := s.settingsPanel.HandleKey(rune(key), &settings)
	if consumed {
		s.session.Do(func(client *match.Client, now time.Duration) { client.Configure(settings, now) })
	}
	return consumed
}

func (s *playScreen) handleChatEvent(event terminal.Event) {
	event.Text = strings.ReplaceAll(event.Text, "@", "(at)") // as the server will sanitize it
	switch key := event.Shortcut(); {
	case s.chatField.Handle(event):
	case key == terminal.Enter:
		s.sendEvent(protocol.Event{Chat: &protocol.Chat{Text: s.chatField.Text(), TeamOnly: s.chatTeamOnly}})
		s.chatField = nil
	case key == terminal.Esc:
		s.chatField = nil
	}
}

// handleSpectatorKey moves a spectator's camera to the next or previous player.
func (s *playScreen) handleSpectatorKey(key terminal.Key) bool {
	step := map[terminal.Key]int{terminal.Right: 1, 'd': 1, ' ': 1, terminal.Left: -1, 'a': -1}[key]
	s.followedSlot = selectFollowedSlot(s.ranks, s.followedSlot, step)
	return step != 0
}

// selectFollowedSlot returns the player who is step ranks after current, or the leader if current has left.
func selectFollowedSlot(ranks []render.Rank, current game.Slot, step int) game.Slot {
	index := slices.IndexFunc(ranks, func(rank render.Rank) bool { return rank.Slot == current })
	switch {
	case len(ranks) == 0:
		return current
	case index < 0:
		return ranks[0].Slot
	}
	return ranks[(index+step+len(ranks))%len(ranks)].Slot
}
