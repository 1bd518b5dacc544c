package learn_test

import (
	"strings"
	"testing"
	"time"

	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui/learn"
)

func TestLabUsesZoom2OnlyWhereThreePanesFit(t *testing.T) {
	for _, c := range []struct {
		zoom          render.Zoom
		width, height int
		expectedZoom2 bool
	}{
		{render.AutoZoom, 152, 30, true},
		{render.AutoZoom, 151, 30, false},
		{render.Zoom2, 152, 29, false},
		{render.Zoom1, 200, 50, false},
	} {
		setup := lab.Setup{Script: lab.Knockbacks, Settings: match.DefaultSettings(netsim.Far), Seed: 1}
		screen, window := learn.NewLabScreen(setup, c.zoom, false), canvas.New(c.width, c.height)
		screen.Update(time.Now())
		screen.Draw(window)
		text := window.String()
		if strings.Contains(text, "_|__") != c.expectedZoom2 || !strings.Contains(text, "? keys") {
			t.Errorf("%+v:\n%s", c, text)
		}
	}
}
