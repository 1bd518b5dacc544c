package learn

import (
	"lagarena/game/lab"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

// The lab and the lessons are laid out in a frame of one of two sizes. The larger has room for three panes at Zoom2.
const largeFrameWidth, largeFrameHeight = 152, 30

// centerFrame returns the frame in the center of window. The panes cannot scroll, so Zoom2 applies only if it fits.
func centerFrame(window canvas.Canvas, zoom render.Zoom) canvas.Canvas {
	width, height := window.Size()
	if zoom != render.Zoom1 && width >= largeFrameWidth && height >= largeFrameHeight {
		return ui.Centered(window, largeFrameWidth, largeFrameHeight)
	}
	return ui.Centered(window, ui.MinWidth, ui.MinHeight)
}

func selectPaneZoom(frameWidth int) render.Zoom {
	if frameWidth >= largeFrameWidth {
		return render.Zoom2
	}
	return render.Zoom1
}

// countPaneRows returns the height of a pane, including its border.
func countPaneRows(frameWidth int) int {
	_, tileRows := selectPaneZoom(frameWidth).TileSize()
	return lab.Map.Height*tileRows + 2
}

// countPlaybackRows returns the height of the panes, the two lanes and the legend.
func countPlaybackRows(frameWidth int) int { return countPaneRows(frameWidth) + 3 }
