package render

import (
	"slices"

	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/render/canvas"
)

// PanelWidth is the width of a SettingsPanel, including its border.
const PanelWidth = 28

// PanelHeight is the height of a SettingsPanel, including its border.
var PanelHeight = len(match.SettingSpecs) + 2

// PanelKeys is the help line for a SettingsPanel.
const PanelKeys = "1-9 switch  [] pick  -+ change"

// A SettingsPanel shows and edits match.Settings. Cursor is an index into match.SettingSpecs.
type SettingsPanel struct{ Cursor int }

// HandleKey applies key to s, and reports whether it is one of the panel's keys.
func (p *SettingsPanel) HandleKey(key rune, s *match.Settings) bool {
	specs := match.SettingSpecs
	switch key {
	case '[':
		p.Cursor = (p.Cursor + len(specs) - 1) % len(specs)
	case ']':
		p.Cursor = (p.Cursor + 1) % len(specs)
	case '-', '+', '=':
		specs[p.Cursor].Adjust(s, key != '-')
	default:
		index := slices.IndexFunc(specs, func(spec match.SettingSpec) bool { return spec.Key == key })
		if key == 0 || index < 0 {
			return false
		}
		p.Cursor = index
		specs[index].Adjust(s, true)
	}
	return true
}

// Draw draws s in a box, and highlights the values that differ from the defaults.
func (p *SettingsPanel) Draw(c canvas.Canvas, title string, s *match.Settings) {
	box := c.DrawBox(title, Border)
	width, _ := box.Size()
	defaults := match.DefaultSettings(netsim.LAN)
	for row, spec := range match.SettingSpecs {
		labelStyle, valueStyle := Plain, Foreground(Green)
		if spec.Format(s) != spec.Format(&defaults) {
			valueStyle = Bold(Orange)
		}
		if row == p.Cursor {
			labelStyle = Selected
		}
		if spec.Key != 0 {
			box.DrawText(0, row, string(spec.Key), Foreground(Gold))
		}
		box.DrawText(2, row, spec.Label, labelStyle)
		box.DrawTextRight(width, row, spec.Format(s), valueStyle)
	}
}
