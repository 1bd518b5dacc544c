package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"lagarena/netcode"
)

// ErrMalformed is wrapped by every error about a message that violates the protocol.
var ErrMalformed = errors.New("malformed message")

// errTruncated is built once, so that serializeByte makes no call and can be inlined.
var errTruncated = fmt.Errorf("%w: packet ends before its last field", ErrMalformed)

// packetFlag is set in the first byte of a packet. The first byte of an event is '{'.
const packetFlag = 0x80

// IsPacket reports whether data is a binary packet rather than a JSON event.
func IsPacket(data []byte) bool { return len(data) > 0 && data[0]&packetFlag != 0 }

// A stream either writes values or reads them, through the same serialize functions. So each layout is stated
// once, and the two directions cannot disagree. Writing never changes a value.
type stream struct {
	data    []byte
	reading bool
	err     error // the first fault found while reading
}

type integer interface {
	~uint8 | ~uint16 | ~uint64 | ~int32 | ~int64 | ~int
}

// failf records a fault. Call it only after a check has failed, because its arguments allocate.
func (s *stream) failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
	}
}

// checkRange records a fault if a value that was read is outside [minimum, maximum].
func (s *stream) checkRange(field string, value, minimum, maximum int64) {
	if s.reading && (value < minimum || value > maximum) {
		s.failf("%s %d, expected %d to %d", field, value, minimum, maximum)
	}
}

// finishReading returns the first fault. Unread bytes are a fault.
func (s *stream) finishReading() error {
	if len(s.data) > 0 {
		s.failf("%d bytes after the last field, expected 0", len(s.data))
	}
	return s.err
}

func serializeByte[N ~uint8](s *stream, n *N) {
	switch {
	case !s.reading:
		s.data = append(s.data, byte(*n))
	case len(s.data) > 0:
		*n, s.data = N(s.data[0]), s.data[1:]
	case s.err == nil:
		s.err = errTruncated
	}
}

// serializeCounter serializes the low 16 bits of n. The reader takes the match that is nearest to expected.
func serializeCounter[N ~int64](s *stream, n *N, expected N) {
	low, high := uint8(*n), uint8(*n>>8)
	serializeByte(s, &low)
	serializeByte(s, &high)
	if s.reading {
		*n = netcode.UnwrapCounter(uint16(high)<<8|uint16(low), expected)
	}
}

// serializeUvarint serializes a number that is usually small and never negative.
func serializeUvarint[N integer](s *stream, n *N) {
	if !s.reading {
		s.data = binary.AppendUvarint(s.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(s.data)
	*n, s.data = N(value), s.data[max(size, 0):]
	if size <= 0 {
		s.failf("truncated or overlong uvarint")
	} else if uint64(*n) != value || *n < 0 {
		s.failf("uvarint %d overflows %T", value, N(0))
	}
}

// serializeDelta serializes n as its difference from reference, which both sides know.
func serializeDelta[N integer](s *stream, n *N, reference N) {
	if !s.reading {
		s.data = binary.AppendVarint(s.data, int64(*n)-int64(reference))
		return
	}
	difference, size := binary.Varint(s.data)
	*n, s.data = N(int64(reference)+difference), s.data[max(size, 0):]
	if size <= 0 {
		s.failf("truncated or overlong varint")
	} else if difference != int64(int32(difference)) || int64(*n) != int64(reference)+difference {
		s.failf("delta %d from %d overflows int32 or %T", difference, int64(reference), N(0))
	}
}

// serializeFlags serializes one bit for each flag, so up to seven take one byte.
func (s *stream) serializeFlags(flags ...*bool) {
	var bits uint64
	for i, flag := range flags {
		bits |= uint64(boolToBit(*flag)) << i
	}
	serializeUvarint(s, &bits)
	if s.reading {
		for i, flag := range flags {
			*flag = bits>>i&1 != 0
		}
	}
}

func boolToBit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// A Timestamp is a time on the client's clock, in units of timestampResolution.
type Timestamp int64

const timestampResolution = 250 * time.Microsecond

// TimestampOf rounds t to timestampResolution.
func TimestampOf(t time.Duration) Timestamp {
	return Timestamp((t + timestampResolution/2) / timestampResolution)
}

// Time converts s to a duration.
func (s Timestamp) Time() time.Duration { return time.Duration(s) * timestampResolution }
