package cli

import (
	"cmp"
	"fmt"
	"os/user"
	"path/filepath"

	"lagarena/game"
	"lagarena/game/protocol"
	"lagarena/game/recording"
	"lagarena/internal/config"
	"lagarena/netcode/rtc"
	"lagarena/render/ui"
	"lagarena/render/ui/student"
)

// playerFlags are those of every command that can return to the start menu.
type playerFlags struct {
	Name string `group:"Player" help:"Your name. Default: the one last set in the menu, or your login name."`
	passwordFlag
	keysFlag
	zoomFlag
	netFlags
	Team string `enum:"any,red,blue" default:"any" placeholder:"red|blue" help:"The side that you ask for, when a round has teams."`
}

// loadOptions combines the flags with the saved settings.
func (f *playerFlags) loadOptions(hosting *hostingFlags) (ui.Options, error) {
	saved, loadErr := config.Load()
	name := protocol.SanitizeText(cmp.Or(f.Name, saved.Name, lookUpLoginName()), protocol.MaxNameWidth)
	options := ui.Options{
		Name:              cmp.Or(name, "Player"),
		Address:           cmp.Or(saved.Address, fmt.Sprint("127.0.0.1:", rtc.DefaultPort)),
		Password:          f.Password,
		Zoom:              f.Zoom,
		SaveRecording:     recording.Save,
		Team:              map[string]game.Team{"red": game.Red, "blue": game.Blue}[f.Team],
		SaveKeys:          saveKeys,
		SaveControlsKnown: saveControlsKnown,
		SaveName:          saveName,
		SaveAddress:       saveAddress,
		NewPlayPlugin:     student.NewPlugin,
		ExtraMenuEntries:  newMenuEntries(),
	}
	options.Keymap, options.KeyWarning = loadKeymap()
	options.Notice = options.KeyWarning
	options.HideControlsCard = saved.HideControlsCard && options.KeyWarning == ""
	savedMaps, mapsErr := loadSavedMaps()
	if err := cmp.Or(loadErr, mapsErr); err != nil {
		options.Notice = err.Error()
	}
	var err error
	options.Settings, err = f.networkSettings()
	if err != nil {
		return options, err
	}
	options.ServerConfig, options.MatchSettings, err = hosting.newServerConfig()
	options.MatchSettings.Password = f.Password
	options.MatchSettings.SavedMaps = savedMaps
	return options, err
}

// runWithMenu calls openFirstScreen, and shows the start menu when that screen closes.
func (f *playerFlags) runWithMenu(options ui.Options, openFirstScreen func(*ui.App) error) error {
	return runApp(f.Keys, options, func(app *ui.App) error {
		if err := openFirstScreen(app); err != nil {
			return err
		}
		app.RunMenu()
		return nil
	})
}

// lookUpLoginName returns the user name without its Windows domain prefix, or "" if it is unknown.
func lookUpLoginName() string {
	account, err := user.Current()
	if err != nil {
		return ""
	}
	return filepath.Base(account.Username)
}

type menuCommand struct {
	playerFlags
	hostingFlags
}

func (c *menuCommand) Run() error {
	options, err := c.loadOptions(&c.hostingFlags)
	if err != nil {
		return err
	}
	return c.runWithMenu(options, func(*ui.App) error { return nil })
}

type hostCommand struct {
	playerFlags
	hostingFlags
}

func (c *hostCommand) Run() error {
	options, err := c.loadOptions(&c.hostingFlags)
	if err != nil {
		return err
	}
	if botCount := options.MatchSettings.Bots; botCount == c.MaxPlayers {
		return usageError{fmt.Errorf("--bots %d leaves no slot for you; use at most %d", botCount, botCount-1)}
	}
	return c.runWithMenu(options, func(app *ui.App) error { return app.Host(false) })
}

type joinCommand struct {
	Address string `arg:"" optional:"" help:"A host, with or without a port. Default: the one game on this network, or the list of them."`
	Watch   bool   `help:"Join as a spectator."`
	playerFlags
	listenFlag
}

func (c *joinCommand) Run() error {
	hosting := &hostingFlags{Port: rtc.DefaultPort, MaxPlayers: game.MaxPlayers, listenFlag: c.listenFlag}
	if c.Address != "" {
		if _, err := rtc.ParseAddress(c.Address); err != nil {
			return err
		}
	}
	options, err := c.loadOptions(hosting)
	if err != nil {
		return err
	}
	return c.runWithMenu(options, func(app *ui.App) error {
		app.Spectator = c.Watch
		if c.Address != "" {
			return app.Join(c.Address)
		}
		app.RunServerBrowser()
		return nil
	})
}
