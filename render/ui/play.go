package ui

import (
	"context"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/input"
)

// A playScreen shows one session. This file has its lifecycle; play_input.go handles events, play_layout.go
// and play_draw.go draw it, and play_plugin.go lets a feature change it.
type playScreen struct {
	app     *App
	session *realtime.Session
	server  *realtime.Server // nil unless this program hosts the game
	address string

	plugin    PlayPlugin // may be nil
	overrides PlayOverrides

	view         match.View
	ranks        []render.Rank
	reconnectErr error
	controls     *input.Controls
	card         *controlsCard // nil except in the first game
	pickupGuard  pickupGuard
	heldInput    game.Input
	camera       render.Camera
	followedSlot game.Slot // by a spectator's camera
	arenaBounds  rectangle // in the last frame

	effects       render.Effects
	graphs        render.Graphs
	history       render.ViewHistory
	killCams      render.KillCamRecorder
	finalKill     render.FinalKill
	settingsPanel render.SettingsPanel
	chatField     *input.TextField // nil unless a message is being typed
	chatTeamOnly  bool
	chatHistory   render.ChatHistory
	lastRound     roundResult
	slowAdviceEnd time.Time // zero until an SSH round trip reaches slowRemoteRoundTrip
	dialog        Dialog    // nil unless one has the focus

	showScores, showXray, showSettings bool
	leaveRequested, keepHosting        bool
}

// connect joins a server, and returns the screen for the session.
func (a *App) connect(ctx context.Context, dial realtime.Dialer) (*playScreen, error) {
	screen := &playScreen{app: a}
	config := realtime.SessionConfig{
		Name: a.Name, Token: a.Token, Spectator: a.Spectator, Team: a.Team, Settings: a.Settings,
	}
	if a.Remote != nil {
		config.Protect = a.Remote.Protect
	}
	if a.NewPlayPlugin != nil {
		screen.plugin = a.NewPlayPlugin(a)
		config.OnConnect, config.OnFrame = screen.plugin.Attach, screen.plugin.Step
	}
	var err error
	screen.session, err = realtime.Join(ctx, dial, config)
	return screen, err
}

// play runs the screen until the session ends, and reports whether the player chose to keep hosting.
func (s *playScreen) play(server *realtime.Server, address string) (keepHosting bool) {
	app := s.app
	s.server = server
	s.address = strings.TrimSpace(address)
	s.controls = input.New(app.Releases())
	s.controls.Keymap = &app.Keymap
	if !app.HideControlsCard {
		s.card = &controlsCard{warning: app.KeyWarning}
	}
	app.HideControlsCard = true
	defer func() { app.pendingDisconnects.Go(s.session.Leave()) }() // also after a panic that Remote recovers from
	app.TrackMouse(true)
	app.Open(s)
	app.TrackMouse(false)
	if !s.leaveRequested {
		app.keyGuard.activate()
	}
	if s.card != nil && s.card.hasMoved && s.card.hasFired && app.SaveControlsKnown != nil {
		app.showError(app.SaveControlsKnown())
	}
	if server == nil {
		app.saveAddress(address)
	}
	if s.view.Disconnect != nil {
		app.Notice = s.view.Disconnect.Reason
	}
	return s.keepHosting
}

func (s *playScreen) Wakeup() <-chan time.Time { return s.session.Frames() }

func (s *playScreen) Update(now time.Time) bool {
	previousFrameTime := s.view.Now
	s.reconnectErr = s.session.CopyView(&s.view)
	var overrides PlayOverrides
	if s.plugin != nil {
		overrides = s.plugin.Update(s.session, now)
	}
	s.applyOverrides(overrides)
	if s.view.Map != nil && s.view.Now != previousFrameTime {
		s.ranks = render.RankPlayers(&s.view)
		s.followedSlot = selectFollowedSlot(s.ranks, s.followedSlot, 0)
		s.graphs.Observe(&s.view)
		s.observeEffects()
		s.chatHistory.Observe(&s.view)
		s.lastRound.observe(&s.view, s.ranks)
		s.history.Record(&s.view)
		s.killCams.Observe(&s.history)
		s.finalKill.Observe(&s.view, &s.history)
	}
	s.updateInput(now)
	return s.leaveRequested || s.view.Disconnect != nil
}

func (s *playScreen) observeEffects() {
	ranks := s.ranks
	if s.overrides.HideStandings {
		ranks = nil
	}
	s.effects.Observe(&s.view, ranks)
	if s.card != nil {
		s.card.update(s.heldInput, s.view.Now)
	}
}

func (s *playScreen) applyOverrides(next PlayOverrides) {
	if next.PauseBanner == "" && s.view.RoundState.Phase == game.Paused {
		next.PauseBanner = "Paused by the host"
		if s.server != nil {
			next.PauseBanner += ". To resume: Esc, Match settings, p"
		}
	}
	previous := s.overrides
	s.overrides = next
	_, isKillCam := s.dialog.(*killCamDialog)
	table, isTable := s.dialog.(*scrollDialog)
	if next.HideNetcode {
		s.showXray, s.showSettings = false, false
	}
	showsNetcode := isKillCam || isTable && table.showsPings
	isModalNew := next.DrawModal != nil && previous.DrawModal == nil
	if next.HideNetcode && showsNetcode || isModalNew && (isKillCam || isTable) { // both fill the window
		s.dialog = nil
	}
	if next.PauseBanner != "" && previous.PauseBanner == "" || isModalNew {
		s.controls.Stop() // otherwise a key tapped before the pause would move the player when play resumes
	}
}
