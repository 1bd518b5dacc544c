package instructor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"lagarena/game/classroom"
	"lagarena/game/classroom/classserver"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/netcode/netsim"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// noticeDuration is how long the error of a refused command stays on the screen.
const noticeDuration = 5 * time.Second

// A consoleScreen is the projector with the lecturer's keys and dialogs.
type consoleScreen struct {
	projector
	app      *ui.App // nil in tests
	server   *classserver.Server
	withRoom func(func(*classroom.Room)) // server.WithRoom, or its equivalent in tests
	session  *realtime.Session           // the projector's spectator client

	dialog     ui.Dialog     // nil unless one has the focus
	form       *questionForm // nil unless a question is being typed
	noticeTime time.Time
	done       bool
}

// Open shows a class until the lecturer ends it.
func Open(app *ui.App, server *classserver.Server) error {
	config := realtime.SessionConfig{Name: "(projector)", Spectator: true, Settings: match.DefaultSettings(netsim.LAN)}
	session, err := realtime.Join(context.Background(), server.Dial, config)
	if err != nil {
		return err
	}
	defer func() { session.Leave()() }()
	app.Open(&consoleScreen{
		app: app, server: server, withRoom: server.WithRoom, session: session,
		hasPassword: app.Password != "", zoom: app.Zoom,
	})
	return nil
}

func (s *consoleScreen) Wakeup() <-chan time.Time { return s.session.Frames() }

func (s *consoleScreen) Update(now time.Time) bool {
	previousFrameTime := s.view.Now
	_ = s.session.CopyView(&s.view) // a connection in memory is never lost
	if s.view.Map != nil && s.view.Now != previousFrameTime {
		s.observeView()
	}
	s.refreshDisplay()
	s.address, s.saveStatus = s.server.Address(), s.server.SaveStatus()
	s.sshCommand = s.server.SSHCommand("NAME")
	if now.Sub(s.noticeTime) > noticeDuration {
		s.notice = s.server.RecentRefusal()
	}
	return s.done
}

func (s *consoleScreen) refreshDisplay() {
	previousPhase := s.Phase
	s.withRoom(func(room *classroom.Room) { s.Display = room.Display() })
	if s.Phase != previousPhase {
		s.page = phasePage
	}
}

func (s *consoleScreen) Draw(c canvas.Canvas) {
	s.draw(c)
	if s.form != nil {
		s.form.draw(c)
	} else if s.dialog != nil {
		s.dialog.Draw(c)
	}
}

func (s *consoleScreen) Handle(event terminal.Event) {
	s.refreshDisplay() // several keys can arrive within one frame, and each acts on the result of the last
	_, settingsOpen := s.dialog.(*settingsDialog)
	switch key := event.Shortcut(); {
	case s.form != nil:
		s.handleFormEvent(event)
	case key == 0:
	case settingsOpen && slices.Contains([]terminal.Key{'e', 'q', 'b', ' ', '?'}, key):
		// If the panels ignored the key, the digit meant for its menu would change a setting.
		s.dialog = nil
		s.handleKey(key)
	case s.dialog != nil:
		ui.DispatchKey(&s.dialog, key)
	default:
		s.handleKey(key)
	}
}

func (s *consoleScreen) handleKey(key terminal.Key) {
	switch key {
	case 'e':
		s.openIfIdle(s.newExperimentMenu())
	case 'q':
		s.openIfIdle(s.newQuestionMenu())
	case 'p':
		s.openSettings()
	case 'b':
		s.runCommand(func(room *classroom.Room) error { return room.SetBlind(!s.Blind) })
	case ' ':
		s.withRoom(func(room *classroom.Room) { room.SetPaused(!s.Paused) })
	case terminal.Enter:
		s.withRoom((*classroom.Room).SkipPhase)
	case terminal.Tab:
		s.page = s.nextPage()
	case '?':
		s.dialog = ui.InfoDialog(drawKeyList)
	case terminal.Esc:
		s.dialog = s.newEndMenu()
	}
}

// runCommand calls command on the room, shows any error, and reports whether it succeeded.
func (s *consoleScreen) runCommand(command func(*classroom.Room) error) (done bool) {
	var err error
	s.withRoom(func(room *classroom.Room) { err = command(room) })
	if err != nil {
		s.notice, s.noticeTime = err.Error(), time.Now()
	} else {
		s.noticeTime = time.Time{}
	}
	return err == nil
}

// openIfIdle opens dialog unless an experiment is running.
func (s *consoleScreen) openIfIdle(dialog ui.Dialog) {
	if s.runCommand((*classroom.Room).CheckIdle) {
		s.dialog = dialog
	}
}

func (s *consoleScreen) newExperimentMenu() ui.Dialog {
	var items []ui.MenuItem
	for _, e := range classroom.Experiments {
		items = append(items, ui.MenuItem{Label: fmt.Sprintf("%-14s %s", e.Name, e.Task), Action: func() {
			s.runCommand(func(room *classroom.Room) error { return room.StartExperiment(e) })
		}})
	}
	return &ui.MenuDialog{Title: "Run an experiment", Items: items}
}

func (s *consoleScreen) newQuestionMenu() ui.Dialog {
	items := []ui.MenuItem{{Label: "Type your own", Action: func() { s.form = newQuestionForm() }}}
	for _, question := range classroom.Questions {
		label, rest := canvas.Cut(question.Text, 66)
		if rest != "" {
			label += "..."
		}
		items = append(items, ui.MenuItem{Label: label, Action: func() { s.askQuestion(question) }})
	}
	return &ui.MenuDialog{Title: "Ask a question", Items: items}
}

func (s *consoleScreen) askQuestion(question classroom.Question) {
	s.runCommand(func(room *classroom.Room) error { return room.AskQuestion(question) })
}

func (s *consoleScreen) handleFormEvent(event terminal.Event) {
	question, done := s.form.handleEvent(event)
	if done {
		s.form = nil
	}
	if question != nil {
		s.askQuestion(*question)
	}
}

func (s *consoleScreen) openSettings() {
	if s.GroupSettings == nil && !s.Phase.IsExperiment() {
		s.runCommand(func(*classroom.Room) error { return classroom.ErrBlind })
		return
	}
	s.openIfIdle(newSettingsDialog(&s.Display, func(group classroom.Group, settings match.Settings) {
		s.runCommand(func(room *classroom.Room) error { return room.SetSettings(group, settings) })
	}))
}

func (s *consoleScreen) newEndMenu() ui.Dialog {
	items := []ui.MenuItem{{Label: "Back to the class", Action: func() {}}}
	if s.Phase != classroom.FreePlay {
		items = append(items, ui.MenuItem{Label: "Stop this, and go back to free play",
			Action: func() { s.withRoom((*classroom.Room).ReturnToFreePlay) }})
	}
	if kicks := ui.KickMenuItems(s.server.Server); len(kicks) > 0 {
		items = append(items, ui.MenuItem{Label: "Kick someone",
			Action: func() { s.dialog = &ui.MenuDialog{Title: "Kick whom?", Items: kicks} }})
	}
	items = append(items, ui.MenuItem{Label: "End the class for everyone", Action: func() { s.done = true }})
	if s.app != nil && s.app.SaveRecording != nil {
		items = append(items, ui.MenuItem{Label: "Save the last round",
			Action: func() { s.dialog = s.app.SaveLastRound(s.server.Server) }})
	}
	return &ui.MenuDialog{Title: "The class goes on", Items: items}
}
