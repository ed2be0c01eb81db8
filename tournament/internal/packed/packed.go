// Package packed compresses replays, for a folder or for the wire.
package packed

import (
	"bytes"
	"compress/gzip"
	"errors"
	"sync"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A compressor is worth reusing: it is far larger than a replay.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return w
}}

// Replay returns a replay's file in gzip.
func Replay(r *replay.Replay) ([]byte, error) {
	var file bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&file)
	err := errors.Join(r.Write(compressor), compressor.Close())
	return file.Bytes(), err
}
