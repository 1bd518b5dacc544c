package terminal

import (
	"os"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
)

// A terminal ignores the modes that it does not know, so every terminal is sent the same.
const (
	// Each screen has its own kitty keyboard flags, so they are pushed and popped on the alternate screen.
	// 31 requests releases, key positions and text.
	enableModes = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap +
		ansi.SetModeFocusEvent + ansi.SetModeBracketedPaste + ansi.SetModeWin32Input + "\x1b[>31u"
	resetModes = "\x1b[<u" + ansi.ResetModeWin32Input + ansi.ResetModeBracketedPaste +
		ansi.ResetModeFocusEvent + disableMouse + ansi.ResetModeSynchronizedOutput + ansi.SetModeAutoWrap +
		clearScreen + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor

	enableMouse  = ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	disableMouse = ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr

	// A terminal may print the end of an unknown query, so the screen is cleared. There is no query for
	// win32-input-mode: WezTerm reports it as set on systems where it sends plain keys.
	queryReleases = ansi.RequestKittyKeyboard + clearScreen
	clearScreen   = ansi.ResetStyle + ansi.CursorHomePosition + ansi.EraseEntireScreen

	// Every terminal replies to this query, after it has processed all earlier output.
	pingQuery = ansi.RequestPrimaryDeviceAttributes
)

// lineSettings are the tty driver's settings, such as echo and line editing.
type lineSettings struct{ In, Out *term.State }

func readLineSettings() (s lineSettings, err error) {
	if s.In, err = term.GetState(os.Stdin.Fd()); err != nil {
		return s, err
	}
	s.Out, err = term.GetState(os.Stdout.Fd())
	return s, err
}

// apply fails only if the terminal is closed, which the reader reports.
func (s lineSettings) apply() {
	_ = term.SetState(os.Stdin.Fd(), s.In)
	_ = term.SetState(os.Stdout.Fd(), s.Out)
}
