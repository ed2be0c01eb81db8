package store

import (
	"bytes"
	"io/fs"
	"os"
)

// A bookmark is how far a journal has been read, and how far it may be.
type bookmark struct {
	path   string
	length int64 // The journal's whole lines end here.
	last   line
	file   fs.FileInfo
}

// measure notes the length that a journal has now.
func (b *bookmark) measure(path string) (err error) {
	b.path = path
	b.length, err = lengthOfLines(path)
	return err
}

// each visits all the lines, and leaves the bookmark where it is.
func (b *bookmark) each(visit func(line) error) error { return eachLine(b.path, b.length, visit) }

// advance visits the lines past the bookmark, and moves it past each that is accepted.
func (b *bookmark) advance(step func() error, visit func(line) error) error {
	if b.last.text == nil {
		b.file = identify(b.path)
	}
	return eachLineAfter(b.path, b.last, b.length, func(l line) error {
		if err := visit(l); err != nil {
			return err
		}
		b.last = l
		return step()
	})
}

// identify returns nil for a file that is not there, of which no line is read. It opens
// the file because on Windows [os.Stat] leaves the identity to be looked up later, by name.
func identify(path string) fs.FileInfo {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, _ := file.Stat()
	return info
}

// holds reports whether a journal is the same file, with the last line read still in its
// place. Mending replaces the file, and recovering from a power cut shortens it.
func (b *bookmark) holds() bool {
	if b.last.text == nil {
		return true
	}
	file, err := os.Open(b.path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !os.SameFile(info, b.file) {
		return false
	}
	text := make([]byte, len(b.last.text))
	_, err = file.ReadAt(text, b.last.offset)
	return err == nil && bytes.Equal(text, b.last.text)
}
