package lab_test

import (
	"fmt"
	"slices"
	"testing"

	"lagarena/game"
	"lagarena/game/lab"
	"lagarena/game/match"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

func newLab(script lab.Script, profile netsim.Profile) *lab.Lab {
	return lab.New(lab.Setup{Script: script, Settings: match.DefaultSettings(profile), Seed: 1})
}

func advanceTicks(l *lab.Lab, ticks int) *lab.Frame {
	for range ticks {
		l.Advance()
	}
	return l.Frame()
}

// formatFrame returns different strings for any two frames that render differently.
func formatFrame(f *lab.Frame) string {
	text := fmt.Sprint(f.Tick, f.World, f.Controls)
	for _, side := range f.Clients {
		text += fmt.Sprint(side.View.Local, side.View.Players, side.View.Counters, side.Packets, side.Metrics)
	}
	return text
}

func TestScriptedKnockbackCausesOneCorrection(t *testing.T) {
	a := &advanceTicks(newLab(lab.Knockbacks, netsim.Far), 4*game.TicksPerSecond).Clients[lab.A]
	c := a.Correction
	if c == nil || a.View.Counters.Corrections != 1 {
		t.Fatalf("%d corrections in 4 s", a.View.Counters.Corrections)
	}
	offset := c.ServerState.Pos.Sub(c.Predicted.Pos)
	if offset != (game.Vec{X: -2 * game.Unit}) || len(c.Pending) < 9 {
		t.Fatalf("off by %v, with %d inputs replayed", offset, len(c.Pending))
	}
	body := c.ServerState.Body
	for i, step := range c.Pending {
		body = game.Move(lab.Map, body, step.Input.Input)
		if step.State.Body != body || step.Seq != c.Ack+netcode.Seq(i)+1 {
			t.Errorf("replayed step %d is %+v", i, step)
		}
	}
	if c.After.Body != body {
		t.Errorf("the replay ends at %v, not %v", c.After.Pos, body.Pos)
	}
}

func TestSeekReturnsRecordedFrames(t *testing.T) {
	l := newLab(lab.Knockbacks, netsim.Awful)
	startTick := l.Frame().Tick
	if l.Seek(startTick - 1) {
		t.Error("Seek accepted a warm-up tick")
	}
	oldest := formatFrame(advanceTicks(l, 100))
	newest := formatFrame(advanceTicks(l, lab.HistoryTicks-1))
	if l.Seek(startTick+99) || !l.Seek(startTick+100) {
		t.Fatal("the history is not the last HistoryTicks frames")
	}
	if formatFrame(l.Frame()) != oldest || formatFrame(advanceTicks(l, lab.HistoryTicks-1)) != newest {
		t.Error("recorded frames differ from the simulated ones")
	}
}

func TestActionAfterSeekDiscardsLaterFrames(t *testing.T) {
	runToEnd := func(seekBack bool) string {
		l := newLab(lab.Knockbacks, netsim.Far)
		advanceTicks(l, 20)
		l.SetInput(lab.B, game.Input{Move: game.North, Fire: true})
		seekTick := advanceTicks(l, 30).Tick
		if seekBack {
			advanceTicks(l, 1)
			l.Configure(match.DefaultSettings(netsim.Awful))
			advanceTicks(l, 50)
			l.Seek(seekTick)
		}
		l.ApplyKnockback(lab.A)
		return formatFrame(advanceTicks(l, 100))
	}
	if runToEnd(true) != runToEnd(false) {
		t.Error("discarded frames affected the result")
	}
}

func TestDroppedInputCausesCorrectionOnlyWithoutRedundancy(t *testing.T) {
	for noRedundancy, expected := range map[bool]int64{false: 0, true: 1} {
		settings := match.DefaultSettings(netsim.Profile{RoundTrip: netsim.Far.RoundTrip})
		settings.NoRedundancy = noRedundancy
		l := lab.New(lab.Setup{Script: lab.Laps, Settings: settings})
		next := advanceTicks(l, 50).Clients[lab.A].View.Local.Seq + 1
		l.DropNextPacket(lab.A, netsim.Up)
		f := advanceTicks(l, 2)
		e := f.LastEvent
		isListed := slices.Contains(f.Clients[lab.A].Packets, e.Packet)
		if e.Kind != lab.PacketDropped || e.Packet.InputSeq != next || !e.Packet.Lost || !isListed {
			t.Errorf("dropping input %d gave %+v", next, e)
		}
		if got := advanceTicks(l, 60).Clients[lab.A].View.Counters.Corrections; got != expected {
			t.Errorf("%d corrections with NoRedundancy %v", got, noRedundancy)
		}
	}
}

func TestSnapshotPacketHasTickOfItsSendTime(t *testing.T) {
	l := newLab(lab.Laps, netsim.Far)
	snapshotCount := 0
	for range 100 {
		for _, p := range advanceTicks(l, 1).Clients[lab.B].Packets {
			if p.Direction != netsim.Down {
				continue
			}
			snapshotCount++
			if p.SendTime != game.TimeOf(p.Tick) {
				t.Fatalf("%+v", p)
			}
		}
	}
	if snapshotCount < 300 {
		t.Errorf("only %d seen", snapshotCount)
	}
}

func TestSetInputOverridesScriptUntilResumeScript(t *testing.T) {
	l := newLab(lab.Laps, netsim.Far)
	l.SetInput(lab.B, game.Input{Move: game.South})
	b := advanceTicks(l, 60).World.Players[lab.B]
	if b.Pos.Tile().Y != lab.Map.Height-1 || b.Vel != (game.Vec{}) {
		t.Errorf("after SetInput south, B is at %+v", b.Pose)
	}
	stopPos := l.Frame().World.Players[lab.B].Pos
	l.ResumeScript(lab.B)
	b = advanceTicks(l, 100).World.Players[lab.B]
	if b.Pos.X == stopPos.X {
		t.Errorf("after ResumeScript, B is at %+v", b.Pose)
	}
}

func TestShotEventReportsLagCompensatedHit(t *testing.T) {
	l := newLab(lab.Duel, netsim.Far)
	shotCount := 0
	for range 20 * game.TicksPerSecond {
		f := advanceTicks(l, 1)
		if e := f.LastEvent; e.Kind == lab.ShotFired && e.Tick == f.Tick {
			shotCount++
			if e.Lag.Rewind < netsim.Far.RoundTrip || !e.Hit {
				t.Errorf("%+v", e)
			}
		}
		if !f.World.Players[lab.B].Alive() {
			t.Fatal("B died")
		}
	}
	if shotCount < 15 {
		t.Errorf("only %d shotCount", shotCount)
	}
}

func TestClockSkewIncreasesSpeedOnlyWithTrustClient(t *testing.T) {
	settings := match.DefaultSettings(netsim.Far)
	l := lab.New(lab.Setup{Script: lab.Race, Settings: settings, ClockSkew: 50})
	measureSpeedRatio := func() float64 {
		f := advanceTicks(l, 10*game.TicksPerSecond)
		return f.Clients[lab.A].Metrics.Speed / f.Clients[lab.B].Metrics.Speed
	}
	defaultRatio := measureSpeedRatio()
	settings.Pitfall = pitfall.TrustClientName
	l.Configure(settings)
	if trustRatio := measureSpeedRatio(); defaultRatio > 1.05 || trustRatio < 1.4 {
		t.Errorf("A runs %.2f times as far as B, and %.2f when trusted", defaultRatio, trustRatio)
	}
}

func TestActionsAfterClientTimeoutAreIgnored(t *testing.T) {
	l := newLab(lab.Knockbacks, netsim.Profile{Loss: 100})
	advanceTicks(l, 20*game.TicksPerSecond)
	l.ApplyKnockback(lab.B)
	l.SetInput(lab.A, game.Input{Fire: true})
	if f := advanceTicks(l, 10); len(f.World.Players) != 0 || !f.Clients[lab.A].View.Closed {
		t.Errorf("the server still has %d players", len(f.World.Players))
	}
}

func TestRestartAtLastTickKeepsSettings(t *testing.T) {
	l := newLab(lab.Laps, netsim.Far)
	startTick := l.Frame().Tick
	l.Configure(match.DefaultSettings(netsim.LAN))
	for advanceTicks(l, 1).Tick != startTick {
		if l.Frame().Tick > 60*60*game.TicksPerSecond {
			t.Fatal("no restart within an hour")
		}
	}
	if l.Frame().Settings.Link != netsim.LAN {
		t.Error("the settings were lost")
	}
}
