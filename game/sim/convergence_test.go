package sim_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

func drawDuration(t *rapid.T, name string, limit time.Duration) time.Duration {
	return time.Duration(rapid.Int64Range(0, limit.Milliseconds()).Draw(t, name)) * ms
}

func drawProfile(t *rapid.T) netsim.Profile {
	return netsim.Profile{
		RoundTrip: drawDuration(
			t,
			"rtt",
			600*ms,
		),
		Jitter:          drawDuration(t, "jitter", 100*ms),
		ServerDelay:     drawDuration(t, "delay", 200*ms),
		Loss:            rapid.Float64Range(0, 40).Draw(t, "loss"),
		MeanBurstLength: rapid.IntRange(0, 8).Draw(t, "burst"),
		Duplication:     rapid.Float64Range(0, 30).Draw(t, "duplicates"),
	}
}

// A failure prints the -rapid.seed that reproduces it.
func TestClientsConvergeAfterRandomNetworkFaults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		m := sim.New(
			match.ServerConfig{Maps: []*game.Map{game.FindMap("crossfire")}, Rules: new(game.Rules)},
			seed,
			drawDuration(t, "start", time.Hour),
		)
		m.OnFrame = func(client *sim.Client) {
			view := client.View()
			if len(view.Local.Pending) > netcode.MaxPending ||
				client.ServerSide.BufferedInputCount() > int(game.TickAt(netcode.MaxStall+500*ms)) ||
				view.BufferedTime > 7*time.Second {
				t.Fatalf(
					"%d pending, %d queued, %v buffered",
					len(view.Local.Pending),
					client.ServerSide.BufferedInputCount(),
					view.BufferedTime,
				)
			}
		}
		for range rapid.IntRange(2, 12).Draw(t, "steps") {
			injectFault(t, m, seed)
			m.Run(drawDuration(t, "pause", time.Second))
		}

		history := worldHistory{game.NewHistory[game.World]()}
		m.OnTick = func() { history.Record(m.Server.Arena().Tick).CopyFrom(&m.Server.Arena().World) }
		for _, client := range m.Clients {
			restoreClient(client, client.LocalTime(m.Now))
		}
		m.Run(2 * time.Second)
		requireConvergence(t, m, &history)
	})
}

// restoreClient gives client an ideal link, and stops its input.
func restoreClient(client *sim.Client, now time.Duration) {
	client.Controller = nil
	client.SetInput(game.Input{}, now)
	client.Link().Profile = netsim.LAN
	client.Link().Restore(now)
}

func injectFault(t *rapid.T, m *sim.Match, seed uint64) {
	actions := []string{"join", "join", "leave", "change link", "drop", "stall", "suspend", "suspend server"}
	action := rapid.SampledFrom(actions).Draw(t, "action")
	if len(m.Clients) < 2 || action == "join" {
		config := sim.ClientConfig{
			Settings:  match.DefaultSettings(drawProfile(t)),
			ClockSkew: rapid.Float64Range(-2, 2).Draw(t, "skew"),
		}
		config.Controller = bot.Brawl.NewController(len(m.Clients), bot.Hard, seed)
		if _, err := m.Join(config); err != nil {
			t.Fatal(err)
		}
		return
	}
	client := m.Clients[rapid.IntRange(0, len(m.Clients)-1).Draw(t, "clientIndex")]
	duration := drawDuration(t, "duration", 3*time.Second)
	switch now := client.LocalTime(m.Now); action {
	case "leave":
		client.Disconnect(now)
		m.Remove(client)
	case "change link":
		client.Link().Profile = drawProfile(t)
	case "drop":
		client.Link().DropBetween(now, now+duration)
	case "stall":
		client.Link().StallBetween(now, now+duration)
	case "suspend":
		m.Suspend(client, duration)
		m.Run(duration)
	default:
		m.SuspendServer(duration)
		m.Run(duration)
	}
}

// worldHistory holds the server's recent authoritative states.
type worldHistory struct{ *netcode.History[game.World] }

// isStable reports whether slot is unchanged over the last quarter second. A projectile or a respawn can change
// it after the input stops, and clients render that change only after the interpolation delay.
func (h *worldHistory) isStable(now *game.World, slot game.Slot) bool {
	earlier := h.At(now.Tick - game.TicksPerSecond/4)
	return earlier.PlayerSnapshot(slot) == now.PlayerSnapshot(slot) && now.Players[slot].ImpulseInputs == 0
}

func requireConvergence(t *rapid.T, m *sim.Match, history *worldHistory) {
	serverWorld := &m.Server.Arena().World
	for _, client := range m.Clients {
		view := client.View()
		if view.Map == nil || view.Closed {
			t.Fatalf("%s is not connected", client.ServerSide.Name)
		}
		if history.isStable(serverWorld, view.LocalSlot) &&
			view.Local.Body != serverWorld.Players[view.LocalSlot].Body {
			t.Fatalf(
				"%s predicts %+v; the server has %+v",
				client.ServerSide.Name,
				view.Local.Body,
				serverWorld.Players[view.LocalSlot].Body,
			)
		}
		for _, conn := range m.Server.Clients() {
			rendered, expected := view.Players[conn.Slot], serverWorld.PlayerSnapshot(conn.Slot)
			if history.isStable(serverWorld, conn.Slot) && rendered != expected ||
				view.Roster[conn.Slot].Name != conn.Name {
				t.Fatalf("%s renders %s as %+v; the server has %+v",
					client.ServerSide.Name, conn.Name, rendered, expected)
			}
		}
		for slot, rendered := range view.Players {
			if rendered.Present() && !serverWorld.PlayerSnapshot(game.Slot(slot)).Present() {
				t.Fatalf("%s still renders slot %d", client.ServerSide.Name, slot)
			}
		}
	}
}
