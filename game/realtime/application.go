package realtime

import (
	"lagarena/game/protocol"
	"lagarena/netcode/rtc"
)

// applicationID is the game's name in signaling and DNS-SD. It must never change, or two releases could
// not report to each other that their versions differ.
const applicationID = "lagarena"

// Application describes Lag Arena to the transport.
func Application() rtc.Application {
	return rtc.Application{
		ID:              applicationID,
		Name:            "Lag Arena",
		Protocol:        protocol.Version,
		Version:         Version(),
		HasDownloadPage: true,
		OptionNames:     rtc.OptionNames{IP: "--listen", Port: "--port", Password: "--password", Allow: "--allow"},
	}
}
