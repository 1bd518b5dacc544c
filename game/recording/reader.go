package recording

import (
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"

	"lagarena/game"
	"lagarena/game/protocol"
)

const (
	// The limits of the index, which is the only part of a file that is held in memory. They allow for two weeks.
	maxRecords = 1 << 20
	maxMarks   = 1 << 23

	cachedChunkCount = 16
)

// ErrDamaged matches the error for a recording whose content is invalid.
var ErrDamaged = errors.New("the recording is damaged")

// A MarkKind says what happened at a Mark.
type MarkKind uint8

// The kinds of mark, with their stored values.
const (
	KillMark      MarkKind = 1
	CaptureMark   MarkKind = 2
	RoundOverMark MarkKind = 3
)

// A Mark is a point of interest on the timeline.
type Mark struct {
	Tick game.Tick
	Kind MarkKind
}

// A Reader gives random access to a recording. Its ticks are numbered from 1 to LastTick.
type Reader struct {
	LastTick    game.Tick
	IsComplete  bool        // false if the file was truncated, or is still being written
	RoundStarts []game.Tick // ascending
	Marks       []Mark      // ascending

	source io.ReaderAt
	chunks []chunkEntry

	cache     [cachedChunkCount]*loadedChunk // by index, modulo the length
	cachedMap *game.Map
	mapExtent extent // of cachedMap
}

// An extent locates deflated JSON in the file.
type extent struct{ offset, size int64 }

type chunkEntry struct {
	firstTick       game.Tick
	body, mapExtent extent
}

type loadedChunk struct {
	*chunk
	chunkEntry
}

// findChunkIndex returns the index of the chunk that holds tick, or of the nearest.
func (r *Reader) findChunkIndex(tick game.Tick) int {
	return max(0, sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].firstTick > tick })-1)
}

func (r *Reader) loadChunk(index int) (*loadedChunk, error) {
	entry, cached := r.chunks[index], &r.cache[index%cachedChunkCount]
	if *cached != nil && (*cached).chunkEntry == entry {
		return *cached, nil
	}
	decoded, err := decodeDeflatedJSON[chunk](io.NewSectionReader(r.source, entry.body.offset, entry.body.size))
	if err == nil {
		err = decoded.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%w at %d s (%w)", ErrDamaged, entry.firstTick/ticksPerSecond, err)
	}
	*cached = &loadedChunk{decoded, entry}
	return *cached, nil
}

func (r *Reader) loadMap(location extent) (*game.Map, error) {
	if r.cachedMap != nil && r.mapExtent == location {
		return r.cachedMap, nil
	}
	var m *game.Map
	stored, err := decodeDeflatedJSON[storedMap](io.NewSectionReader(r.source, location.offset, location.size))
	if err == nil {
		m, err = game.ReadMap("map", strings.NewReader(stored.Text))
	}
	if err != nil {
		return nil, fmt.Errorf("%w at byte %d (%w)", ErrDamaged, location.offset, err)
	}
	m.Name = protocol.SanitizeText(stored.Name, protocol.MaxMapNameWidth)
	r.cachedMap, r.mapExtent = m, location
	return m, nil
}
