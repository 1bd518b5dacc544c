package recording

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"lagarena/game"
)

// Open verifies the checksums of source and builds its index. It inflates nothing.
func Open(source io.ReaderAt) (*Reader, error) {
	input := bufio.NewReaderSize(io.NewSectionReader(source, 0, math.MaxInt64), 256<<10)
	if err := readFileHeader(input); err != nil {
		return nil, err
	}
	r := &Reader{source: source}
	indexer := indexer{Reader: r, input: input, offset: int64(len(signature) + 1)}
	for recordCount := 0; !r.IsComplete; recordCount++ {
		if recordCount == maxRecords || len(r.Marks) > maxMarks {
			return nil, indexer.newError(fmt.Errorf("over %d records or %d marks", maxRecords, maxMarks))
		}
		err := indexer.readRecord()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return nil, err
		}
	}
	if r.LastTick == 0 {
		return nil, errors.New("the recording ends before its first tick, so there is nothing to play")
	}
	return r, nil
}

func readFileHeader(input io.Reader) error {
	header, err := io.ReadAll(io.LimitReader(input, int64(len(signature)+1)))
	version, hasSignature := bytes.CutPrefix(header, []byte(signature))
	switch {
	case err != nil:
		return err
	case len(header) == 0:
		return errors.New("the file is empty")
	case !hasSignature || len(version) == 0:
		return errors.New("not a Lag Arena recording; make one with --record")
	case version[0] != formatVersion:
		return fmt.Errorf("the recording has format version %d, and this release reads %d; use a newer release",
			version[0], formatVersion)
	}
	return nil
}

// An indexer is the state of Open.
type indexer struct {
	*Reader
	input      *bufio.Reader
	offset     int64 // of the next record
	payload    []byte
	currentMap extent
	isNewRound bool
}

func (x *indexer) newError(cause error) error {
	return fmt.Errorf("%w at byte %d (%w); a copy of the bytes before that plays the first %d s",
		ErrDamaged, x.offset, cause, x.LastTick/ticksPerSecond)
}

func (x *indexer) readRecord() error {
	var header [recordHeaderBytes]byte
	if _, err := io.ReadFull(x.input, header[:]); err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(header[4:])
	if crc32.ChecksumIEEE(header[:12]) != binary.LittleEndian.Uint32(header[12:]) {
		return x.explainChecksum(header[:])
	}
	if size > maxPayloadBytes {
		return x.newError(fmt.Errorf("a record of %d bytes, expected at most %d", size, maxPayloadBytes))
	}
	x.payload = slices.Grow(x.payload[:0], int(size))[:size]
	if _, err := io.ReadFull(x.input, x.payload); err != nil {
		return err
	}
	if crc32.ChecksumIEEE(x.payload) != binary.LittleEndian.Uint32(header[8:]) {
		return x.explainChecksum(x.payload)
	}
	location := extent{x.offset + recordHeaderBytes, int64(size)}
	switch string(header[:4]) {
	case typeRound:
		x.currentMap, x.isNewRound = location, true
	case typeMap:
		x.currentMap = location
	case typeChunk:
		if err := x.indexChunk(location); err != nil {
			return x.newError(err)
		}
	case typeFooter:
		x.IsComplete = true
	}
	x.offset = location.offset + location.size
	return nil
}

// explainChecksum treats a file that ends in zeros as truncated: a power cut can leave its last blocks unwritten.
func (x *indexer) explainChecksum(failed []byte) error {
	rest, err := io.ReadAll(io.LimitReader(x.input, maxPayloadBytes))
	isZeroTail := bytes.HasSuffix(failed, []byte{0}) && len(bytes.TrimLeft(rest, "\x00")) == 0
	if err == nil && isZeroTail && len(rest) < maxPayloadBytes {
		return io.ErrUnexpectedEOF
	}
	return x.newError(errors.New("wrong checksum"))
}

func (x *indexer) indexChunk(location extent) error {
	const countBytes, markBytes = 3, 2
	if len(x.payload) < countBytes || x.payload[0] == 0 || len(x.RoundStarts) == 0 && !x.isNewRound {
		return errors.New("a chunk with no ticks or no round")
	}
	tickCount, firstTick := game.Tick(x.payload[0]), x.LastTick+1
	indexSize := countBytes + markBytes*int(binary.LittleEndian.Uint16(x.payload[1:]))
	if indexSize > len(x.payload) {
		return fmt.Errorf("an index of %d bytes in a record of %d", indexSize, len(x.payload))
	}
	previous := game.Tick(0)
	for mark := range slices.Chunk(x.payload[countBytes:indexSize], markBytes) {
		tick := game.Tick(mark[0])
		if tick < previous || tick >= tickCount {
			return fmt.Errorf("a mark at tick %d, expected %d to %d", tick, previous, tickCount-1)
		}
		x.Marks, previous = append(x.Marks, Mark{firstTick + tick, MarkKind(mark[1])}), tick
	}
	if x.isNewRound {
		x.RoundStarts, x.isNewRound = append(x.RoundStarts, firstTick), false
	}
	body := extent{location.offset + int64(indexSize), location.size - int64(indexSize)}
	x.chunks = append(x.chunks, chunkEntry{firstTick, body, x.currentMap})
	x.LastTick += tickCount
	return nil
}
