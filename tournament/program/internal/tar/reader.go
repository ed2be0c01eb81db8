package tar

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strconv"
	"strings"
	"time"
)

var (
	errHeader = errors.New("invalid tar header")
	errSparse = errors.New("it has a sparse file: pack it without --sparse, or as a zip")
)

// A Reader reads an archive in the ustar, pax or GNU format, which may be hostile.
type Reader struct {
	content io.LimitedReader
	padding int64
}

// NewReader returns a reader that is before the archive's first entry.
func NewReader(r io.Reader) *Reader { return &Reader{content: io.LimitedReader{R: r}} }

// Read reads the content of the present entry.
func (r *Reader) Read(p []byte) (int, error) {
	n, err := r.content.Read(p)
	if errors.Is(err, io.EOF) && r.content.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// Next moves to the next entry. After the last, the error is [io.EOF].
func (r *Reader) Next() (Header, error) {
	const mostExtensions, longestExtension = 8, 1 << 20
	extended := map[string]string{} // Its keys are those of pax.
	for range mostExtensions {
		b, size, err := r.nextBlock()
		if err != nil {
			return Header{}, err
		}
		kind := *b.kind()
		if kind != longName && kind != longLink && kind != pax && kind != globalPax {
			return r.begin(b, size, extended)
		}
		if size > longestExtension {
			return Header{}, errHeader
		}
		r.content.N, r.padding = size, padding(size)
		data, err := io.ReadAll(r)
		switch {
		case err != nil:
		case kind == longName:
			extended["path"] = text(data)
		case kind == longLink:
			extended["linkpath"] = text(data)
		case kind == pax:
			err = parsePax(string(data), extended)
		}
		if err != nil {
			return Header{}, err
		}
	}
	return Header{}, errHeader
}

// nextBlock passes over what is left of an entry, and reads a header and the size that it gives.
func (r *Reader) nextBlock() (b *block, size int64, err error) {
	if _, err := io.Copy(io.Discard, r); err != nil {
		return nil, 0, err
	}
	b = new(block)
	if _, err := io.ReadFull(r.content.R, b[:r.padding]); err != nil {
		return nil, 0, io.ErrUnexpectedEOF
	}
	r.padding = 0
	if _, err := io.ReadFull(r.content.R, b[:]); err != nil {
		return nil, 0, err
	}
	if *b == (block{}) { // Two of these end the archive, and one within it is damage.
		if _, err := io.ReadFull(r.content.R, b[:]); err != nil || *b == (block{}) {
			return nil, 0, cmp.Or(err, io.EOF)
		}
		return nil, 0, errHeader
	}
	if size = number(b.size()); size < 0 || number(b.checksum()) != b.sum() {
		return nil, 0, errHeader
	}
	return b, size, nil
}

// begin returns the header of an entry, and readies its content.
func (r *Reader) begin(b *block, size int64, extended map[string]string) (h Header, err error) {
	h = Header{Name: text(b.name()), Link: text(b.link()), Size: size, Mode: fs.FileMode(number(b.mode())).Perm()}
	if prefix := text(b.prefix()); prefix != "" && string(b.magic()[:6]) == "ustar\x00" {
		h.Name = prefix + "/" + h.Name
	}
	h.Name, h.Link = cmp.Or(extended["path"], h.Name), cmp.Or(extended["linkpath"], h.Link)
	seconds := number(b.modified())
	if whole, _, _ := strings.Cut(extended["mtime"], "."); whole != "" {
		seconds, err = strconv.ParseInt(whole, 10, 64)
	}
	if extended["size"] != "" && err == nil {
		h.Size, err = strconv.ParseInt(extended["size"], 10, 64)
	}
	if h.Modified = time.Unix(seconds, 0); err != nil || h.Size < 0 {
		return Header{}, errHeader
	}
	switch kind := *b.kind(); {
	case kind == sparse:
		return Header{}, fmt.Errorf("%q: %w", h.Name, errSparse)
	case kind == folder, kind == 0 && strings.HasSuffix(h.Name, "/"):
		h.Mode, h.Size = h.Mode|fs.ModeDir, 0
	case kind == symlink:
		h.Mode, h.Size = h.Mode|fs.ModeSymlink, 0
	case kind == hardLink:
		h.Size = 0
	case kind == charDevice, kind == diskDevice, kind == pipe:
		h.Mode, h.Size = h.Mode|fs.ModeIrregular, 0
	}
	r.content.N, r.padding = h.Size, padding(h.Size)
	return h, nil
}

// parsePax adds records of the form "LENGTH KEY=VALUE\n" to a map.
func parsePax(records string, into map[string]string) error {
	for records != "" {
		digits, _, _ := strings.Cut(records, " ")
		length, err := strconv.Atoi(digits)
		if err != nil || length < len(digits)+2 || length > len(records) || records[length-1] != '\n' {
			return errHeader
		}
		key, value, _ := strings.Cut(records[len(digits)+1:length-1], "=")
		if strings.HasPrefix(key, "GNU.sparse.") {
			return errSparse
		}
		into[key], records = value, records[length:]
	}
	return nil
}

// text returns a field as far as its first NUL.
func text(field []byte) string {
	before, _, _ := bytes.Cut(field, []byte{0})
	return string(before)
}

// number reads a field in octal or, if its top bit is set, in base 256. It is -1 for one that is
// negative or no number.
func number(field []byte) (n int64) {
	if field[0]&0x80 == 0 {
		n, err := strconv.ParseUint(cmp.Or(strings.Trim(string(field), " \x00"), "0"), 8, 63)
		if err != nil {
			return -1
		}
		return int64(n)
	}
	for _, c := range field[1:] {
		if field[0] != 0x80 || n > math.MaxInt64>>8 {
			return -1
		}
		n = n<<8 | int64(c)
	}
	return n
}
