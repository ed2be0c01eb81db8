package tar

import (
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// Write adds a file of under 8 GiB, a folder or a symbolic link to an archive, in the GNU
// format. It takes h.Size bytes from content.
func Write(w io.Writer, h Header, content io.Reader) error {
	kind := byte(regular)
	switch {
	case h.Mode.IsDir():
		kind = folder
	case h.Mode&fs.ModeSymlink != 0:
		kind = symlink
	}
	for _, long := range []struct {
		kind byte
		text string
	}{{longName, h.Name}, {longLink, h.Link}} {
		if len(long.text) <= len(new(block).name()) {
			continue
		}
		extension := Header{Name: "././@LongLink", Size: int64(len(long.text)) + 1}
		if err := write(w, long.kind, extension, strings.NewReader(long.text+"\x00")); err != nil {
			return err
		}
	}
	return write(w, kind, h, content)
}

func write(w io.Writer, kind byte, h Header, content io.Reader) error {
	const latest = 1<<33 - 1
	octal := func(field []byte, n int64) { copy(field, fmt.Sprintf("%0*o", len(field)-1, n)) }
	b := new(block)
	*b.kind() = kind
	copy(b.name(), h.Name)
	copy(b.link(), h.Link)
	copy(b.magic(), "ustar  \x00")
	octal(b.mode(), int64(h.Mode.Perm()))
	octal(b.size(), h.Size)
	octal(b.modified(), min(max(h.Modified.Unix(), 0), latest))
	octal(b.checksum(), b.sum())
	if _, err := w.Write(b[:]); err != nil || h.Size == 0 {
		return err
	}
	if _, err := io.CopyN(w, content, h.Size); err != nil {
		return err
	}
	_, err := w.Write(make([]byte, padding(h.Size)))
	return err
}

// WriteEnd ends an archive.
func WriteEnd(w io.Writer) error {
	_, err := w.Write(make([]byte, 2*blockSize))
	return err
}
