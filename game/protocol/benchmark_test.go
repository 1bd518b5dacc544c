package protocol_test

import (
	"testing"

	"lagarena/game/protocol"
)

func BenchmarkEncodeFullSnapshot(b *testing.B) {
	world, encoder := newRunningWorld(now), new(protocol.SnapshotEncoder)
	for b.Loop() {
		world.Tick++ // a new tick invalidates the cached body
		for range encoder.Packets(protocol.SnapshotHeader{}, world, nil) {
		}
	}
}
