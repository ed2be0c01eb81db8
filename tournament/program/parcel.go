package program

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// A Parcel is a kept version as a stream, for [Workspace.Receive] on another machine.
// It can be read until its program is closed, and is safe for concurrent use.
type Parcel struct {
	edition string

	// The stream is a label in JSON, and then the content of each of its files.
	label    []byte
	contents []string // They are the files' paths.
	ends     []int64  // Each file ends at this offset.
}

type label struct {
	Record json.RawMessage `json:"record"`
	Stamps []stamp         `json:"stamps"` // There is one for each of the record's files.
}

// A stamp has the time as well as the size, since make goes by it.
type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"` // It is in Unix nanoseconds.
}

// Parcel returns the version as it was prepared, or nil if that was not from a kept one.
func (p *Program) Parcel() *Parcel { return p.parcel() }

func (p *Program) pack() *Parcel {
	kept, isKept := p.site.contents.(*record)
	if !isKept {
		return nil
	}
	r := *p.record
	r.Root, r.UsesRoot, r.Origin = kept.Root, kept.UsesRoot, ""

	parcel := new(Parcel)
	var l label
	for _, e := range r.Files {
		f := p.files.Files[p.site.absolute(e.Path)]
		l.Stamps = append(l.Stamps, stamp(f.Stamp))
		parcel.contents = append(parcel.contents, f.Content)
	}
	l.Record, _ = json.Marshal(r.escaped()) // It holds only strings and numbers.
	parcel.label, _ = json.Marshal(l)       // So does this.
	parcel.edition = fmt.Sprintf("%x", sha256.Sum256(parcel.label))
	end := int64(len(parcel.label))
	for _, s := range l.Stamps {
		end += s.Size
		parcel.ends = append(parcel.ends, end)
	}
	return parcel
}

// Edition is the same only for parcels with the same bytes. Two with one digest
// may differ in the times of their files.
func (p *Parcel) Edition() string { return p.edition }

// ReadAt implements [io.ReaderAt].
func (p *Parcel) ReadAt(buffer []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, errors.New("the offset is negative")
	}
	for n < len(buffer) && err == nil {
		var read int
		read, err = p.readPart(buffer[n:], offset+int64(n))
		n += read
	}
	return n, err
}

// readPart reads from just the label, or the one file, that lies at an offset.
func (p *Parcel) readPart(buffer []byte, offset int64) (int, error) {
	start := int64(len(p.label))
	if offset < start {
		return copy(buffer, p.label[offset:]), nil
	}
	if len(p.ends) == 0 || offset >= p.ends[len(p.ends)-1] {
		return 0, io.EOF
	}
	i, _ := slices.BinarySearch(p.ends, offset+1)
	if i > 0 {
		start = p.ends[i-1]
	}
	file, err := os.Open(p.contents[i])
	if err != nil {
		return 0, err
	}
	defer file.Close()
	n, err := file.ReadAt(buffer[:min(int64(len(buffer)), p.ends[i]-offset)], offset-start)
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s has been cut short", file.Name())
	}
	return n, err
}
