package protocol_test

import (
	"errors"
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/protocol"
)

func decodeSnapshot(data []byte) error {
	return new(protocol.Snapshot).Decode(data, protocol.SnapshotHeader{Tick: now}, newBaselineFinder(nil))
}

func encodePlayer(p game.Player) []byte {
	return encodeSnapshot(protocol.SnapshotHeader{}, &game.World{Tick: now, Players: []game.Player{p}}, nil)[0]
}

func TestDecodeErrorsNameTheFieldAndValue(t *testing.T) {
	valid := encodePlayer(game.Player{Health: 1})
	inputs := protocol.InputPacket{NewestSeq: 1, Commands: []protocol.Command{{Move: 12}}}
	badKiller := encodePlayer(game.Player{LastDeath: game.DeathInfo{Killer: 70}})
	_, jsonErr := protocol.Unmarshal[protocol.Event]([]byte("{"))
	for expected, err := range map[string]error{
		"player slot 70, expected 0 to 63":   decodeSnapshot(badKiller),
		"health 101, expected 0 to 100":      decodeSnapshot(encodePlayer(game.Player{Health: 101})),
		"position {70000 0}":                 decodeSnapshot(encodePlayer(game.Player{Pos: game.Vec{X: 70000}})),
		"packet ends before":                 decodeSnapshot(valid[:len(valid)-1]),
		"2 bytes after the last field":       decodeSnapshot(append(valid, 0, 0)),
		"move direction 12, expected 0 to 8": inputs.Decode(inputs.Append(nil), now),
		"unexpected end of JSON input":       jsonErr,
	} {
		if !errors.Is(err, protocol.ErrMalformed) || !strings.HasPrefix(err.Error(), "malformed message: "+expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

func TestValidPacketsDecodeWithoutAllocating(t *testing.T) {
	packet := encodeSnapshot(protocol.SnapshotHeader{}, newRunningWorld(now), nil)[0]
	inputs := protocol.InputPacket{NewestSeq: 900, Baseline: now, Commands: []protocol.Command{{Fire: true}}}
	inputData, findBaseline := inputs.Append(nil), newBaselineFinder(nil)
	var snapshot protocol.Snapshot
	allocationCount := testing.AllocsPerRun(10, func() {
		snapshotErr := snapshot.Decode(packet, protocol.SnapshotHeader{Tick: now}, findBaseline)
		inputErr := inputs.Decode(inputData, now)
		if snapshotErr != nil || inputErr != nil {
			t.Fatal(snapshotErr, inputErr)
		}
	})
	if allocationCount != 0 {
		t.Errorf("got %v allocations, expected 0", allocationCount)
	}
}
