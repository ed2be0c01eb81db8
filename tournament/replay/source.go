package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"

	"github.com/planetwars/planetwars/maps/textfile"
)

// A source is the text of a replay file: decompressed, without a byte order mark,
// and within maxFileSize.
type source struct {
	text   io.Reader
	err    error  // It is the first, which every later Read repeats.
	named  bool   // The format's name has been seen.
	recent []byte // Until then, this is the end of the text so far.
}

func newSource(file io.Reader) *source {
	text := bufio.NewReader(&cappedReader{r: file})
	if startsWith(text, "\x1f\x8b") {
		decompressor, err := gzip.NewReader(text)
		if err != nil {
			return &source{err: err}
		}
		text = bufio.NewReader(&cappedReader{r: decompressor})
	}
	return &source{text: textfile.NewReader(text)}
}

func startsWith(r *bufio.Reader, prefix string) bool {
	start, _ := r.Peek(len(prefix)) // A cappedReader repeats its error.
	return string(start) == prefix
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	n, s.err = s.text.Read(p)
	if !s.named {
		s.recent = append(s.recent, p[:n]...)
		s.named = bytes.Contains(s.recent, []byte(formatName))
		s.recent = append(s.recent[:0], s.recent[max(0, len(s.recent)-len(formatName)):]...)
	}
	return n, s.err
}

// A cappedReader fails after maxFileSize bytes. It repeats its first error.
type cappedReader struct {
	r    io.Reader
	size int
	err  error
}

func (c *cappedReader) Read(p []byte) (n int, err error) {
	if c.err != nil {
		return 0, c.err
	}
	n, c.err = c.r.Read(p)
	c.size += n
	if c.size > maxFileSize {
		c.err = errFileSize
	}
	return n, c.err
}
