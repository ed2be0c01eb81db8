package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Kept says where [Program.Keep] has put a bot.
type Kept struct {
	Store  string // It is a folder of versions.
	Digest string
	Name   string
}

// KeptIn returns where a run's folder keeps the files of one of its bots, if that has any.
func KeptIn(dir string, b rundir.Bot) Kept {
	return Kept{Store: rundir.BotsDir.In(dir), Digest: b.Digest, Name: b.Name}
}

// IsDigest reports whether a digest is of the kind that a [Program] has.
func IsDigest(digest string) bool { return strings.HasPrefix(digest, digestPrefix) }

// id returns what the folders for k's digest start with, or "" if that is not a
// program's digest.
func (k Kept) id() string {
	const length = 16
	hash, found := strings.CutPrefix(k.Digest, digestPrefix)
	if !found || len(hash) < length || strings.Trim(hash, "0123456789abcdef") != "" {
		return ""
	}
	return hash[:length]
}

// folder returns the nth of the folders for k's digest, from 1. There are several
// only for bots that differ in files which a digest of version 1 left out.
func (k Kept) folder(n int) string {
	if n == 1 {
		return filepath.Join(k.Store, k.id())
	}
	return filepath.Join(k.Store, k.id()+"-"+strconv.Itoa(n))
}

// find returns the first folder for k's digest whose record matches. If there is
// none, it returns the next that is free, and a nil record.
func (k Kept) find(matches func(*record) bool) (string, *record, error) {
	for n := 1; ; n++ {
		dir := k.folder(n)
		if _, err := os.Stat(filepath.Join(dir, recordFile)); err != nil {
			return dir, nil, nil
		}
		if r, err := readRecord(dir); err != nil || matches(r) {
			return dir, r, err
		}
	}
}

// open returns k's folder and record, or a nil record if the store lacks it.
func (k Kept) open() (string, *record, error) {
	if k.id() == "" {
		return "", nil, nil
	}
	return k.find(func(r *record) bool { return slices.Contains(r.Names, k.Name) })
}

// Find returns the version that is kept under k's digest and name.
func (k Kept) Find() (*Source, error) {
	dir, r, err := k.open()
	if err != nil {
		return nil, err
	}
	if r == nil {
		return nil, fmt.Errorf("the kept copy of %s (%s) is gone from %s", k.Name, k.Digest, k.Store)
	}
	s, err := Find(dir)
	if err != nil {
		return nil, err
	}
	s.name = k.Name
	return s, nil
}

// CopyTo puts the version in another store, which may have it already.
func (k Kept) CopyTo(store string) error {
	source, err := k.Find()
	if err != nil {
		return err
	}
	k.Store = store
	dir, r, err := k.open()
	if r != nil || err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(store, 0o777), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	return os.CopyFS(dir, os.DirFS(source.Path()))
}

// Rename has the store know the version by another name too, and returns a function that takes
// its old one away. It does nothing if the store lacks the version.
func (k Kept) Rename(name string) (finish func() error, err error) {
	dir, r, err := k.open()
	if r == nil || err != nil {
		return func() error { return nil }, err
	}
	r.Names = slices.Compact(slices.Sorted(slices.Values(append(r.Names, name))))
	return func() error {
		r, err := readRecord(dir)
		if err != nil {
			return err
		}
		r.Names = slices.DeleteFunc(r.Names, func(other string) bool { return other == k.Name })
		return r.write(dir)
	}, r.write(dir)
}

// Keep puts the program in a store under a name, so that [Find] can find it there,
// and returns the digest under which it is kept.
//
// If the store has earlier, [Program.Compare] must have found it to be the same. The
// program then takes its place, and is not kept twice, though it mends any damage to the copy.
func (p *Program) Keep(earlier Kept, name string) (digest string, err error) {
	if p.record == nil {
		return "", errNoVersion
	}
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	if err = p.scratch.check(); err == nil {
		digest, err = p.keep(earlier, name)
	}
	if err != nil {
		return "", fmt.Errorf("keeping a copy of %s: %w", name, err)
	}
	return digest, nil
}

func (p *Program) keep(kept Kept, name string) (digest string, err error) {
	dir, r, err := kept.open()
	if r != nil {
		r.Names = slices.DeleteFunc(r.Names, func(other string) bool { return other == kept.Name })
	} else if err == nil {
		kept.Digest = p.Digest()
		if err := p.workspace.releaseName(kept.Store, name); err != nil {
			return "", err
		}
		dir, r, err = kept.find(func(r *record) bool { return r.digest() == kept.Digest })
	}
	if err != nil {
		return "", err
	}
	if r == nil {
		r, err = p.writeFiles(dir)
	} else {
		err = p.mendFiles(dir, r)
	}
	if err != nil {
		return "", err
	}
	r.Names = slices.Sorted(slices.Values(append(r.Names, name)))
	r.Untrusted, r.KeepAlive = r.Untrusted || p.record.Untrusted, p.record.KeepAlive
	return kept.Digest, r.write(dir) // The record comes last, so that it vouches for the files.
}

// releaseName takes a name from any version that has it, as one does that was
// replaced before it played. The workspace must be locked.
func (w *Workspace) releaseName(store, name string) error {
	for _, version := range w.survey(store) {
		if !slices.Contains(version.names, name) {
			continue
		}
		r, err := readRecord(version.dir)
		if err != nil {
			return err
		}
		r.Names = slices.DeleteFunc(r.Names, func(other string) bool { return other == name })
		return r.write(version.dir)
	}
	return nil
}
