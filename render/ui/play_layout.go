package ui

import (
	"lagarena/game"
	"lagarena/render"
	"lagarena/render/canvas"
)

const (
	singleRowCount = 3 // the header, the status bar and the help
	minArenaRows   = MinHeight - singleRowCount - 1
	maxFeedRows    = 6
	standingsWidth = 25
	// radarThresholdPercent is the visible part of the map below which a radar is worth the columns that it takes.
	radarThresholdPercent = 80
)

type rectangle struct{ x, y, width, height int }

func (r rectangle) in(c canvas.Canvas) canvas.Canvas { return c.Sub(r.x, r.y, r.width, r.height) }

// indented leaves a gap of two columns on the left.
func (r rectangle) indented() rectangle { return rectangle{r.x + 2, r.y, r.width - 2, r.height} }

// A playLayout positions the parts of the play screen. It depends only on the sizes of the window and the
// map, so two terminals of one size show a position in the same cell.
type playLayout struct {
	header, arena, sidebar, status, feed, help rectangle
	zoom                                       render.Zoom
	hasRadar                                   bool // at the top of the sidebar
}

func newPlayLayout(windowWidth, windowHeight int, arenaMap *game.Map, zoom render.Zoom, showSettings bool) playLayout {
	maxArenaRows := windowHeight - singleRowCount - 1
	zoom = zoom.Resolve(arenaMap, windowWidth, maxArenaRows)
	mapWidth, mapHeight := zoom.MapSize(arenaMap)
	arenaWidth := min(windowWidth, max(MinWidth, mapWidth))
	arenaRows := min(maxArenaRows, max(minArenaRows, mapHeight))
	visiblePercent := 100 * min(arenaWidth, mapWidth) * min(arenaRows, mapHeight) / (mapWidth * mapHeight)
	hasRadar := visiblePercent < radarThresholdPercent && windowWidth > MinWidth+standingsWidth
	sidebarWidth := 0
	if showSettings {
		sidebarWidth = render.PanelWidth
	} else if hasRadar || windowWidth-arenaWidth > standingsWidth {
		sidebarWidth = standingsWidth + 1
	}
	width := min(windowWidth, arenaWidth+sidebarWidth)
	feedRows := min(windowHeight-singleRowCount-arenaRows, maxFeedRows)
	x := (windowWidth - width) / 2
	y := (windowHeight - singleRowCount - arenaRows - feedRows) / 2
	return playLayout{
		zoom:     zoom,
		hasRadar: hasRadar,
		header:   rectangle{x, y, width, 1},
		arena:    rectangle{x, y + 1, width - sidebarWidth, arenaRows},
		sidebar:  rectangle{x + width - sidebarWidth, y + 1, sidebarWidth, arenaRows},
		status:   rectangle{x, y + 1 + arenaRows, width, 1},
		feed:     rectangle{x, y + 2 + arenaRows, width, feedRows},
		help:     rectangle{x, y + 2 + arenaRows + feedRows, width, 1},
	}
}
