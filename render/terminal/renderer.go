package terminal

import (
	"bytes"
	"io"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/text/encoding"

	"lagarena/render/canvas"
)

// A renderer converts each frame to the escape sequences that update the terminal from the previous one.
type renderer struct {
	screen     tcell.Screen
	tty        memoryTty
	colorCount int
	charset    charset
	previous   canvas.Canvas // empty when the terminal's content is unknown
}

// memoryTty buffers tcell's output, so Show and Fini never block on a stalled terminal. It has no input.
type memoryTty struct {
	output bytes.Buffer
	size   tcell.WindowSize
}

func (t *memoryTty) Write(data []byte) (int, error)        { return t.output.Write(data) }
func (t *memoryTty) WindowSize() (tcell.WindowSize, error) { return t.size, nil }
func (*memoryTty) Read([]byte) (int, error)                { return 0, io.EOF }
func (*memoryTty) Start() error                            { return nil }
func (*memoryTty) Stop() error                             { return nil }
func (*memoryTty) Drain() error                            { return nil }
func (*memoryTty) Close() error                            { return nil }
func (*memoryTty) NotifyResize(func())                     {}

// disableTcellEncoding makes every Screen write UTF-8. tcell would use the process's locale, but each Stream
// has its own.
var disableTcellEncoding = sync.OnceFunc(func() {
	tcell.SetEncodingFallback(tcell.EncodingFallbackUTF8)
	for _, name := range []string{"us-ascii", "ascii", "iso646"} {
		tcell.RegisterEncoding(name, encoding.Nop)
	}
})

// newTerminfo returns ECMA-48's drawing sequences. It has no modes, because modes.go sets those.
func newTerminfo(colorCount int) *terminfo.Terminfo {
	info := &terminfo.Terminfo{
		Colors: colorCount, SetCursor: "\x1b[%i%p1%d;%p2%dH", HideCursor: ansi.HideCursor,
		AttrOff: ansi.ResetStyle, Bold: "\x1b[1m", Dim: "\x1b[2m", Underline: "\x1b[4m", Reverse: "\x1b[7m",
		SetFg: "\x1b[38;5;%p1%dm", SetBg: "\x1b[48;5;%p1%dm", SetFgBg: "\x1b[38;5;%p1%d;48;5;%p2%dm",
	}
	if colorCount < 256 {
		info.SetFg = "\x1b[%?%p1%{8}%<%t3%p1%d%e9%p1%{8}%-%d%;m"
		info.SetBg = "\x1b[%?%p1%{8}%<%t4%p1%d%e10%p1%{8}%-%d%;m"
		info.SetFgBg = ""
	}
	return info
}

func newRenderer(colorCount int, charset charset) (*renderer, error) {
	disableTcellEncoding()
	takeNoColor()
	r := &renderer{charset: charset}
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(&r.tty, newTerminfo(colorCount))
	if err != nil {
		return nil, err
	}
	err = screen.Init()
	r.screen, r.colorCount = screen, screen.Colors()
	return r, err
}

// invalidate makes the next call of render redraw every cell.
func (r *renderer) invalidate() { r.previous = canvas.Canvas{} }

// render returns the bytes that display frame. They are valid until the next call.
func (r *renderer) render(frame canvas.Canvas) []byte {
	width, height := frame.Size()
	previousWidth, previousHeight := r.previous.Size()
	redrawAll := width != previousWidth || height != previousHeight
	if redrawAll {
		r.tty.size = tcell.WindowSize{Width: width, Height: height}
		r.screen.Show() // reads the new size; Put ignores cells outside the old one
	}
	for y := range height {
		row, previousRow := frame.Row(y), r.previous.Row(y)
		for x := range row {
			if redrawAll || row[x] != previousRow[x] { // Put costs far more than this comparison
				r.putCell(x, y, row[x])
			}
		}
	}
	changed := r.previous.CopyFrom(frame)
	if !changed {
		return nil
	}
	r.tty.output.Reset()
	r.tty.output.WriteString(ansi.SetModeSynchronizedOutput)
	if redrawAll {
		r.screen.Sync()
	} else {
		r.screen.Show()
	}
	r.tty.output.WriteString(ansi.ResetModeSynchronizedOutput)
	return r.charset.encode(r.tty.output.Bytes())
}

func (r *renderer) putCell(x, y int, cell canvas.Cell) {
	if cell.Width() == 0 {
		return // the right half of a wide grapheme
	}
	text := string(cell.AppendTo(nil))
	if !r.charset.canEncode(text) {
		text = "??"[:cell.Width()]
	}
	r.screen.PutStrStyled(x, y, text, convertStyle(cell.Style, r.colorCount))
}
