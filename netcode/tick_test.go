package netcode_test

import (
	"testing"

	"lagarena/netcode"
)

func TestUnwrapCounterFindsTheNearestValue(t *testing.T) {
	for _, expected := range []netcode.Tick{0, 65535, 65536, 65537, 5<<16 + 9} {
		for _, offset := range []netcode.Tick{-30000, -1, 0, 1, 30000} {
			if got := netcode.UnwrapCounter(uint16(expected), expected+offset); got != expected {
				t.Errorf("near %d: got %d, expected %d", expected+offset, got, expected)
			}
		}
	}
}
