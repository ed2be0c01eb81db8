package program

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

// A Listing is the files of a kept version.
type Listing struct {
	Source *Source
	Paths  []string // They are absolute, and those of regular files.

	// Fingerprint is like the version's digest, but does not depend on the files' names.
	Fingerprint string
}

// List returns what the store has of the version, without building or running it.
func (k Kept) List() (l Listing, err error) {
	source, err := k.Find() // It refuses a record that names a file outside the store.
	if err != nil {
		return l, err
	}
	r, err := readRecord(source.path)
	if err != nil {
		return l, err
	}
	l.Source = source
	id := r.identity(entry.isSettings)
	contents := slices.Sorted(maps.Values(id.files))
	id.start[0] = id.files[r.Main] // The main file is known by what it holds.
	l.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q%q", id.start, contents)))
	for _, e := range r.Files {
		if e.Link == "" {
			l.Paths = append(l.Paths, r.place(source.path, e.Path))
		}
	}
	return l, nil
}
