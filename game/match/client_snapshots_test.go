package match

import (
	"testing"

	"lagarena/game"
)

func TestReceiverReleasesOldBaselinesUnlessTheLinkReorders(t *testing.T) {
	const newestTick, baselineAge = 200, 3
	for hasReordered, expected := range map[bool]int{false: baselineAge + reorderMarginTicks, true: game.HistoryTicks} {
		receiver := snapshotReceiver{assembled: game.NewHistory[assembledSnapshot](), hasReordered: hasReordered}
		receiver.packet.SlotCount, receiver.packet.Players = 2, make([]game.Player, 2)
		for tick := game.Tick(1); tick <= newestTick; tick++ {
			receiver.packet.Tick, receiver.packet.Baseline = tick, max(0, tick-baselineAge)
			receiver.addFragment()
		}
		keptCount := 0
		for receiver.findBaseline(newestTick-game.Tick(keptCount)) != nil {
			keptCount++
		}
		if keptCount != expected {
			t.Errorf("hasReordered = %v: kept the newest %d snapshots, expected %d", hasReordered, keptCount, expected)
		}
	}
}
