package match

import (
	"slices"
	"time"

	"lagarena/game"
)

const maxNotices = 16

// A NoticeKind says what a Notice reports.
type NoticeKind uint8

// The kinds of notice.
const (
	ChatNotice     NoticeKind = iota // Actor said Text
	KillNotice                       // Actor killed Target with Weapon
	JoinNotice                       // Actor joined
	LeaveNotice                      // Actor left
	ServerNotice                     // the server says Text
	KickNotice                       // Actor was kicked
	SpectateNotice                   // Actor became a spectator
	FlagNotice                       // FlagEvent happened to FlagTeam's flag, caused by Actor
)

// A Notice is a line of the chat and kill feed.
type Notice struct {
	Kind          NoticeKind
	Time          time.Duration
	Actor, Target RosterEntry
	Weapon        game.Weapon
	FlagTeam      game.Team
	FlagEvent     game.FlagEvent
	Text          string
	TeamOnly      bool
}

// A noticeFeed holds the recent notices, oldest first.
type noticeFeed struct {
	notices      []Notice
	pendingKills []pendingKill
}

// A pendingKill is published when the render time reaches its tick, so that the feed agrees with the arena.
type pendingKill struct {
	tick   game.Tick
	notice Notice
}

func (f *noticeFeed) publish(notice Notice, now time.Duration) {
	if len(f.notices) == maxNotices {
		// Kills are frequent, and must not evict chat.
		isEvictable := func(n Notice) bool { return n.Kind != ChatNotice }
		index := max(0, slices.IndexFunc(f.notices[:maxNotices/2], isEvictable))
		f.notices = slices.Delete(f.notices, index, index+1)
	}
	notice.Time = now
	f.notices = append(f.notices, notice)
}

func (f *noticeFeed) scheduleKill(victim game.Slot, death game.DeathInfo, roster *Roster) {
	if len(f.pendingKills) < game.MaxPlayers {
		notice := Notice{Kind: KillNotice, Actor: roster[death.Killer], Target: roster[victim], Weapon: death.Weapon}
		f.pendingKills = append(f.pendingKills, pendingKill{death.Tick, notice})
	}
}

func (f *noticeFeed) publishDueKills(renderTime, now time.Duration) {
	f.pendingKills = slices.DeleteFunc(f.pendingKills, func(kill pendingKill) bool {
		due := game.TimeOf(kill.tick) <= renderTime
		if due {
			f.publish(kill.notice, now)
		}
		return due
	})
}
