package sim_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

// Regression tests for shot, spawn and map bugs known from other games.

// hall spawns the first two players ten units apart.
var hall = game.MustParseMap("hall",
	strings.Repeat(strings.Repeat(".", 30)+"\n", 20)+"..S.........S\n"+strings.Repeat(".\n", 20))

// newDuelFixture returns a shooter facing a target to the east, after their spawn shields have expired.
func newDuelFixture(
	t *testing.T, weapon game.Weapon, shooterLink, targetLink netsim.Profile,
) (f fixture, shooter, target *sim.Client) {
	f = newFixture(t, hall, game.Rules{SpawnWeapon: weapon})
	shooter, target = f.joinClient(shooterLink, nil), f.joinClient(targetLink, nil)
	f.Run(5 * time.Second)
	return f, shooter, target
}

// fireAtRenderedTarget fires once at target's position on shooter's screen.
func (f fixture) fireAtRenderedTarget(shooter, target *sim.Client) {
	view := shooter.View()
	aim := view.Players[target.ServerSide.Slot].Pos.Sub(view.Local.Pos).Angle()
	f.setInput(shooter, game.Input{Fire: true, Aimed: true, Aim: aim})
	f.setInput(shooter, game.Input{})
}

func TestRewoundTargetMatchesRenderedPosition(t *testing.T) {
	f := newFixture(t, game.FindMap("crossfire").WithoutPickups(), game.Rules{SpawnWeapon: game.Rail})
	// The shooter fires continuously into a wall, so that the target never dies and every shot is a sample.
	shooter := f.joinClient(netsim.Far, newConstantController(game.Input{Move: game.North, Fire: true}))
	target := f.joinClient(netsim.Far, bot.Run.NewController(1, "", 1))
	f.Run(3 * time.Second)

	rendered := map[netcode.Seq]game.Vec{} // the target's rendered position when each input was sampled
	f.OnFrame = func(*sim.Client) {
		rendered[shooter.View().Local.Seq+1] = shooter.View().Players[target.ServerSide.Slot].Pos
	}
	history := game.NewHistory[game.World]()
	f.OnTick = func() { history.Record(f.Server.Arena().Tick).CopyFrom(&f.Server.Arena().World) }
	f.Run(time.Second)
	var shots, matched int
	f.Server.OnInput = func(conn *match.ClientConn, command protocol.Command, lag game.ShotLag) {
		if conn == shooter.ServerSide {
			rewoundTime := game.TimeOf(f.Server.Arena().Tick) - lag.Rewind
			rewound, _ := netcode.SampleHistory(history, rewoundTime, func(w *game.World) game.PlayerSnapshot {
				return w.PlayerSnapshot(target.ServerSide.Slot)
			})
			shots++
			if rewound.Pos.Sub(rendered[command.Seq]).Within(game.Unit / 20) {
				matched++
			}
		}
	}
	f.Run(2 * time.Minute)
	t.Logf("%d of %d within 0.05 units", matched, shots)
	checkRange(t, "inputs with the trigger held", shots, 7000, 7400)
	checkRange(t, "percent within 0.05 units", 100*matched/shots, 99, 100)
}

func TestLagCompensationIsLimitedToMaxRewind(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Rail, netsim.Profile{RoundTrip: time.Second}, netsim.LAN)
	f.getServerPlayer(target).Health = 1
	f.fireAtRenderedTarget(shooter, target)
	f.runUntil("the target dies", 2*time.Second, func() bool { return !f.getServerPlayer(target).Alive() })
	checkRange(t, "the shooter's lag", f.getServerPlayer(target).LastDeath.ViewDelay, 1100, 1200)
	checkRange(t, "the rewind",
		f.getServerPlayer(target).LastDeath.Rewind.Duration(), netcode.MaxRewind, netcode.MaxRewind)
}

func TestLagCompensationDoesNotCrossRespawn(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Rail, netsim.Profile{RoundTrip: 400 * ms}, netsim.LAN)
	f.fireAtRenderedTarget(shooter, target)
	f.Run(50 * ms)
	f.getServerPlayer(target).SpawnCount++ // a respawn at the same position, before the shot arrives
	f.Run(time.Second)
	checkRange(t, "hits seen", shooter.View().Counters.HitsSeen, 1, 1)
	checkRange(t, "the target's health", f.getServerPlayer(target).Health, game.MaxHealth, game.MaxHealth)
}

