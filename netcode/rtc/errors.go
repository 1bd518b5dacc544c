package rtc

import (
	"errors"
	"fmt"
)

// Every error of Dial, Probe and ParseAddress matches one of these with errors.Is, unless the
// caller's context ended it. Its own text is one sentence with the cause and the next step.
var (
	ErrAddress          = errors.New("not an address")
	ErrUnreachable      = errors.New("no answer over TCP")
	ErrWrongApplication = errors.New("server runs another application")
	ErrVersion          = errors.New("protocol mismatch")
	ErrPassword         = errors.New("password needed or wrong")
	ErrNotAllowed       = errors.New("address not allowed")
	ErrRefused          = errors.New("refused by the game")
	ErrBusy             = errors.New("server busy")
	ErrNoUDP            = errors.New("no connection over UDP")
)

// ErrLocalNetwork is the ErrUnreachable that macOS gives to a program without Local Network access.
var ErrLocalNetwork = fmt.Errorf("%w: no route to the local network", ErrUnreachable)

// ErrBlocked is the ErrUnreachable that the server's firewall may have caused.
var ErrBlocked = fmt.Errorf("%w: the connection timed out or was rejected", ErrUnreachable)

// ErrBanned is the ErrRefused that every retry will get too.
var ErrBanned = fmt.Errorf("%w: banned", ErrRefused)

// NewBannedError returns an error for ListenConfig.Admit. The client's Dial fails with reason, and matches ErrBanned.
func NewBannedError(reason string) error { return detailedError{ErrBanned, reason} }

// ErrPortInUse matches a failure of Listen because the port is in use.
var ErrPortInUse = errors.New("port in use")

// A detailedError matches its sentinel with errors.Is, and has its own message.
type detailedError struct {
	sentinel error
	message  string
}

func (e detailedError) Error() string { return e.message }
func (e detailedError) Unwrap() error { return e.sentinel }

func newError(sentinel error, format string, args ...any) error {
	return detailedError{sentinel, fmt.Sprintf(format, args...)}
}

// unwrapAll returns the innermost error, without prefixes such as "dial tcp 10.0.0.1:9999: connect:".
func unwrapAll(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func newWrongApplicationError(application Application, address string) error {
	return newError(ErrWrongApplication, "something other than %s answers at %s; "+
		"check the address and port on the host's screen", application.displayName(), address)
}
