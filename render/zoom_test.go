package render_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/internal/golden"
	"lagarena/render"
	"lagarena/render/canvas"
)

var zoomLevels = []render.Zoom{render.Zoom1, render.Zoom2}

func newViewport(m *game.Map, zoom render.Zoom, focus game.Vec, width, height int) render.Viewport {
	return render.NewViewport(canvas.New(width, height), m, zoom, focus)
}

func drawArena(view *match.View, zoom render.Zoom, width, height int) render.Viewport {
	viewport := newViewport(view.Map, zoom, view.Local.Pos, width, height)
	viewport.DrawMap(view.RoundState.TakenPickups)
	viewport.DrawEdgeMarkers(view, view.Local.Pos)
	viewport.DrawLocator(view)
	viewport.DrawEntities(view)
	return viewport
}

// newStaticView returns a view with a player on each of tiles. The first is the local player, and the others
// are tagged B, C and so on.
func newStaticView(m *game.Map, tiles ...game.Tile) *match.View {
	view := &match.View{Map: m, Roster: new(match.Roster), Details: make([]match.PlayerDetail, len(tiles))}
	for slot, tile := range tiles {
		view.Players = append(view.Players, game.PlayerSnapshot{Pos: tile.Center(), Generation: 1, Health: 100})
		view.Roster[slot].Generation, view.Roster[slot].Tag = 1, string(rune('A'+slot))
	}
	view.Local.Pose, view.Local.Status = view.Players[0].Pose, view.Players[0].Status
	return view
}

func newOpenMap(width, height int) *game.Map {
	return game.MustParseMap("open", strings.Repeat("S"+strings.Repeat(".", width-1)+"\n", height))
}

func TestZoom2MatchesGoldenFile(t *testing.T) {
	view := newStaticView(game.MustParseMap("room", "##########\n#S.....~~#\n#..#...~~#\n#.....+..#\n##########"),
		game.Tile{X: 1, Y: 3}, game.Tile{X: 5, Y: 2})
	view.Local.Facing = game.East
	view.Players[1].Facing, view.Players[1].Health = game.SouthWest, 35
	view.Roster[1].Name = "Byte"
	golden.Check(t, "zoom2", drawArena(view, render.Zoom2, 40, 10).String())
}

func TestArenaHasOneAtSignAtEveryZoomAndSize(t *testing.T) {
	m := newBrawl(t, 30, game.FreeForAll)
	m.Run(2 * time.Second)
	for range 100 {
		m.Run(100 * time.Millisecond)
		for _, zoom := range zoomLevels {
			for _, size := range [][2]int{{52, 19}, {160, 46}} {
				requireASCIIWithOneAtSign(t, drawArena(m.Clients[0].View(), zoom, size[0], size[1]).String())
			}
		}
	}
}

func TestCellInvertsPosAtEveryZoom(t *testing.T) {
	for _, zoom := range zoomLevels {
		camera := render.Camera{X: -7, Y: -3, Zoom: zoom}
		for cell := range 20 {
			if x, y := camera.Cell(camera.Pos(cell, cell)); x != cell || y != cell {
				t.Errorf("zoom %d: cell (%[2]d, %[2]d) converts back to (%d, %d)", zoom, cell, x, y)
			}
		}
	}
}

func TestVerticalStepAtZoom2ShowsAfterTwoInputs(t *testing.T) {
	m, camera := newOpenMap(5, 5), render.Camera{Zoom: render.Zoom2}
	start := game.Body{Pos: game.Tile{X: 2, Y: 2}.Center()}
	_, startRow := camera.Cell(start.Pos)
	for _, direction := range []game.Direction{game.North, game.South} {
		in := game.Input{Move: direction}
		_, row := camera.Cell(game.Move(m, game.Move(m, start, in), in).Pos)
		if expected := startRow + direction.Signs().Y; row != expected {
			t.Errorf("direction %d: row %d, expected %d", direction, row, expected)
		}
	}
}

func TestBodyAtZoom2StaysOutOfTheWallThatStopsIt(t *testing.T) {
	m := game.MustParseMap("cell", "###\n#S#\n###")
	viewport := newViewport(m, render.Zoom2, game.Vec{}, 12, 6)
	for direction := game.East; direction <= game.NorthEast; direction++ {
		body := game.Body{Pos: m.Spawns[0].Center()}
		for range 10 {
			body = game.Move(m, body, game.Input{Move: direction})
		}
		bounds := viewport.SpriteBounds(body.Pos)
		if bounds.Min.X < 4 || bounds.Max.X > 8 || bounds.Min.Y < 2 || bounds.Max.Y > 4 {
			t.Errorf("direction %d: the body covers %v, expected within (4,2)-(8,4)", direction, bounds)
		}
	}
}

