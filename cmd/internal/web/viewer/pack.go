package viewer

import (
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"sync"
)

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return w
}}

// writePacked writes what write produces as gzip in base64, between a prefix and
// a suffix. Besides being small, that alphabet cannot break out of a page.
func writePacked(w io.Writer, prefix, suffix string, write func(io.Writer) error) error {
	if _, err := io.WriteString(w, prefix); err != nil {
		return err
	}
	encoder, compressor := base64.NewEncoder(base64.StdEncoding, w), compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(encoder)
	if err := errors.Join(write(compressor), compressor.Close(), encoder.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(w, suffix)
	return err
}

// dataTag starts an element that holds packed data, and dataEnd ends it.
func dataTag(id string) string { return `<script type="text/plain" id="` + id + `">` }

const dataEnd = "</script>\n"
