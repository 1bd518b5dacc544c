package input

import (
	"cmp"
	"slices"
	"time"

	"lagarena/render/terminal"
)

// holdScheme acts while keys are down. On each axis, the latest of them wins.
type holdScheme struct {
	held []terminal.Key // oldest first
	dash bool

	deadlines map[terminal.Key]time.Time // when to release the keys that may get no KeyUp
}

func (h *holdScheme) handleKey(e terminal.Event, now time.Time) {
	if e.NeedsTimeout && e.Kind != terminal.KeyUp {
		h.extendDeadline(e.Key, now)
	} else {
		delete(h.deadlines, e.Key)
	}
	switch action := bindings[e.Key].action; {
	case e.Kind == terminal.KeyUp:
		h.releaseKey(e.Key)
	case action == dash:
		h.dash = h.dash || e.Kind == terminal.KeyDown
	case action == stop:
		h.held = slices.DeleteFunc(h.held, func(k terminal.Key) bool { return bindings[k].action == move })
	case !slices.Contains(h.held, e.Key):
		h.held = append(h.held, e.Key)
	}
}

func (h *holdScheme) releaseKey(key terminal.Key) {
	h.held = slices.DeleteFunc(h.held, func(k terminal.Key) bool { return k == key })
}

// extendDeadline keeps key down until its next repeat is overdue, and makes it the latest key.
func (h *holdScheme) extendDeadline(key terminal.Key, now time.Time) {
	timeout := maxRepeatDelay
	if len(h.held) > 0 && h.held[len(h.held)-1] == key {
		timeout = maxRepeatInterval
	}
	if h.deadlines == nil {
		h.deadlines = map[terminal.Key]time.Time{}
	}
	h.deadlines[key] = now.Add(timeout)
	h.releaseKey(key)
}

func (h *holdScheme) pollIntent(now time.Time) Intent {
	for key, deadline := range h.deadlines {
		if now.After(deadline) {
			h.releaseKey(key)
			delete(h.deadlines, key)
		}
	}
	intent := Intent{Dash: h.dash}
	h.dash = false
	for _, key := range h.held {
		if b := bindings[key]; b.action == move {
			intent.MoveX, intent.MoveY = cmp.Or(b.x, intent.MoveX), cmp.Or(b.y, intent.MoveY)
		} else {
			intent.AimX, intent.AimY, intent.Fire = cmp.Or(b.x, intent.AimX), cmp.Or(b.y, intent.AimY), true
		}
	}
	return intent
}

func (*holdScheme) helpLine() string { return "HOLD {wasd} move  {Space}/{ijkl}/mouse fire  {f} dash" }

func (*holdScheme) helpRows() []HelpRow {
	return []HelpRow{
		{"{w} {a} {s} {d}, arrows", "move while held; two make a diagonal"},
		{"{q} {e} {z} {c}", "move diagonally"},
		{"{Space}", "fire ahead while held"},
		{"{i} {j} {k} {l}", "aim and fire while held; two make a diagonal"},
		{"{u} {o} {m} {.}", "aim and fire diagonally"},
	}
}

func (*holdScheme) cardRows() []HelpRow {
	return []HelpRow{
		{"{wasd}", "hold to move; {f} dashes"},
		{"{Space}", "hold to fire ahead; {ijkl} aims and fires"},
	}
}
