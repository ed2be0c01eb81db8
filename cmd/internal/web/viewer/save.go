package viewer

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say"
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
		return WriteGame(w, Of(r))
	case strings.EqualFold(filepath.Ext(filename), ".gz"):
		compressor := gzip.NewWriter(w)
		return errors.Join(r.Write(compressor), compressor.Close())
	}
	return r.Write(w)
}

// Of returns a replay as the viewer takes it.
func Of(r *replay.Replay) Game {
	return FromReplay(r, strings.TrimSpace(say.Headline(r.Result)+" "+say.Origin(r.Start)))
}

// ReadSaved reads a replay file, or the replay inside a game's page.
func ReadSaved(input io.Reader) (*replay.Replay, error) {
	r, _, err := ReadAnalyzed(input)
	return r, err
}

// ReadAnalyzed is like [ReadSaved], and also returns a page's [Game.Analysis].
func ReadAnalyzed(input io.Reader) (r *replay.Replay, analysis any, err error) {
	buffered := bufio.NewReader(input)
	start, _ := buffered.Peek(1) // The next read meets any error again.
	if string(start) == "<" {
		return readPage(buffered)
	}
	r, err = replay.Read(buffered)
	return r, nil, err
}
