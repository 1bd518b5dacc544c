package recording

import (
	"math"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
)

// A Recorder turns a server's ticks into Records. It does no I/O and no compression.
type Recorder struct {
	server *match.Server
	emit   func(Record)

	roundNumber int
	arenaMap    *game.Map
	chunk       *chunk
	world       trackBuilder[worldState]
	flags       [game.Blue + 1]trackBuilder[flagState]
	players     [game.MaxPlayers]playerRecorder
	broadcasts  []event // since the last tick
}

type playerRecorder struct {
	trackBuilder[playerState]
	shots     [game.MaxShots]shotRecorder
	lastDeath game.DeathInfo

	// The player's own client, as its inputs reveal it.
	predicted   game.Body // goes on moving after a death, until the client has learned of it
	snapshotAge game.Tick
}

type shotRecorder struct {
	trackBuilder[shotState]
	projectile game.Projectile
}

// NewRecorder sets the hooks of server. It passes each Record to emit, which may keep it.
func NewRecorder(server *match.Server, emit func(Record)) *Recorder {
	r := &Recorder{server: server, emit: emit, chunk: new(chunk)}
	server.OnInput, server.OnTick, server.OnBroadcast = r.recordInput, r.recordTick, r.recordBroadcast
	return r
}

// recordInput repeats the client's prediction, for the victim's view of a kill.
func (r *Recorder) recordInput(client *match.ClientConn, command protocol.Command, _ game.ShotLag) {
	arena, recorder := r.server.Arena(), &r.players[client.Slot]
	player := &arena.Players[client.Slot]
	if command.Baseline != 0 {
		recorder.snapshotAge = arena.Tick - command.Baseline
	}
	if player.Alive() {
		recorder.predicted = player.Body
	} else if command.Baseline >= player.LastDeath.Tick {
		return
	}
	recorder.predicted = game.Move(arena.Map, recorder.predicted, command.Input)
}

// recordBroadcast keeps chat and notices for the next tick.
func (r *Recorder) recordBroadcast(broadcast protocol.Event) {
	if chat := broadcast.Chat; chat != nil {
		r.broadcasts = append(r.broadcasts, event{Kind: eventChat, From: chat.From, Text: chat.Text})
	}
	if broadcast.Notice != "" {
		r.broadcasts = append(r.broadcasts, event{Kind: eventNotice, Text: broadcast.Notice})
	}
}

// recordTick records the server's state.
func (r *Recorder) recordTick() {
	arena := r.server.Arena()
	if r.roundNumber != r.server.RoundNumber() {
		r.recordMap(typeRound, arena.Map)
	} else if r.arenaMap != arena.Map {
		r.recordMap(typeMap, arena.Map)
	}
	r.recordWorld(arena)
	if arena.Rules.Mode == game.CaptureTheFlag {
		r.recordFlags(arena)
	}
	for _, client := range r.server.Clients() {
		if !client.Spectator {
			r.recordPlayer(client, &arena.Players[client.Slot])
		}
	}
	for _, broadcast := range r.broadcasts {
		r.addEvent(broadcast)
	}
	r.broadcasts = r.broadcasts[:0]
	r.chunk.tickCount++
	if r.chunk.tickCount == chunkTicks {
		r.Flush()
	}
}

// Flush emits the ticks that have not been emitted yet.
func (r *Recorder) Flush() {
	if r.chunk.tickCount == 0 {
		return
	}
	r.world.close(worldFields)
	for team := range r.flags {
		r.flags[team].close(flagFields)
	}
	for slot := range r.players {
		player := &r.players[slot]
		player.close(playerFields)
		for i := range player.shots {
			player.shots[i].close(shotFields)
		}
	}
	r.emit(Record{recordType: typeChunk, chunk: r.chunk})
	r.chunk = new(chunk)
}

func (r *Recorder) recordMap(recordType string, m *game.Map) {
	r.Flush()
	r.roundNumber, r.arenaMap = r.server.RoundNumber(), m
	r.emit(Record{recordType: recordType, arenaMap: &storedMap{m.Name, m.Text()}})
}

func (r *Recorder) addEvent(e event) {
	e.Tick = r.chunk.tickCount
	r.chunk.Events = append(r.chunk.Events, e)
}

func (r *Recorder) addMark(kind MarkKind) {
	r.chunk.marks = append(r.chunk.marks, Mark{game.Tick(r.chunk.tickCount), kind})
}

