// Package ui holds the start menu, the server browser and the play screen. An App runs a Screen until it is
// done, and a Screen may open others on top of itself. Independent screens, such as the lab, are in
// subpackages. It may import game, netcode and render, but neither internal/cli nor internal/config: the caller
// supplies the terminal and saves the settings.
package ui
