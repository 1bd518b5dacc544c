// Package terminal decodes a terminal's input into Events, displays canvases, and restores the terminal's modes.
// Of this module it imports only render/canvas.
//
//	Stream -> decoder  -> session -> Events()      the caller never blocks on the stream,
//	Stream <- renderer <- output  <- Show()        so a stalled terminal delays nothing else
//
// Open works on any Stream, and a process can have many. Run adds what only the process's own tty has: raw mode,
// signals, job control and the crash guard.
//
// The renderer draws through a tcell.Screen. Input bypasses tcell, because v2 discards key releases.
package terminal
