package protocol

import "lagarena/game"

// serializeTeamFlag serializes a flag that has had an event.
func (s *stream) serializeTeamFlag(flag *game.Flag, now game.Tick) {
	serializeByte(s, &flag.Event)
	serializeByte(s, &flag.Player)
	serializeDelta(s, &flag.Tick, now)
	if flag.IsDropped() {
		s.serializeVec("flag position", &flag.DropPos, game.Vec{})
	}
	s.checkRange("flag event", int64(flag.Event), int64(game.FlagTaken), int64(game.FlagCaptured))
	s.checkRange("flag player slot", int64(flag.Player), 0, game.MaxPlayers-1)
	s.checkRange("flag tick", int64(flag.Tick), 0, int64(now))
}
