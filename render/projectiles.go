package render

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

// fadeTime is how long after a projectile finishes its effect is dimmed.
const fadeTime = match.ShotLingerTime / 2

// lineGlyph is the character that is parallel to direction.
func lineGlyph(direction game.Direction) byte { return `/-\|`[direction%4] }

// DrawShot draws shot at its authoritative position in tick.
func (vp Viewport) DrawShot(shot game.Shot, tick game.Tick, color canvas.Color) {
	if shot.SpawnTick == 0 || shot.SpawnTick > tick {
		return
	}
	projectile := shot.Launch()
	ageTicks := int(tick - shot.SpawnTick)
	ticksSinceFinish := ageTicks
	if shot.Weapon == game.Rail { // hitscan: it finishes in the tick in which it spawns
		projectile.AdvanceTo(vp.Map, ageTicks+int(shot.Weapon.Spec().MaxSteps))
	} else {
		projectile.AdvanceTo(vp.Map, ageTicks+1)
		ticksSinceFinish = ageTicks + 1 - int(projectile.Steps)
	}
	sinceFinish := time.Duration(ticksSinceFinish) * game.TickInterval
	if sinceFinish < match.ShotLingerTime {
		vp.drawProjectile(&projectile, sinceFinish, color)
	}
}

// drawProjectile draws p in flight, or its impact. sinceFinish matters only if p has finished.
func (vp Viewport) drawProjectile(p *game.Projectile, sinceFinish time.Duration, ownerColor canvas.Color) {
	switch {
	case p.Weapon == game.Rail:
		vp.drawBeam(p, sinceFinish)
	case !p.Finished:
		vp.drawInFlight(p, ownerColor)
	case p.Weapon == game.Rocket:
		vp.drawExplosion(p.Pos(), sinceFinish)
	}
	switch {
	case p.Finished && p.HitStep != 0:
		vp.DrawMarker(p.Pos(), 'X', Strong)
	case p.Finished && sinceFinish < fadeTime:
		vp.DrawMarker(p.Pos(), '\'', Foreground(ownerColor))
	}
}

func (vp Viewport) drawInFlight(p *game.Projectile, ownerColor canvas.Color) {
	line := lineGlyph(p.Vel().Angle().Direction())
	head, trail, trailLength, color := line, line, 1, ownerColor
	switch p.Weapon {
	case game.Disc:
		head, trail, trailLength, color = '%', '.', 3, weaponColors[game.Disc]
	case game.Rocket:
		head, trail, trailLength, color = '*', ':', 4, weaponColors[game.Rocket]
	}
	if vp.Zoom == Zoom2 {
		trailLength++
	}
	if stepsAgo := min(int(p.Steps)-1, trailLength); stepsAgo > 0 {
		vp.drawTrail(p.Pos(), p.Pos().Sub(p.Vel().Scale(int64(stepsAgo), 1)), trail, Foreground(color))
	}
	headStyle := Bold(color)
	switch {
	case vp.Zoom == Zoom2 && p.Weapon == game.Bolt:
		headStyle = Block(color)
	case vp.Zoom == Zoom2:
		x, y := vp.Cell(p.Pos())
		vp.drawGlyphs(x-1, y, "( )", Bold(color))
	}
	vp.DrawMarker(p.Pos(), head, headStyle)
}

func (vp Viewport) drawBeam(p *game.Projectile, age time.Duration) {
	const darkCyan = 30
	glyph, style := lineGlyph(p.Angle.Direction()), Foreground(darkCyan)
	if age < fadeTime {
		style = Bold(weaponColors[game.Rail])
		if glyph == '-' {
			glyph = '='
		}
	}
	vp.drawTrail(p.Origin, p.Pos(), glyph, style)
}

// drawExplosion draws a ring that expands to the splash radius.
func (vp Viewport) drawExplosion(center game.Vec, age time.Duration) {
	splashRadius := game.Rocket.Spec().SplashRadius
	radius := splashRadius/3 + int32(int64(splashRadius)*2*int64(age)/int64(3*match.ShotLingerTime))
	glyph, style := byte('*'), Bold(Gold)
	if age > fadeTime {
		glyph, style = '+', Foreground(Orange)
	}
	_, ringCount := vp.Zoom.TileSize()
	for range ringCount {
		for angle := 0; angle < 256; angle += 12 / ringCount {
			pos := center.Add(game.Angle(angle).Vec(radius))
			if vp.Map.HasLineOfSight(center, pos) {
				vp.drawParticle(pos, glyph, style)
			}
		}
		radius, glyph, style = radius*2/3, ':', Foreground(Red)
	}
}