func TestCloseRangeBoltHitsRenderedTarget(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Bolt, netsim.Far, netsim.LAN)
	f.getServerPlayer(target).Pos = f.getServerPlayer(shooter).Pos.Add(game.Vec{X: game.Unit * 3 / 2,
		Y: -6 * game.Unit})
	f.setInput(target, game.Input{Move: game.South})
	f.runUntil("the target is rendered in the shooter's row", time.Second, func() bool {
		return shooter.View().Players[target.ServerSide.Slot].Pos.Y >= shooter.View().Local.Pos.Y-game.Unit/2 &&
			shooter.View().Players[target.ServerSide.Slot].Pos.X < shooter.View().Local.Pos.X+2*game.Unit
	})
	f.fireAtRenderedTarget(shooter, target)
	f.runUntil("the hit is confirmed", time.Second, func() bool { return shooter.View().HitConfirmTime != 0 })
}

func TestBoltDodgedOnTargetScreenMisses(t *testing.T) {
	for _, dodges := range []bool{false, true} {
		f, shooter, target := newDuelFixture(t, game.Bolt, netsim.Far, netsim.Far)
		f.getServerPlayer(target).Pos.X += 12 * game.Unit
		f.Run(time.Second)
		f.fireAtRenderedTarget(shooter, target)
		f.runUntil("the bolt is close on the target's screen", 2*time.Second, func() bool {
			view := target.View()
			return len(view.Shots) == 1 && view.Shots[0].Pos().Sub(view.Local.Pos).Within(4*game.Unit)
		})
		if dodges {
			f.setInput(target, game.Input{Move: game.North})
		}
		f.Run(time.Second)
		damaged := f.getServerPlayer(target).Health < game.MaxHealth
		if damaged == dodges {
			t.Errorf("dodged is %v and damaged is %v, expected them to differ", dodges, damaged)
		}
	}
}

func TestFiringAndDashingCauseNoMisprediction(t *testing.T) {
	for weapon := range game.WeaponCount {
		f := newFixture(t, game.FindMap("crossfire").WithoutPickups(), game.Rules{SpawnWeapon: weapon})
		runner, frame := bot.Run.NewController(0, "", 1), 0
		client := f.joinClient(netsim.Awful, bot.ControllerFunc(func(view *match.View) game.Input {
			input := runner.NextInput(view)
			frame++
			input.Fire, input.Dash = true, frame%37 == 0
			return input
		}))
		f.Run(time.Minute)
		checkRange(t, weapon.String()+": corrections and replays",
			client.View().Counters.Corrections+client.View().Counters.Replays, 0, 0)
	}
}

func TestPredictedShotIsRenderedImmediatelyAndOnce(t *testing.T) {
	for weapon := range game.WeaponCount {
		f, shooter, target := newDuelFixture(t, weapon, netsim.Far, netsim.Far)
		f.getServerPlayer(target).Health = 1
		f.fireAtRenderedTarget(shooter, target)
		f.Run(tick + ms)
		checkRange(t, "shots on the next frame", len(shooter.View().Shots), 1, 1)
		f.getServerPlayer(shooter).ApplyKnockback(64, game.Unit/4) // so that the input that fired is replayed
		appearances, visible := 1, true
		f.OnFrame = func(*sim.Client) {
			shots := shooter.View().Shots
			checkRange(t, "shots at once", len(shots), 0, 1)
			if len(shots) > 0 && !visible {
				appearances++
			}
			visible = len(shots) > 0
		}
		f.Run(3 * time.Second)
		checkRange(t, "replays", shooter.View().Counters.Replays, 1, 2)
		checkRange(t, weapon.String()+": appearances", appearances, 1, 1)
		kills := slices.DeleteFunc(
			slices.Clone(shooter.View().Feed),
			func(n match.Notice) bool { return n.Kind != match.KillNotice },
		)
		if len(kills) != 1 || kills[0].Actor.Name != shooter.ServerSide.Name || kills[0].Weapon != weapon {
			t.Errorf("expected one kill with the %v, got %+v", weapon, kills)
		}
	}
}

