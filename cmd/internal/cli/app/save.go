package app

import (
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

// IsPage reports whether a file's name asks for a page to watch.
func IsPage(filename string) bool {
	extension := strings.ToLower(filepath.Ext(filename))
	return extension == ".html" || extension == ".htm"
}

// WriteReplay writes a game in the form that a file's name asks for: a page, compressed
// JSON or plain JSON.
func WriteReplay(w io.Writer, r *replay.Replay, filename string) error {
	switch {
	case IsPage(filename):
		return viewer.WriteGame(w, ViewOf(r))
	case strings.EqualFold(filepath.Ext(filename), ".gz"):
		compressor := gzip.NewWriter(w)
		return errors.Join(r.Write(compressor), compressor.Close())
	}
	return r.Write(w)
}
