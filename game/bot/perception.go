package bot

import (
	"math"

	"lagarena/game"
	"lagarena/game/match"
)

// The size of the smallest viewport, in tiles.
const screenWidth, screenHeight = 40, 19

// isOnScreen reports whether pos is within the smallest viewport.
func isOnScreen(view *match.View, pos game.Vec) bool {
	offset := pos.Sub(view.Local.Pos)
	return (view.Map.Width <= screenWidth || max(offset.X, -offset.X) <= screenWidth*game.Unit/2) &&
		(view.Map.Height <= screenHeight || max(offset.Y, -offset.Y) <= screenHeight*game.Unit/2)
}

// findVisibleEnemy returns the nearest enemy on the screen.
func findVisibleEnemy(view *match.View) (enemy game.PlayerSnapshot, found bool) {
	return findNearestEnemy(view, false)
}

func findNearestEnemy(view *match.View, includeOffScreen bool) (enemy game.PlayerSnapshot, found bool) {
	nearest := int64(math.MaxInt64)
	for slot := range view.Players {
		other := &view.Players[slot]
		distance := other.Pos.Sub(view.Local.Pos).LengthSquared()
		isEnemy := game.CanDamage(view.LocalSlot, game.Slot(slot), view.Players)
		if distance < nearest && isEnemy && (includeOffScreen || isOnScreen(view, other.Pos)) {
			enemy, found, nearest = *other, true, distance
		}
	}
	return enemy, found
}

// findNearestPickup returns the nearest available pickup that is on the screen, is within radius and passes accept.
func findNearestPickup(view *match.View, radius int32, accept func(game.Pickup) bool) (tile game.Tile, found bool) {
	nearest := int64(radius) * int64(radius)
	for i, pickup := range view.Map.Pickups {
		distance := pickup.Center().Sub(view.Local.Pos).LengthSquared()
		available := view.RoundState.TakenPickups>>i&1 == 0
		if distance < nearest && available && accept(pickup) && isOnScreen(view, pickup.Center()) {
			tile, found, nearest = pickup.Tile, true, distance
		}
	}
	return tile, found
}

// findIncomingShot returns the heading of a shot that will hit the local player within ticks, at constant velocities.
func findIncomingShot(view *match.View, ticks int64) (heading game.Direction, found bool) {
	for i := range view.Shots {
		shot := &view.Shots[i]
		if shot.Finished || view.IsLocal(shot.Owner) {
			continue
		}
		offset := view.Local.Pos.Sub(shot.Pos())
		if !offset.Within(int32(ticks) * game.Unit / 2) {
			continue
		}
		relativeVel := shot.Vel().Sub(view.Local.Vel)
		dotProduct := int64(offset.X)*int64(relativeVel.X) + int64(offset.Y)*int64(relativeVel.Y)
		ticksToClosest := dotProduct / max(1, relativeVel.LengthSquared())
		isImminent := 0 < ticksToClosest && ticksToClosest <= ticks
		if isImminent && offset.Sub(relativeVel.Scale(ticksToClosest, 1)).Within(game.Unit) {
			return shot.Vel().Angle().Direction(), true
		}
	}
	return game.NoDirection, false
}

// findCover returns a nearby floor tile to which enemy has no line of sight.
func findCover(view *match.View, enemy game.Vec) (game.Tile, bool) {
	for _, distance := range [...]int32{2, 4, 6} {
		for _, dir := range searchDirections {
			tile := view.Local.Pos.Add(dir.Vec(distance * game.Unit)).Tile()
			if view.Map.At(tile) == game.Floor && !view.Map.HasLineOfSight(enemy, tile.Center()) {
				return tile, true
			}
		}
	}
	return game.Tile{}, false
}