func TestRespawnIsNotInterpolatedAfterPacketLoss(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Rail, netsim.LAN, netsim.LAN)
	f.getServerPlayer(target).Pos.X += 15 * game.Unit
	f.getServerPlayer(target).Health = 1
	f.Run(time.Second)
	deathPos := f.getServerPlayer(target).Pos
	f.fireAtRenderedTarget(shooter, target)
	f.runUntil("the target dies", time.Second, func() bool { return !f.getServerPlayer(target).Alive() })
	respawn := game.TimeOf(f.getServerPlayer(target).LastDeath.Tick + game.RespawnDelay)
	for _, client := range f.Clients {
		client.Link().DropBetween(client.LocalTime(respawn-2*tick), client.LocalTime(respawn+3*tick))
	}
	seen := map[game.Vec]bool{}
	f.OnFrame = func(*sim.Client) {
		seen[shooter.View().Players[target.ServerSide.Slot].Pos], seen[target.View().Local.Pos] = true, true
	}
	f.Run(3 * time.Second)
	if len(seen) != 2 || !seen[deathPos] || !seen[f.getServerPlayer(target).Pos] {
		t.Errorf("the target was rendered at %v", seen)
	}
}

func TestMapChangeDiscardsSnapshotsOfPreviousMap(t *testing.T) {
	long, short := corridor, game.MustParseMap("short", "S..........#")
	for seed := range uint64(20) {
		f := fixture{sim.New(match.ServerConfig{Maps: []*game.Map{long}, Rules: new(game.Rules)}, seed, time.Second), t}
		client := f.joinClient(netsim.Awful, newConstantController(game.Input{Move: game.East}))
		f.Run(6 * time.Second)
		f.Server.StartRound(short, game.Rules{})
		f.OnFrame = func(*sim.Client) {
			view := client.View()
			if view.Map.At(view.Local.Pos.Tile()) != game.Floor ||
				view.Map.Name == "short" && view.Local.SpawnCount != f.getServerPlayer(client).SpawnCount {
				t.Fatalf("seed %d: on %s at %v", seed, view.Map.Name, view.Local.Pos)
			}
		}
		f.Run(5 * time.Second)
		checkRange(t, "corrections", client.View().Counters.Corrections, 0, 0)
		checkRange(t, "the tile reached", client.View().Local.Pos.Tile().X, 10, 10)
	}
}

func TestAPickupChangesOnlyTheWeapon(t *testing.T) {
	f := newFixture(t, game.MustParseMap("shop", "S....!......"), game.Rules{})
	client := f.joinClient(netsim.Far, newConstantController(game.Input{Move: game.East}))
	f.Run(3 * time.Second)
	view := client.View()
	if view.Local.Weapon != game.Rail || view.Local.Ammo != game.Rail.Spec().Ammo ||
		view.RoundState.TakenPickups != 1 ||
		view.Counters.Corrections != 0 {
		t.Errorf("got %+v with %d corrections", view.Local.Body, view.Counters.Corrections)
	}
}

func TestLateJoinerGetsFullStateAndResetSlot(t *testing.T) {
	f, shooter, target := newDuelFixture(t, game.Rail, netsim.Far, netsim.Far)
	f.getServerPlayer(shooter).Kills, f.getServerPlayer(shooter).Health, f.getServerPlayer(target).Kills = 9, 5, 4
	shooter.Disconnect(shooter.LocalTime(f.Now))
	f.Remove(shooter)
	f.Run(2 * tick)
	lateJoiner := f.joinWithConfig(sim.ClientConfig{Name: "Late", Settings: match.DefaultSettings(netsim.Far)})
	f.Run(2 * time.Second)
	slot := shooter.ServerSide.Slot
	checkRange(t, "the late joiner's slot", lateJoiner.ServerSide.Slot, slot, slot)
	for _, view := range []*match.View{lateJoiner.View(), target.View()} {
		if view.Details[slot].Kills != 0 || view.Players[slot].Health != game.MaxHealth ||
			view.Roster.Lookup(slot, view.Players[slot].Status).Name != "Late" {
			t.Errorf("the slot holds %+v", view.Details[slot])
		}
		other := target.ServerSide.Slot
		if view.Details[other].Kills != 4 || view.Players[other].Pos != f.getServerPlayer(target).Pos {
			t.Errorf("the other player is %+v", view.Details[other])
		}
	}
}
