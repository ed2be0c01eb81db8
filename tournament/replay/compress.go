package replay

import (
	"bytes"
	"compress/gzip"
	"errors"
	"sync"
)

// A compressor is worth reusing: it is far larger than a replay.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return w
}}

// Compressed returns the replay's file in gzip, for a folder or for the wire.
func (r *Replay) Compressed() ([]byte, error) {
	var file bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&file)
	err := errors.Join(r.Write(compressor), compressor.Close())
	return file.Bytes(), err
}
