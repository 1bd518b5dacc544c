package recording

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"hash/crc32"
	"io"
)

// A file is signature, a version byte, and records.
const (
	signature     = "\x89LAGREC\r\n"
	formatVersion = 1

	recordHeaderBytes = 16
	maxPayloadBytes   = 1 << 20 // as stored, and again when inflated
)

// The record types. A reader skips any other.
const (
	typeRound  = "ROND" // a round starts on this map
	typeMap    = "MAPC" // the round continues on this map
	typeChunk  = "TICK"
	typeFooter = "DONE"
)

// A Record is a unit of a recording that is not yet encoded.
type Record struct {
	recordType string
	arenaMap   *storedMap
	chunk      *chunk
}

type storedMap struct {
	Name string `json:"name"`
	Text string `json:"text"` // in the map file format
}

func encodeFileHeader() []byte { return append([]byte(signature), formatVersion) }

func encodeFooter() []byte { return addRecordHeader(typeFooter, nil) }

// encode compresses r. It takes milliseconds, so a real-time server calls it outside its loop.
func (r Record) encode() []byte {
	if r.chunk == nil {
		return addRecordHeader(r.recordType, appendDeflatedJSON(nil, r.arenaMap))
	}
	// The index is not compressed, so that Open can read an hour of them quickly.
	index := []byte{byte(r.chunk.tickCount)}
	index = binary.LittleEndian.AppendUint16(index, uint16(len(r.chunk.marks)))
	for _, mark := range r.chunk.marks {
		index = append(index, byte(mark.Tick), byte(mark.Kind))
	}
	return addRecordHeader(r.recordType, appendDeflatedJSON(index, r.chunk))
}

// addRecordHeader gives the header its own checksum, so that a damaged length is not mistaken for a truncated file.
func addRecordHeader(recordType string, payload []byte) []byte {
	record := binary.LittleEndian.AppendUint32([]byte(recordType), uint32(len(payload)))
	record = binary.LittleEndian.AppendUint32(record, crc32.ChecksumIEEE(payload))
	record = binary.LittleEndian.AppendUint32(record, crc32.ChecksumIEEE(record))
	return append(record, payload...)
}

func appendDeflatedJSON[T storedMap | chunk](prefix []byte, value *T) []byte {
	buffer := bytes.NewBuffer(prefix)
	compressor, _ := flate.NewWriter(buffer, flate.DefaultCompression) // the level is valid
	// Neither call can fail: the types encode, and a map's name may be any bytes.
	_ = json.MarshalWrite(compressor, value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	_ = compressor.Close()
	return buffer.Bytes()
}

func decodeDeflatedJSON[T storedMap | chunk](deflated io.Reader) (*T, error) {
	text, err := io.ReadAll(io.LimitReader(flate.NewReader(deflated), maxPayloadBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxPayloadBytes {
		return nil, fmt.Errorf("a record inflates to over %d bytes", maxPayloadBytes)
	}
	value := new(T)
	return value, json.Unmarshal(text, value)
}
