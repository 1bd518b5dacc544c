package match

import (
	"time"

	"lagarena/game"
	"lagarena/netcode"
)

// remoteInterpolation is entity interpolation for every slot.
type remoteInterpolation struct {
	netcode.Interpolation[game.PlayerSnapshot]
	buffers [game.MaxPlayers]netcode.Buffer[game.PlayerSnapshot]

	// The last frame.
	hasFrame  bool // on the present timeline
	frameTime time.Duration
	players   []game.PlayerSnapshot
	details   []PlayerDetail
}

func (r *remoteInterpolation) configure(settings, previous *Settings, techniques Techniques) {
	r.Interpolator, r.Delay = techniques.Interpolator, settings.InterpolationDelay
	if r.Timeline == nil || settings.NoInterpolation != previous.NoInterpolation ||
		settings.Pitfall != previous.Pitfall {
		r.SetTimeline(settings.newTimeline())
		r.hasFrame = false
		r.clearBuffers()
	}
}

func (r *remoteInterpolation) clearBuffers() {
	for slot := range r.buffers {
		r.buffers[slot] = r.buffers[slot][:0]
	}
}

// renderTimeAt estimates the render time at a time between frames.
func (r *remoteInterpolation) renderTimeAt(clientTime time.Duration) (renderTime time.Duration, known bool) {
	return r.RenderTime + clientTime - r.frameTime, r.hasFrame
}

// interpolate samples every slot at this frame's render time. latest holds each slot's newest state.
func (r *remoteInterpolation) interpolate(latest []game.Player, now time.Duration) {
	if !r.Advance(now) {
		return
	}
	r.hasFrame, r.frameTime = true, now
	for slot := len(r.players); slot < len(latest); slot++ {
		r.players = append(r.players, game.PlayerSnapshot{})
		r.details = append(r.details[:slot], PlayerDetail{})
	}
	for slot := range r.players {
		if len(r.buffers[slot]) == 0 {
			continue
		}
		previous, detail := r.players[slot], &r.details[slot]
		player := r.Sample(&r.buffers[slot])
		if player.Health < previous.Health && player.Generation == previous.Generation {
			detail.DamageTime = now
		}
		r.players[slot] = player
		detail.Latest, detail.Score = latest[slot].Snapshot(), latest[slot].Score
	}
}
