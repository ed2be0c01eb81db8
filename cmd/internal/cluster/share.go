package cluster

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/nats-io/nats.go"
)

// chunkSize is small enough that the chunks for many workers do not hold up a roll call.
const chunkSize = 128 << 10

// hearFetch replies with a chunk of a shared bot. The runner keeps no state for a
// transfer and the server stores none of it, so any request can be repeated.
func (e *Executor) hearFetch(msg *nats.Msg) {
	_ = msg.RespondMsg(e.chunkFor(msg.Data)) // Otherwise the worker asks again.
}

// chunkFor returns an empty message if the runner has no such chunk to give.
func (e *Executor) chunkFor(body []byte) *nats.Msg {
	var request chunkRequest
	if json.Unmarshal(body, &request) != nil || request.Offset < 0 {
		return &nats.Msg{}
	}
	parcel, inUse := e.lineup.parcel(request.Digest)
	if parcel == nil {
		return &nats.Msg{}
	}
	chunk := make([]byte, min(chunkSize, e.maxBody()))
	n, err := parcel.ReadAt(chunk, request.Offset)
	if err != nil && !errors.Is(err, io.EOF) {
		if inUse { // Otherwise its program may well be closed.
			e.remind("Cannot send a bot to a worker: %v", err)
		}
		return &nats.Msg{}
	}
	return &nats.Msg{Header: nats.Header{editionHeader: {parcel.Edition()}}, Data: chunk[:n]}
}
