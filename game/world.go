package game

import "time"

const (
	// MaxPlayers is the number of slots in a world.
	MaxPlayers = 64
	// MaxHealth is a player's health at spawn.
	MaxHealth = 100
	// MaxShots is the number of shots that one player can have in flight.
	MaxShots = 6
)

// A Slot is an index into World.Players. It is reused after its player leaves.
type Slot uint8

// A Team groups the players who cannot damage each other.
type Team uint8

// The teams.
const (
	NoTeam Team = iota
	Red
	Blue
)

func (t Team) String() string { return [...]string{"Nobody", "Red", "Blue"}[t] }

// A Phase is a part of a round.
type Phase uint8

// The phases. Everyone is frozen except while Playing.
const (
	Playing Phase = iota
	RoundOver
	Paused
)

// A World is the state that the server replicates to clients in snapshots.
type World struct {
	Tick Tick
	RoundState
	Players []Player // by Slot
}

// A RoundState is the part of a world that belongs to no player.
type RoundState struct {
	Phase        Phase
	PhaseEndTick Tick             // when the phase ends, or zero
	TakenPickups uint64           // a bit for each of the map's pickups that has yet to respawn
	TeamScores   [Blue + 1]uint16 // kills in Teams, captures in CaptureTheFlag
	Flags        Flags
}

// A Player is one slot of a world.
type Player struct {
	Body
	Status
	Score
	LastDeath DeathInfo
	Shots     [MaxShots]Shot
}

// Status is the part of a player's state that only the server changes. It is sent to every client.
type Status struct {
	Generation     uint8 // incremented each time the slot is assigned; 0 while it is empty
	SpawnCount     uint8 // incremented at each spawn
	Health         uint8
	Team           Team
	SpawnProtected bool
}

// Present reports whether the slot is occupied.
func (s Status) Present() bool { return s.Generation != 0 }

// Alive reports whether the player has any health.
func (s Status) Alive() bool { return s.Health > 0 }

// SameSpawn reports whether no death, spawn or change of player happened between s and t.
func (s Status) SameSpawn(t Status) bool {
	return s.Generation == t.Generation && s.SpawnCount == t.SpawnCount && s.Alive() == t.Alive()
}

// A Score is a line of the scoreboard.
type Score struct {
	Kills, Deaths uint16
	Captures      uint16
	Ping          Millis
}

// Millis is a duration in milliseconds, as the protocol sends it.
type Millis uint16

// MillisOf clamps d between 0 and a minute, and rounds it.
func MillisOf(d time.Duration) Millis {
	return Millis(max(0, min(d, time.Minute)).Round(time.Millisecond).Milliseconds())
}

// Duration converts m to a time.Duration.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// A DeathInfo describes a player's last death.
type DeathInfo struct {
	Tick      Tick // 0 before the first death
	Killer    Slot
	Weapon    Weapon
	ViewDelay Millis // the age of the killer's view
	Rewind    Millis // how far lag compensation rewound
}

// A PlayerSnapshot is the state of a player that other clients interpolate.
type PlayerSnapshot struct {
	Pose
	Status
}

// Snapshot returns the state of p that other clients interpolate.
func (p *Player) Snapshot() PlayerSnapshot { return PlayerSnapshot{p.Pose, p.Status} }

// Blend interpolates linearly from a to next by elapsed/interval. It never interpolates across a death or a spawn.
// Vel is kept only if both snapshots have the same.
func (a PlayerSnapshot) Blend(next PlayerSnapshot, elapsed, interval time.Duration) PlayerSnapshot {
	blended := a
	if elapsed >= interval {
		blended = next
	}
	if a.SameSpawn(next.Status) {
		blended.Pos = a.Pos.Add(next.Pos.Sub(a.Pos).Scale(int64(elapsed), int64(interval)))
	}
	if a.Vel != next.Vel {
		blended.Vel = Vec{}
	}
	return blended
}

// CopyFrom makes w a deep copy of source, reusing w's memory.
func (w *World) CopyFrom(source *World) {
	players := append(w.Players[:0], source.Players...)
	*w = *source
	w.Players = players
}

// PlayerSnapshot returns the snapshot of slot, which is zero if the slot is empty.
func (w *World) PlayerSnapshot(slot Slot) PlayerSnapshot {
	if int(slot) >= len(w.Players) {
		return PlayerSnapshot{}
	}
	return w.Players[slot].Snapshot()
}

// RemoveExpiredShots clears the shots that have expired.
func (p *Player) RemoveExpiredShots(now Tick) {
	for i := range p.Shots {
		if shot := &p.Shots[i]; shot.SpawnTick != 0 && shot.Expired(now) {
			*shot = Shot{}
		}
	}
}
