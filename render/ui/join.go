package ui

import (
	"context"
	"errors"
	"strings"
	"time"

	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/netcode/rtc"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
)

// Join connects to address and plays there. It returns an error only if it could not connect.
func (a *App) Join(address string) error {
	target := realtime.NewTypedTarget(address)
	err := a.joinGame(target)
	if !errors.Is(err, errPasswordChanged) {
		return err
	}
	b := a.newServerBrowser(a.newGameFinder())
	defer b.finder.stop()
	b.showJoinError(target, err)
	a.Open(b)
	return nil
}

var errPasswordChanged = errors.New("the host has restarted with another password")

// joinGame plays at target. It returns an error if it could not connect, or errPasswordChanged.
func (a *App) joinGame(target *realtime.Target) error {
	address := target.Address()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	screen := &connectingScreen{address: address, done: make(chan time.Time)}
	go func() {
		defer close(screen.done)
		screen.playScreen, screen.err = a.connect(ctx, target.NewDialer(a.Password))
	}()
	a.Open(screen)
	cancel()
	<-screen.done
	if screen.err == nil {
		screen.playScreen.play(nil, address)
		if target.Address() != address {
			a.saveAddress(target.Address())
		}
		if errors.Is(screen.playScreen.reconnectErr, rtc.ErrPassword) {
			a.Notice = "" // the password prompt shows the cause
			return errPasswordChanged
		}
	}
	if errors.Is(screen.err, context.Canceled) {
		return nil
	}
	return screen.err
}

// connectingScreen is shown while a connection is being established.
type connectingScreen struct {
	address    string
	canceled   bool
	done       chan time.Time
	playScreen *playScreen
	err        error
}

func (s *connectingScreen) Handle(e terminal.Event) { s.canceled = e.Shortcut() == terminal.Esc }

func (s *connectingScreen) Wakeup() <-chan time.Time { return s.done }

func (s *connectingScreen) Update(time.Time) bool {
	select {
	case <-s.done:
		return true
	default:
		return s.canceled
	}
}

func (s *connectingScreen) Draw(c canvas.Canvas) {
	c = Centered(c, MinWidth, 3)
	c.DrawTextCentered(0, "Joining "+protocol.SanitizeText(s.address, 60)+" ...", render.Strong)
	render.DrawKeyHelp(c, 35, 2, "Esc cancel")
}

// saveAddress makes address the default of the address field, now and in later runs.
func (a *App) saveAddress(address string) {
	a.Address = strings.TrimSpace(address)
	if a.SaveAddress != nil {
		a.showError(a.SaveAddress(a.Address))
	}
}
