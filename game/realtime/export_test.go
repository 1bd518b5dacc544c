package realtime

import (
	"context"
)

// SetFindGame replaces lan.FindGame, which would multicast.
func (t *Target) SetFindGame(findGame func(context.Context, Listing) Listing) {
	t.findGame = findGame
}
