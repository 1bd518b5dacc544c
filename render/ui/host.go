package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"lagarena/game/match"
	"lagarena/game/realtime"
	"lagarena/render"
	"lagarena/render/canvas"
)

// Host starts a server unless one is running, and joins it. If nextPort is set and the configured
// port is in use, the server takes the next free one.
func (a *App) Host(nextPort bool) error {
	a.Spectator = false // it may be left over from the Join screen
	if a.server == nil {
		config := a.ServerConfig
		config.Name, config.NextPort = a.Name, nextPort
		config.ApplySettings(a.MatchSettings)
		config.RecordPath = a.nextRecordPath()
		server, err := realtime.Serve(config)
		if err != nil {
			return err
		}
		a.server = server
		a.hostedCount++
	}
	screen, err := a.connect(context.Background(), a.server.Dial)
	if err != nil {
		return err
	}
	keepHosting := screen.play(a.server, "")
	if !keepHosting {
		a.stopServer()
	}
	return nil
}

func (a *App) stopServer() {
	if a.server != nil {
		a.server.Close()
		a.showError(a.server.RecordingErr())
		a.server = nil
	}
}

// nextRecordPath is the file for the next game that is hosted. Those after the first are numbered.
func (a *App) nextRecordPath() string {
	path := a.ServerConfig.RecordPath
	if path == "" || a.hostedCount == 0 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), a.hostedCount+1, extension)
}

// SaveLastRound saves server's last round, and returns a dialog with the outcome. a.SaveRecording must be set.
func (a *App) SaveLastRound(server *realtime.Server) InfoDialog {
	path, err := a.SaveRecording(server.LastRound())
	title, text := "Saved", "Watch it with: lagarena replay "+path
	if err != nil {
		title, text = "Not saved", render.Capitalize(err.Error())
	}
	return func(c canvas.Canvas) { drawMessage(c, title, text, MinWidth-8, render.Plain) }
}

// KickMenuItems returns an item for each remote client of server, which kicks that client.
func KickMenuItems(server *realtime.Server) (items []MenuItem) {
	for _, name := range remoteClientNames(server) {
		kick := func(matchServer *match.Server) { matchServer.Kick(name) }
		items = append(items, MenuItem{name, func() { server.Do(kick) }})
	}
	return items
}

func remoteClientNames(server *realtime.Server) (names []string) {
	server.Do(func(matchServer *match.Server) {
		for _, client := range matchServer.Clients() {
			if realtime.IsRemote(client) {
				names = append(names, client.Name)
			}
		}
	})
	return names
}
