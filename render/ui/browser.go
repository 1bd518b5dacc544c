package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"lagarena/game/protocol"
	"lagarena/game/realtime"
	"lagarena/netcode/rtc"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/input"
	"lagarena/render/terminal"
)

const (
	maxAddressWidth  = 255
	maxPasswordWidth = 200
	gameListRows     = 8
)

// serverBrowser is the list of games above the address field.
type serverBrowser struct {
	app            *App
	finder         *gameFinder
	autoJoin       bool // join if discovery finds exactly one game; any key clears it
	addressFocused bool
	cursor         Cursor
	address        *input.TextField
	password       *input.TextField // nil unless it is being asked for
	target         *realtime.Target
	errorText      string
	done           bool
}

// RunServerBrowser runs the Join screen. It joins at once if discovery finds exactly one game.
func (a *App) RunServerBrowser() {
	b := a.newServerBrowser(a.newGameFinder())
	b.autoJoin = true
	defer b.finder.stop()
	a.Open(b)
}

func (a *App) newServerBrowser(finder *gameFinder) *serverBrowser {
	return &serverBrowser{app: a, finder: finder, address: input.NewTextField(a.Address, maxAddressWidth)}
}

func (b *serverBrowser) Wakeup() <-chan time.Time {
	if b.autoJoin && len(b.finder.games) > 0 {
		return time.After(time.Until(b.finder.completeTime))
	}
	return b.finder.changes()
}

func (b *serverBrowser) Update(now time.Time) bool {
	if b.done {
		return true
	}
	previous := b.finder.games
	b.finder.refresh()
	games := b.finder.games
	if int(b.cursor) < len(previous) { // the cursor stays on its game
		selected := previous[b.cursor]
		isSelected := func(listing realtime.Listing) bool {
			return listing.Instance == selected.Instance || listing.Address == selected.Address
		}
		b.cursor = Cursor(max(0, slices.IndexFunc(games, isSelected)))
	}
	if b.autoJoin && b.finder.isComplete(now) {
		b.autoJoin = false
		if len(b.finder.games) == 1 {
			b.join(realtime.NewDiscoveredTarget(b.finder.games[0]))
		}
	}
	return b.done
}

func (b *serverBrowser) isAddressFocused() bool { return b.addressFocused || len(b.finder.games) == 0 }

func (b *serverBrowser) Handle(e terminal.Event) {
	key, games := e.Shortcut(), b.finder.games
	b.autoJoin = b.autoJoin && key == 0
	switch {
	case b.password != nil:
		b.editPassword(e)
	case key == terminal.Esc:
		b.done = true
	case key == terminal.Enter && b.isAddressFocused():
		b.app.Address = b.address.Text()
		b.join(realtime.NewTypedTarget(b.app.Address))
	case key == terminal.Enter:
		b.join(realtime.NewDiscoveredTarget(games[b.cursor]))
	case key == terminal.Tab:
		b.app.Spectator = !b.app.Spectator
	case key == terminal.Up || key == terminal.Down:
		row := b.cursor
		if b.isAddressFocused() {
			row = Cursor(len(games))
		}
		row.Move(key, len(games)+1)
		b.addressFocused = int(row) == len(games)
		b.cursor = min(row, Cursor(max(0, len(games)-1)))
	case b.address.Handle(e):
		b.addressFocused = b.addressFocused || e.Kind != terminal.KeyUp
	}
}

func (b *serverBrowser) editPassword(e terminal.Event) {
	switch key := e.Shortcut(); {
	case b.password.Handle(e):
	case key == terminal.Esc:
		b.password, b.errorText = nil, ""
	case key == terminal.Enter:
		defaultPassword := b.app.Password
		b.app.Password = b.password.Text()
		b.join(b.target)
		b.app.Password = defaultPassword
	}
}

func (b *serverBrowser) join(target *realtime.Target) {
	b.finder.stop()
	err := b.app.joinGame(target)
	b.done = err == nil
	if err != nil {
		b.showJoinError(target, err)
		b.finder.refresh() // the list is stale
		b.cursor = 0
	}
}

// showJoinError shows err, and asks for a password if that is what target needs.
func (b *serverBrowser) showJoinError(target *realtime.Target, err error) {
	b.target, b.errorText = target, err.Error()
	switch {
	case errors.Is(err, errPasswordChanged):
		b.password = input.NewTextField("", maxPasswordWidth)
	case !errors.Is(err, rtc.ErrPassword):
		b.password = nil
	case b.password == nil:
		b.password, b.errorText = input.NewTextField("", maxPasswordWidth), ""
	}
}

func (b *serverBrowser) Draw(c canvas.Canvas) {
	c = Centered(c, MinWidth, MinHeight)
	b.drawGames(c.Sub(1, 1, MinWidth-2, gameListRows+3).DrawBox("Games on this network", render.Border))
	form := c.Sub(2, gameListRows+5, MinWidth-4, 9)
	isFocused := b.isAddressFocused() && b.password == nil
	drawPointer(form, isFocused)
	form.DrawText(2, 0, "Address", render.Plain)
	b.address.Draw(form.Sub(11, 0, 46, 1), FieldStyle, isFocused)
	keyHelp := "Enter join  Up/Down choose  Tab watch instead  Esc back"
	if b.app.Spectator {
		form.DrawText(59, 0, "as a spectator", render.Accent)
		keyHelp = "Enter watch  Up/Down choose  Tab play instead  Esc back"
	}
	if b.password != nil {
		form.DrawText(0, 2, ">", render.Accent)
		form.DrawText(2, 2, "Password", render.Plain)
		masked := strings.Repeat("*", canvas.Width(b.password.Text()))
		input.NewTextField(masked, maxPasswordWidth).Draw(form.Sub(11, 2, 24, 1), FieldStyle, true)
		form.DrawText(37, 2, "This game is locked. Ask its host.", render.Faint)
		keyHelp = "Enter join  Esc back"
	}
	render.DrawParagraph(form.Sub(2, 4, MinWidth-8, 5), 0, render.Capitalize(b.errorText), render.Bad)
	if !b.app.keyGuard.isActive() {
		render.DrawKeyHelp(c, 4, MinHeight-1, keyHelp)
	}
}

func (b *serverBrowser) drawGames(c canvas.Canvas) {
	games := b.finder.games
	if len(games) == 0 {
		const advice = "No games found yet. Some networks block discovery: if a friend is hosting, " +
			"type the address from the top right of their screen."
		render.DrawParagraph(c.Sub(2, 3, 72, 3), 0, advice, render.Faint)
		return
	}
	c.DrawText(3, 0, "host          map         mode   players         address", render.Faint)
	for index, row := range b.cursor.visibleRows(c.Sub(1, 1, MinWidth, gameListRows), len(games)) {
		listing := games[index]
		style := drawPointer(row, index == int(b.cursor) && !b.isAddressFocused())
		warning := ""
		if listing.Protocol != protocol.Version {
			warning = "version"
		} else if listing.Locked {
			warning = "locked"
		}
		row.DrawText(2, 0, protocol.SanitizeText(listing.Name, protocol.MaxNameWidth), style)
		row.DrawText(16, 0, protocol.SanitizeText(listing.Map, 11), style)
		row.DrawText(28, 0, protocol.SanitizeText(listing.Mode, 6), style)
		row.DrawText(35, 0, fmt.Sprintf("%d/%d", listing.Players, listing.MaxPlayers), style)
		row.DrawText(43, 0, warning, render.Bold(render.Orange))
		row.DrawText(51, 0, listing.Address.String(), style)
	}
}
