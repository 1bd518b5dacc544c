package rtc

import "cmp"

// An Application identifies the program at both ends of a connection. The zero value is valid.
type Application struct {
	ID       string // sent in every signaling reply; a client rejects a server with another ID
	Name     string // for error messages
	Protocol int    // must be equal at both ends
	Version  string // for the error message when Protocol differs

	// HasDownloadPage makes the version error refer to the server's [ListenConfig.Handler].
	HasDownloadPage bool
	OptionNames     OptionNames
}

// OptionNames are the names under which users set the config fields, such as command-line flags.
// Error messages mention those that are not empty.
type OptionNames struct{ IP, Port, Password, Allow string }

// wireID is never empty, so that arbitrary JSON is not accepted as a reply.
func (a Application) wireID() string { return cmp.Or(a.ID, "rtc") }

func (a Application) displayName() string { return cmp.Or(a.Name, "this game") }

// formatOption returns the end of a sentence that advises setting the option called name.
func formatOption(name string) string {
	if name == "" {
		return ""
	}
	return " with " + name
}