// appendState adds b.state to b's track. If that track missed a tick or is closed, it opens another in tracks.
func appendState[S any](b *trackBuilder[S], fields schema[S], tracks *[]*track, tick int) {
	if b.track == nil || !b.track.contains(tick-1) {
		b.close(fields)
		*tracks = append(*tracks, b.open(fields, &track{Start: tick}))
	}
	b.add(fields)
}

func (r *Recorder) recordWorld(arena *game.Arena) {
	if arena.Phase == game.RoundOver && r.world.state.Phase == game.Playing {
		r.addMark(RoundOverMark)
	}
	r.world.state = worldState{arena.RoundState, arena.Rules, max(0, arena.PhaseEndTick-arena.Tick)}
	if r.world.track == nil {
		r.world.open(worldFields, &r.chunk.World)
	}
	r.world.add(worldFields)
}

func (r *Recorder) recordFlags(arena *game.Arena) {
	for _, team := range game.BothTeams {
		builder, flag := &r.flags[team], arena.Flags[team]
		if flag.Event != game.NoFlagEvent && flag != builder.state.Flag {
			r.addEvent(event{
				Kind: eventFlag, Player: uint8(flag.Player),
				Team: uint8(teams.encode(team)), Event: uint8(flagEvents.encode(flag.Event)),
			})
			if flag.Event == game.FlagCaptured {
				r.addMark(CaptureMark)
			}
		}
		builder.state = flagState{Flag: flag, team: team}
		if flag.Event != game.NoFlagEvent {
			builder.state.age = arena.Tick - flag.Tick
		}
		appendState(builder, flagFields, &r.chunk.Flags, r.chunk.tickCount)
	}
}

func (r *Recorder) recordPlayer(client *match.ClientConn, player *game.Player) {
	recorder := &r.players[client.Slot]
	if player.Generation != recorder.state.Generation {
		recorder.close(playerFields)
		recorder.lastDeath = game.DeathInfo{}
	}
	recorder.state = playerState{
		PlayerSnapshot: player.Snapshot(), Score: player.Score, slot: client.Slot, isBot: client.Bot,
	}
	if player.Alive() {
		recorder.predicted = player.Body
	} else {
		recorder.state.predictionError = recorder.predicted.Pos.Sub(player.Pos)
	}
	appendState(&recorder.trackBuilder, playerFields, &r.chunk.Players, r.chunk.tickCount)
	recorder.track.Name = client.Name

	if death := player.LastDeath; death != recorder.lastDeath && death.Tick != 0 {
		recorder.lastDeath = death
		r.addMark(KillMark)
		r.addEvent(event{
			Kind: eventKill, Killer: uint8(death.Killer), Victim: uint8(client.Slot),
			Weapon:    uint8(weapons.encode(death.Weapon)),
			ViewDelay: uint16(death.ViewDelay), Rewind: uint16(death.Rewind),
			SnapshotAge:        uint16(game.MillisOf(game.TimeOf(recorder.snapshotAge))),
			InterpolationDelay: uint16(game.MillisOf(client.InterpolationDelay())),
		})
	}
	for i, shot := range player.Shots {
		if shot.SpawnTick != 0 {
			r.recordShot(&recorder.shots[i], client.Slot, shot)
		}
	}
}

// recordShot stores the trajectory, which a snapshot leaves for the client to compute from the rules.
func (r *Recorder) recordShot(recorder *shotRecorder, owner game.Slot, shot game.Shot) {
	arena, projectile, state := r.server.Arena(), &recorder.projectile, &recorder.state
	projectile.HitStep = shot.HitStep
	if projectile.Shot != shot {
		recorder.close(shotFields)
		*projectile, *state = shot.Launch(), shotState{owner: owner, weapon: shot.Weapon}
	}
	if game.Tick(state.finishedTicks) >= game.ShotLingerTicks {
		return
	}
	state.age = uint8(min(arena.Tick-shot.SpawnTick+1, math.MaxUint8))
	if shot.Weapon == game.Rail {
		state.beamOrigin = shot.Origin
		projectile.AdvanceTo(arena.Map, math.MaxUint8)
	}
	projectile.AdvanceTo(arena.Map, int(state.age))
	state.pos, state.vel, state.hit = projectile.FinePos(), projectile.FineVel(), shot.HitStep != 0
	if projectile.Finished {
		state.finishedTicks++
	}
	appendState(&recorder.trackBuilder, shotFields, &r.chunk.Shots, r.chunk.tickCount)
}
