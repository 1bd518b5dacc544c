package main

import (
	"encoding/json"

	"lagarena/netcode"
)

// jsonCodec encodes messages as JSON. A real game would use fewer bytes.
type jsonCodec[M any] struct{}

func (jsonCodec[M]) Encode(message M) []byte {
	data, _ := json.Marshal(message) // integers always marshal
	return data
}

func (jsonCodec[M]) Decode(data []byte) (message M, err error) {
	err = json.Unmarshal(data, &message)
	return message, err
}

type (
	inputCodec    = jsonCodec[netcode.InputBatch[direction]]
	snapshotCodec = jsonCodec[netcode.Snapshot[position]]
)
