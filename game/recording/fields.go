package recording

import (
	"math"

	"lagarena/game"
)

// The names, units and enumerations in this file are the format. They may be added to, and never changed.

const (
	ticksPerSecond   = 60
	unitsPerTile     = 240
	fineUnitsPerTile = 15360
	maxTiles         = 1024

	slotFieldName   = "slot"
	healthFieldName = "health"
)

// This does not compile if the game's tick rate changes. Recorder and Reader must then resample.
var _ [0]struct{} = [game.TicksPerSecond - ticksPerSecond]struct{}{}

var (
	booleans   = enum[bool]{false, true}
	weapons    = enum[game.Weapon]{game.Bolt, game.Rail, game.Disc, game.Rocket}
	teams      = enum[game.Team]{game.NoTeam, game.Red, game.Blue}
	phases     = enum[game.Phase]{game.Playing, game.RoundOver, game.Paused}
	modes      = enum[game.Mode]{game.FreeForAll, game.Teams, game.CaptureTheFlag}
	directions = enum[game.Direction]{
		game.NoDirection, game.East, game.SouthEast, game.South, game.SouthWest,
		game.West, game.NorthWest, game.North, game.NorthEast,
	}
	flagEvents = enum[game.FlagEvent]{
		game.NoFlagEvent, game.FlagTaken, game.FlagDropped, game.FlagReturned, game.FlagTimedOut, game.FlagCaptured,
	}
)

func newPositionField[S any](name string, pointer func(*S) *int32) field[S] {
	return newScaledField(name, unitsPerTile, game.Unit, maxTiles, pointer)
}

func newFineField(name string, limit int64, pointer func(*shotState) *int32) field[shotState] {
	return newScaledField(name, fineUnitsPerTile, game.FineUnit, limit, pointer)
}

func newCounterField[S any, N ~uint16](name string, pointer func(*S) *N) field[S] {
	return newNumberField(name, math.MaxUint16, pointer)
}

func newSlotField[S any](name string, pointer func(*S) *game.Slot) field[S] {
	return newNumberField(name, game.MaxPlayers-1, pointer)
}

type worldState struct {
	game.RoundState
	game.Rules
	ticksLeft game.Tick // in the phase, or 0 for no limit
}

var worldFields = schema[worldState]{
	newEnumField("mode", modes, func(w *worldState) *game.Mode { return &w.Mode }),
	newEnumField("phase", phases, func(w *worldState) *game.Phase { return &w.Phase }),
	newNumberField("ticks_left", math.MaxInt32, func(w *worldState) *game.Tick { return &w.ticksLeft }),
	newCounterField("score_limit", func(w *worldState) *uint16 { return &w.ScoreLimit }),
	newCounterField("red_score", func(w *worldState) *uint16 { return &w.TeamScores[game.Red] }),
	newCounterField("blue_score", func(w *worldState) *uint16 { return &w.TeamScores[game.Blue] }),
	{
		name: "taken_pickups",
		get:  func(w *worldState) int64 { return int64(w.TakenPickups) },
		set:  func(w *worldState, bits int64) { w.TakenPickups = uint64(bits) },
	},
}

type flagState struct {
	game.Flag
	team game.Team
	age  game.Tick // of Event
}

var flagFields = schema[flagState]{
	newEnumField("team", teams, func(f *flagState) *game.Team { return &f.team }),
	newEnumField("event", flagEvents, func(f *flagState) *game.FlagEvent { return &f.Event }),
	newNumberField("age", math.MaxInt32, func(f *flagState) *game.Tick { return &f.age }),
	newSlotField("player", func(f *flagState) *game.Slot { return &f.Player }),
	newPositionField("x", func(f *flagState) *int32 { return &f.DropPos.X }),
	newPositionField("y", func(f *flagState) *int32 { return &f.DropPos.Y }),
}

type playerState struct {
	game.PlayerSnapshot
	game.Score
	slot  game.Slot
	isBot bool
	// predictionError is how far the player's own client has moved them since a death that it has yet to learn of.
	predictionError game.Vec
}

var playerFields = schema[playerState]{
	newSlotField(slotFieldName, func(p *playerState) *game.Slot { return &p.slot }),
	newEnumField("bot", booleans, func(p *playerState) *bool { return &p.isBot }),
	newEnumField("team", teams, func(p *playerState) *game.Team { return &p.Team }),
	newPositionField("x", func(p *playerState) *int32 { return &p.Pos.X }),
	newPositionField("y", func(p *playerState) *int32 { return &p.Pos.Y }),
	newPositionField("error_x", func(p *playerState) *int32 { return &p.predictionError.X }),
	newPositionField("error_y", func(p *playerState) *int32 { return &p.predictionError.Y }),
	newEnumField("facing", directions, func(p *playerState) *game.Direction { return &p.Facing }),
	newEnumField("weapon", weapons, func(p *playerState) *game.Weapon { return &p.Weapon }),
	newEnumField("protected", booleans, func(p *playerState) *bool { return &p.SpawnProtected }),
	newNumberField("spawns", math.MaxUint8, func(p *playerState) *uint8 { return &p.SpawnCount }),
	newCounterField("kills", func(p *playerState) *uint16 { return &p.Kills }),
	newCounterField("deaths", func(p *playerState) *uint16 { return &p.Deaths }),
	newCounterField("captures", func(p *playerState) *uint16 { return &p.Captures }),
	newCounterField("ping", func(p *playerState) *game.Millis { return &p.Ping }),
	{
		name: healthFieldName, // percent, rounded up so that a living player is never stored as dead
		get:  func(p *playerState) int64 { return (int64(p.Health)*100 + game.MaxHealth - 1) / game.MaxHealth },
		set: func(p *playerState, percent int64) {
			p.Health = uint8((max(0, min(percent, 100))*game.MaxHealth + 99) / 100)
		},
	},
}

type shotState struct {
	owner         game.Slot
	weapon        game.Weapon
	pos, vel      game.Vec // in game.FineUnit
	beamOrigin    game.Vec // of a rail
	age           uint8    // ticks, from 1
	finishedTicks uint8    // from 1, or 0 in flight
	hit           bool
}

var shotFields = schema[shotState]{
	newSlotField("owner", func(s *shotState) *game.Slot { return &s.owner }),
	newEnumField("weapon", weapons, func(s *shotState) *game.Weapon { return &s.weapon }),
	newFineField("x", maxTiles, func(s *shotState) *int32 { return &s.pos.X }),
	newFineField("y", maxTiles, func(s *shotState) *int32 { return &s.pos.Y }),
	newFineField("vx", 8, func(s *shotState) *int32 { return &s.vel.X }),
	newFineField("vy", 8, func(s *shotState) *int32 { return &s.vel.Y }),
	newPositionField("from_x", func(s *shotState) *int32 { return &s.beamOrigin.X }),
	newPositionField("from_y", func(s *shotState) *int32 { return &s.beamOrigin.Y }),
	newNumberField("age", math.MaxUint8, func(s *shotState) *uint8 { return &s.age }),
	newNumberField("finished", math.MaxUint8, func(s *shotState) *uint8 { return &s.finishedTicks }),
	newEnumField("hit", booleans, func(s *shotState) *bool { return &s.hit }),
}
