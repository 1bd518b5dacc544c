package sshserver

import (
	"cmp"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"sync"

	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/netcode/netsim"
	"lagarena/render/terminal"
	"lagarena/render/ui"
	"lagarena/render/ui/learn"
	"lagarena/render/ui/student"
)

// lowerGCTarget lets the heap grow by a third between collections, instead of doubling. With guests, the heap is large
// and mostly long-lived, so this saves a third of the memory for little CPU. A user's own GOGC takes precedence.
var lowerGCTarget = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(33)
	}
})

func checkCommand(command string) error {
	if !slices.Contains([]string{"", "watch", "learn", "lab"}, command) {
		return errors.New("this is a game, not a shell; give no command to play, or -t and one of watch, learn or lab")
	}
	return nil
}

// runGuest opens the one screen that the guest's command names, and returns why it closed. It never opens the start
// menu, which is the only way to host, to dial an address or to save a setting.
func runGuest(s *session, t *terminal.Terminal) error {
	lowerGCTarget()
	name := cmp.Or(protocol.SanitizeText(s.conn.User(), protocol.MaxNameWidth), "Player")
	app := ui.NewApp(t, ui.Options{
		Name: name, Spectator: s.command == "watch", Settings: match.DefaultSettings(netsim.LAN),
		NewPlayPlugin: student.NewPlugin, Remote: s,
	})
	defer app.Close()
	switch s.command {
	case "learn":
		app.Open(learn.NewCourseScreen(learn.ProgressStore{}, app.Zoom, app.Releases()))
	case "lab":
		setup := lab.Setup{Script: lab.Knockbacks, Settings: match.DefaultSettings(netsim.Far), Seed: 1}
		app.Open(learn.NewLabScreen(setup, app.Zoom, app.Releases()))
	default:
		return play(s, app)
	}
	return errLeft
}

func play(s *session, app *ui.App) error {
	token, release := s.server.tokens.acquire(s, s.ip, app.Name)
	defer release()
	app.Token = token
	if err := app.PlayRemote(s.server.game.DialAsGuest, s.conn.LocalAddr().String()); err != nil {
		return err
	}
	if app.Notice != "" {
		return errClosing
	}
	return errLeft
}
