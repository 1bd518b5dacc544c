package ui

import (
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/render"
)

func TestLayoutLeavesRoomForTheBoundaryOfAMapWithoutWalls(t *testing.T) {
	arenaMap := game.MustParseMap("open", strings.Repeat("S"+strings.Repeat(".", 39)+"\n", 19))
	arena := newPlayLayout(100, 30, arenaMap, render.AutoZoom, false).arena
	if arena.width != 84 || arena.height != 21 {
		t.Errorf("the arena of a 40x19 map is %dx%d cells, expected 84x21", arena.width, arena.height)
	}
}

func TestLayoutSelectsZoomAndRadar(t *testing.T) {
	for _, c := range []struct {
		mapName            string
		width, height      int
		zoom, expectedZoom render.Zoom
		expectedRadar      bool
	}{
		{"crossfire", 80, 23, render.AutoZoom, render.Zoom1, false},
		{"crossfire", 160, 42, render.AutoZoom, render.Zoom2, false},
		{"crossfire", 159, 42, render.AutoZoom, render.Zoom1, false},
		{"crossfire", 160, 41, render.AutoZoom, render.Zoom1, false},
		{"crossfire", 200, 50, render.Zoom1, render.Zoom1, false},
		{"crossfire", 120, 30, render.Zoom2, render.Zoom2, true},
		{"citadel", 80, 23, render.AutoZoom, render.Zoom1, false},
		{"citadel", 120, 30, render.AutoZoom, render.Zoom1, true},
		{"citadel", 200, 50, render.AutoZoom, render.Zoom1, false},
	} {
		layout := newPlayLayout(c.width, c.height, game.FindMap(c.mapName), c.zoom, false)
		if layout.zoom != c.expectedZoom || layout.hasRadar != c.expectedRadar || layout.arena.width < MinWidth {
			t.Errorf("%+v: got %+v", c, layout)
		}
	}
}

func TestStandardMapCoversSixtyPercentOfALargeWindow(t *testing.T) {
	arena := newPlayLayout(200, 50, game.FindMap("crossfire"), render.AutoZoom, false).arena
	if arena.width != 160 || arena.height != 38 {
		t.Errorf("the arena of a 40x19 map is %dx%d cells, expected 160x38, which is 60.8%% of 200x50",
			arena.width, arena.height)
	}
}
