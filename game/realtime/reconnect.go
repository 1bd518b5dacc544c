package realtime

import (
	"context"
	"errors"
	"sync/atomic"

	"lagarena/game/protocol"
	"lagarena/netcode"
	"lagarena/netcode/discovery"
	"lagarena/netcode/rtc"
)

const discoveryTimeout = 2 * discovery.MaxResponseDelay

// A Target is a server to join: a typed address, or a discovered game whose address may change.
type Target struct {
	typedAddress string
	game         atomic.Pointer[Listing] // nil for a typed address
	findGame     func(context.Context, Listing) Listing
}

// NewTypedTarget returns a Target that is always dialed at address.
func NewTypedTarget(address string) *Target { return &Target{typedAddress: address} }

// NewDiscoveredTarget returns a Target that looks game up again before each reconnect.
func NewDiscoveredTarget(game Listing) *Target {
	t := &Target{findGame: findListing}
	t.game.Store(&game)
	return t
}

// Address is the server's last known address.
func (t *Target) Address() string {
	if game := t.game.Load(); game != nil {
		return game.Address.String()
	}
	return t.typedAddress
}

// NewDialer returns the Dialer for one Session.
func (t *Target) NewDialer(password string) Dialer {
	var hasDialed atomic.Bool
	return func(ctx context.Context, hello protocol.Hello) (netcode.Conn, error) {
		if game := t.game.Load(); hasDialed.Swap(true) && game != nil {
			lookupCtx, cancel := context.WithTimeout(ctx, discoveryTimeout)
			defer cancel()
			t.game.Store(new(t.findGame(lookupCtx, *game)))
		}
		return NewRemoteDialer(t.Address(), password)(ctx, hello)
	}
}

// isPermanentRefusal reports whether the server will give err to every retry. Retrying a wrong password
// would also use up the guesses of everyone at this address. A full or busy server is worth retrying.
func isPermanentRefusal(err error) bool {
	return errors.Is(err, rtc.ErrBanned) || errors.Is(err, rtc.ErrPassword) ||
		errors.Is(err, rtc.ErrVersion) || errors.Is(err, rtc.ErrNotAllowed)
}
