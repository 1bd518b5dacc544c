package render

import (
	"fmt"

	"lagarena/render/canvas"
)

// A Scroll is the index of the first visible row of a table. Drawing the table clamps it. With a nil *Scroll, a table
// shows its first rows and the local player's.
type Scroll int

// selectRows returns the indexes of at most maxRows visible rows.
func (s *Scroll) selectRows(rowCount, maxRows, localIndex int) []int {
	if s == nil {
		return selectTopRows(rowCount, maxRows, localIndex)
	}
	indexes := selectTopRows(rowCount, maxRows, -1)
	*s = Scroll(clamp(int(*s), 0, rowCount-len(indexes)))
	for i := range indexes {
		indexes[i] += int(*s)
	}
	return indexes
}

// selectTopRows returns the first maxRows indexes. A localIndex beyond them replaces the last.
func selectTopRows(rowCount, maxRows, localIndex int) []int {
	indexes := make([]int, clamp(maxRows, 0, rowCount))
	for i := range indexes {
		indexes[i] = i
	}
	if len(indexes) > 0 && localIndex >= len(indexes) {
		indexes[len(indexes)-1] = localIndex
	}
	return indexes
}

func drawHiddenCount(c canvas.Canvas, y, hiddenCount int) {
	if width, _ := c.Size(); hiddenCount > 0 {
		c.DrawTextRight(width, y, fmt.Sprintf("and %d more", hiddenCount), Faint)
	}
}
