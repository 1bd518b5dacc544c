package learn

import (
	"time"

	"lagarena/game/lab"
	"lagarena/netcode/pitfall"
	"lagarena/render"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// linkSettingKey is the key of the link setting in the settings panel. In the lab, l is an alias for it.
const linkSettingKey = '8'

type labScreen struct {
	*playback
	zoom                        render.Zoom
	panel                       render.SettingsPanel
	panelOpen, helpOpen, closed bool
}

// NewLabScreen returns the lab screen. hasKeyReleases says whether the terminal reports key releases.
func NewLabScreen(setup lab.Setup, zoom render.Zoom, hasKeyReleases bool) ui.Screen {
	s := &labScreen{playback: newPlayback(setup, hasKeyReleases), zoom: zoom}
	s.breakOnCorrection = true
	return s
}

func (s *labScreen) Update(now time.Time) bool {
	if !s.helpOpen {
		s.update(now)
	}
	return s.closed
}

func (s *labScreen) Wakeup() <-chan time.Time {
	if s.helpOpen {
		return nil
	}
	return s.wakeup()
}

func (s *labScreen) Handle(e terminal.Event) {
	key := e.Shortcut()
	switch {
	case s.helpOpen && key != 0:
		s.helpOpen = false
	case s.handleSettingKey(key):
	case !s.handleLabKey(key):
		s.handleEvent(e, time.Now())
		if s.stepper != nil && s.controlRequested {
			s.setPaused(false) // otherwise a movement key would have no visible effect
		}
		s.breakOnCorrection = s.breakOnCorrection || key == 'b'
	}
}

// handleLabKey handles the keys that lessons do not have, and reports whether key was one.
func (s *labScreen) handleLabKey(key terminal.Key) bool {
	switch key {
	case terminal.Enter:
		if s.stepper == nil {
			s.inspectCorrection()
		} else if !s.stepper.moveBy(1) {
			s.setPaused(false)
		}
	case terminal.Tab:
		s.resumeScript()
		s.side = s.side.Other()
		s.controlRequested = true
		s.breakOnCorrection = false
		s.stepper = nil
	case 'k':
		setup := s.Setup()
		if setup.ClockSkew == 0 {
			setup.ClockSkew = lab.CheatClockSkew
		} else {
			setup.ClockSkew = 0
		}
		s.restart(setup)
	case 'r':
		s.restart(s.Setup())
		s.side, s.breakOnCorrection = lab.A, true
	case 'o':
		s.panelOpen = !s.panelOpen
	case '?':
		s.helpOpen = true
	case terminal.Esc:
		s.closed, s.panelOpen = !s.panelOpen, false
	default:
		return false
	}
	return true
}

func (s *labScreen) restart(setup lab.Setup) {
	s.resumeScript()
	s.Start(setup)
	s.setPaused(false)
	s.breakOnCorrection = false
}

// handleSettingKey handles the digits at any time, and the panel's other keys while it is open.
func (s *labScreen) handleSettingKey(key terminal.Key) bool {
	if key == 'l' {
		key = linkSettingKey
	}
	before := s.Frame().Settings
	settings := before
	if !s.panelOpen && (key < '1' || key > '9') {
		return false
	}
	handled := s.panel.HandleKey(rune(key), &settings)
	if !handled {
		return false
	}
	// The panel cycles through the client-side pitfalls. The lab adds the server-side one.
	if last := pitfall.ClientSide[len(pitfall.ClientSide)-1]; before.Pitfall == last && settings.Pitfall == "" {
		settings.Pitfall = pitfall.TrustClientName
	}
	if settings != before {
		s.Configure(settings)
		if s.stepper != nil {
			s.setPaused(false)
		}
		s.breakOnCorrection = false
	}
	return true
}
