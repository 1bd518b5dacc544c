package student

import (
	"time"

	"lagarena/game/classroom"
	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// terminalPingInterval is how often the terminal's own latency is measured during a class.
const terminalPingInterval = 2 * time.Second

type plugin struct {
	classroom.Student // guarded by the session's mutex
	app               *ui.App
	nextPingTime      time.Time
}

// NewPlugin returns a plugin that changes nothing unless the server is holding a class.
func NewPlugin(app *ui.App) ui.PlayPlugin { return &plugin{app: app} }

func (p *plugin) Update(session *realtime.Session, now time.Time) ui.PlayOverrides {
	var class classroom.StudentView
	session.Do(func(*match.Client, time.Duration) { class = p.View() })
	if class.InClass() && now.After(p.nextPingTime) {
		p.nextPingTime = now.Add(terminalPingInterval)
		p.app.Ping()
	}
	return NewOverrides(class)
}

func (p *plugin) Handle(session *realtime.Session, event terminal.Event) (consumed bool) {
	switch key := event.Shortcut(); {
	case event.Kind == terminal.QueryReply:
		latency := p.app.RoundTrip()
		session.Do(func(*match.Client, time.Duration) { p.RecordTerminalLatency(latency) })
	case '1' <= key && key <= '9':
		session.Do(func(*match.Client, time.Duration) { consumed = p.SetAnswer(int(key - '0')) })
	}
	return consumed
}

// NewOverrides returns the changes to the play screen that class calls for.
func NewOverrides(class classroom.StudentView) ui.PlayOverrides {
	if !class.InClass() {
		return ui.PlayOverrides{}
	}
	overrides := ui.PlayOverrides{HideNetcode: class.Blind, LinkStatus: "blind trial", HideStandings: class.HasTargets}
	overrides.DrawHeader = func(c canvas.Canvas, view *match.View, ranks []render.Rank) {
		drawHeader(c, &class, view, ranks)
	}
	if class.Locked() {
		overrides.SettingsLock = &ui.SettingsLock{
			Title: "Set by the lecturer",
			Help:  "In a class, only the lecturer can change these.",
		}
	}
	if class.Paused {
		overrides.PauseBanner = "Paused by the lecturer"
	}
	if class.HasTargets {
		overrides.DrawEntities = func(viewport render.Viewport, view *match.View) {
			drawTargetTask(viewport, view, class.Target)
		}
	}
	if class.Phase.PausesPlay() {
		overrides.DrawModal = func(c canvas.Canvas) { drawPrompt(c, &class) }
	}
	return overrides
}
