//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

const zoom2Wall, zoom1Wall = "_|___|__", "########"

func TestAutoZoomFollowsWindowSize(t *testing.T) {
	t.Parallel()
	host := startProgram(t, onLoopback("host", "--port", "0", "--map", "crossfire")...)
	host.WaitForText(zoom1Wall + zoom1Wall)
	host.Must(host.Resize(200, 50))
	host.WaitForText(zoom2Wall)
}

func TestZoomFlagOverridesAutoZoom(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{Width: 200, Height: 50}, "--zoom", "1")
	host.WaitForText(zoom1Wall + zoom1Wall)
}

func TestMouseAimsAtACellAtZoom2(t *testing.T) {
	t.Parallel()
	host, _ := startHost(t, ptytest.Options{Width: 200, Height: 50}, "--zoom", "2")
	x, y, _ := host.WaitForText("@").Find("@")
	host.Must(host.Mouse(terminal.MouseDown, terminal.LeftButton, x, y+3))
	waitForGlyph(host, 'v', x, y+1)
	host.Must(host.Mouse(terminal.MouseDown, terminal.LeftButton, x+8, y+4))
	waitForGlyph(host, '>', x+2, y+1)
}

func TestInvalidZoomIsAUsageError(t *testing.T) {
	t.Parallel()
	result := runCommand(t, "host", "--zoom", "3")
	if expected := `--zoom: got "3", expected auto, 1 or 2`; !strings.Contains(result.stderr, expected) {
		t.Errorf("got %+v, expected %s", result, expected)
	}
}
