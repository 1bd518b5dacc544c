package render_test

import (
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/render"
)

func TestBoundaryOfAMapWithoutWallsIsVisibleFromEachCorner(t *testing.T) {
	for _, size := range []game.Tile{{X: 10, Y: 5}, {X: 39, Y: 18}, {X: 40, Y: 19}, {X: 60, Y: 30}} {
		m := newOpenMap(size.X, size.Y)
		for corner, outside := range map[game.Tile]game.Tile{
			{X: 0, Y: 0}:                   {X: -1, Y: -1},
			{X: size.X - 1, Y: 0}:          {X: size.X, Y: -1},
			{X: 0, Y: size.Y - 1}:          {X: -1, Y: size.Y},
			{X: size.X - 1, Y: size.Y - 1}: size,
		} {
			viewport := newViewport(m, render.Zoom1, corner.Center(), 80, 19)
			viewport.DrawMap(0)
			for _, wall := range []game.Tile{{X: outside.X, Y: corner.Y}, {X: corner.X, Y: outside.Y}} {
				x, y := viewport.Cell(wall.Center())
				if got := strings.TrimSpace(viewport.Sub(x, y, 1, 1).String()); got != "#" {
					t.Errorf("map of size %v: tile %v shows %q, expected #:\n%s", size, wall, got, viewport.String())
				}
			}
		}
	}
}

func TestMapSizeAddsATileOnlyToSidesWithoutAWall(t *testing.T) {
	for text, expected := range map[string][2]int{
		"#####\n#S.S#\n#####": {10, 3},
		"#####\n#S.S.\n#####": {12, 3},
		".....\n.S.S.\n.....": {14, 5},
	} {
		width, height := render.Zoom1.MapSize(game.MustParseMap("test", text))
		if got := [2]int{width, height}; got != expected {
			t.Errorf("MapSize(%q) = %v, expected %v", text, got, expected)
		}
	}
}

func TestCameraScrollsOnlyOutsideDeadZone(t *testing.T) {
	large := game.FindMap("citadel")
	start := game.Tile{X: 48, Y: 23}.Center()
	camera := newViewport(large, render.Zoom1, start, 80, 19).Camera
	for units, moves := range map[int32]bool{0: false, 5: false, -5: false, 9: true, -9: true} {
		followed := camera
		followed.Follow(large, start.Add(game.Vec{X: units * game.Unit}), 80, 19)
		if moves != (followed != camera) {
			t.Errorf("after %d units the camera went from %v to %v", units, camera, followed)
		}
	}
	small := game.FindMap("moat")
	a := newViewport(small, render.Zoom1, game.Vec{}, 100, 30).Camera
	b := newViewport(small, render.Zoom1, start, 100, 30).Camera
	if a != b {
		t.Errorf("over a map that fits, the camera went from %v to %v", a, b)
	}
}
