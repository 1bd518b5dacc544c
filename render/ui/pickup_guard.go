package ui

import (
	"slices"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/input"
)

// A pickupGuard keeps latched fire from spending a weapon that the player has just run over.
//
// The server decides a pickup, and by the time that it reports one, a round trip of inputs is on its way. So the guard
// suspends fire while an input that touches one is pending, and unlatches it if the pickup is confirmed.
type pickupGuard struct {
	previous    game.Body
	isSuspended bool
}

// update reports whether latched fire is suspended.
func (g *pickupGuard) update(view *match.View, controls *input.Controls) bool {
	local := view.Local.Body
	// A correction can also return a mispredicted shot, so more ammunition counts only near a pickup.
	isNewWeapon := local.Weapon != g.previous.Weapon && local.Weapon != game.Bolt
	isRefill := local.Ammo > g.previous.Ammo && g.isSuspended
	if isNewWeapon || isRefill {
		controls.UnlatchFire()
	}
	g.previous, g.isSuspended = local, view.Map != nil && isPickupPending(view)
	return controls.IsFireLatched() && g.isSuspended
}

// isPickupPending also looks two ticks ahead, because the next inputs may be made before the screen updates again.
func isPickupPending(view *match.View) bool {
	touchesWeapon := func(pos game.Vec) bool {
		player := game.Player{Body: view.Local.Body, Status: view.Local.Status}
		player.Pos = pos
		for index, pickup := range view.Map.Pickups {
			isAvailable := view.RoundState.TakenPickups&(1<<index) == 0
			if isAvailable && pickup.Item != game.HealthItem && player.CanTake(pickup) {
				return true
			}
		}
		return false
	}
	local := &view.Local
	ahead := local.Pos.Add(local.Vel.Scale(2, 1))
	return touchesWeapon(local.Pos) || touchesWeapon(ahead) || slices.ContainsFunc(local.Pending, touchesWeapon)
}