func TestAimMarksAreDistinctAndShareNoCharacterWithShots(t *testing.T) {
	m, center := newOpenMap(41, 41), game.Tile{X: 20, Y: 20}.Center()
	for _, zoom := range zoomLevels {
		screens := map[string]bool{}
		for direction := game.East; direction <= game.NorthEast; direction++ {
			player := newViewport(m, zoom, center, 30, 15)
			player.DrawSprite(render.Sprite{Pos: center, Facing: direction, Generation: 1, Health: 100, Tag: "M"})
			screens[player.String()] = true
			if text := player.String(); !strings.ContainsAny(text, "<>^v") || strings.ContainsAny(text, `/\|-`) {
				t.Errorf("zoom %d, direction %d:\n%s", zoom, direction, text)
			}
			shots := newViewport(m, zoom, center, 30, 15)
			for weapon := range game.WeaponCount {
				shot := game.Shot{SpawnTick: 1, Origin: center, Weapon: weapon, Angle: direction.Angle()}
				shots.DrawShot(shot, 5, render.Red)
				if text := shots.String(); strings.TrimSpace(text) == "" || strings.ContainsAny(text, "<>^v") {
					t.Errorf("zoom %d, %v in direction %d:\n%s", zoom, weapon, direction, text)
				}
			}
		}
		if len(screens) != 8 {
			t.Errorf("zoom %d: 8 directions give %d different screens", zoom, len(screens))
		}
	}
}

func TestOnlyLocalPlayerIsYellowInSixteenColors(t *testing.T) {
	isYellow := func(c canvas.Color) bool { return ansi.Convert16(ansi.IndexedColor(c))%8 == ansi.Yellow }
	if !isYellow(render.Gold) {
		t.Errorf("the local player's color %d is not yellow", render.Gold)
	}
	for slot := range game.Slot(game.MaxPlayers) {
		for _, team := range []game.Team{game.NoTeam, game.Red, game.Blue} {
			if color := render.PlayerColor(slot, team); isYellow(color) {
				t.Errorf("slot %d in team %v has color %d, which is yellow", slot, team, color)
			}
		}
	}
}

func TestNoDecorationHidesAnAdjacentPlayer(t *testing.T) {
	view := newStaticView(newOpenMap(9, 9), game.Tile{X: 4, Y: 4}, game.Tile{X: 4, Y: 3}, game.Tile{X: 4, Y: 2})
	view.Local.Facing, view.Local.SpawnProtected = game.North, true
	for _, zoom := range zoomLevels {
		text := drawArena(view, zoom, 40, 22).String()
		if !strings.Contains(text, "B") || !strings.Contains(text, "C") {
			t.Errorf("zoom %d:\n%s", zoom, text)
		}
	}
}

func TestEdgeMarkersPointAtNearestOffscreenEnemies(t *testing.T) {
	view := newStaticView(newOpenMap(200, 200),
		game.Tile{X: 100, Y: 100},
		game.Tile{X: 60, Y: 100}, game.Tile{X: 140, Y: 100}, game.Tile{X: 100, Y: 70}, game.Tile{X: 100, Y: 130},
		game.Tile{X: 5, Y: 5},     // farther than the four above
		game.Tile{X: 105, Y: 120}, // an ally
		game.Tile{X: 100, Y: 131}, // behind E
	)
	view.Local.Team, view.Players[6].Team = game.Red, game.Red
	for _, zoom := range zoomLevels {
		text := drawArena(view, zoom, 80, 19).String()
		got := strings.Join(regexp.MustCompile(`[<>^v][A-Z][<>^v]`).FindAllString(text, -1), " ")
		if expected := "^D^ <B< >C> vEv"; got != expected {
			t.Errorf("zoom %d: got markers %q, expected %q:\n%s", zoom, got, expected, text)
		}
	}
}

func TestRadarShowsViewportAndPlayers(t *testing.T) {
	view := newStaticView(newOpenMap(96, 46), game.Tile{X: 10, Y: 10}, game.Tile{X: 90, Y: 40}, game.Tile{X: 50, Y: 5})
	c := canvas.New(24, 12)
	rowCount := drawArena(view, render.Zoom1, 94, 26).DrawRadar(c, view, view.Local.Pos)
	golden.Check(t, "radar", c.Sub(0, 0, 24, rowCount).String())
}
