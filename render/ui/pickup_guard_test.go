package ui

import (
	"testing"

	"lagarena/game"
	"lagarena/game/match"
)

func TestPickupIsPendingUntilItsInputIsAcknowledged(t *testing.T) {
	view := match.View{Map: game.FindMap("crossfire")}
	view.Local.Health = game.MaxHealth
	for _, pickup := range view.Map.Pickups {
		view.Local.Pending = []game.Vec{pickup.Center(), view.Local.Pos}
		if got, expected := isPickupPending(&view), pickup.Item != game.HealthItem; got != expected {
			t.Errorf("%v under a pending input: got %t, expected %t", pickup.Item, got, expected)
		}
		view.Local.Pending = view.Local.Pending[1:]
		if isPickupPending(&view) {
			t.Errorf("%v is still pending after its input was acknowledged", pickup.Item)
		}
	}
}
