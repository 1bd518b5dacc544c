package cli

import (
	"lagarena/game"
	"lagarena/game/hosting"
	"lagarena/internal/config"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// runApp calls start with an App on the process's terminal. The terminal is restored before the App is
// closed, so that the shell does not wait behind a frozen screen while sessions disconnect.
func runApp(keyMode terminal.KeyMode, options ui.Options, start func(*ui.App) error) error {
	var app *ui.App
	err := terminal.Run(keyMode, func(t *terminal.Terminal) error {
		app = ui.NewApp(t, options)
		return start(app)
	})
	if app != nil {
		app.Close()
	}
	return err
}

func saveName(name string) error {
	return config.Update(func(s *config.Settings) { s.Name = name })
}

func saveAddress(address string) error {
	return config.Update(func(s *config.Settings) { s.Address = address })
}

func saveControlsKnown() error {
	return config.Update(func(s *config.Settings) { s.HideControlsCard = true })
}

// loadSavedMaps reads the maps directory beside settings.toml.
func loadSavedMaps() ([]*game.Map, error) {
	directory, err := config.FindPath("maps")
	if err != nil {
		return nil, err
	}
	return hosting.LoadSavedMaps(directory)
}
