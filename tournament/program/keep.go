package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Kept says where [Program.Keep] has put a bot.
type Kept struct {
	Store  string // a folder of versions
	Digest string
	Name   string
}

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
// only for bots that differ in files which the digest leaves out.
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

// Keep puts the program in a store under a name, so that [Find] can find it there,
// and returns the digest under which it is kept. The program goes on noting there
// what it reads and writes.
//
// If the store has earlier, [Program.Compare] must have found it to be the same. The
// program then takes its place, and is not kept twice, though it mends any damage to the copy.
func (p *Program) Keep(earlier Kept, name string) (digest string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.digest == "" {
		return "", errors.New("a program that plays from its own folder has no version to keep")
	}
	if p.closed {
		return "", fmt.Errorf("keeping a copy of %s: %w", name, errClosed)
	}
	r, err := p.file(earlier, name)
	if err != nil {
		return "", fmt.Errorf("keeping a copy of %s: %w", name, err)
	}
	for _, written := range r.Written {
		p.markWritten(p.absolute(written))
	}

	// What it came to use in an earlier run must not change in this one.
	var missing []string
	for _, e := range r.Files {
		if path := p.absolute(e.Path); !p.snapshot.Has(path) && !p.written[path] {
			missing = append(missing, path)
		}
	}
	if p.stage != nil {
		err = p.adopt(p.stage.LinksTo(missing), time.Now())
	}
	return p.kept.Digest, errors.Join(err, p.updateRecord())
}

// file finds or makes the program's folder in the store, and returns its record.
func (p *Program) file(earlier Kept, name string) (*record, error) {
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	p.kept = Kept{Store: earlier.Store, Digest: earlier.Digest, Name: name}
	dir, r, err := earlier.open()
	if r != nil {
		r.Names = slices.DeleteFunc(r.Names, func(other string) bool { return other == earlier.Name })
	} else if err == nil {
		p.kept.Digest = p.digest
		if err := p.workspace.releaseName(earlier.Store, name); err != nil {
			return nil, err
		}
		dir, r, err = p.kept.find(p.record().hasSameFiles)
	}
	switch {
	case err != nil:
		return nil, err
	case r == nil:
		return p.writeVersion(dir, nil)
	}
	p.keptIn = dir
	if err := p.mendFiles(r); err != nil {
		return nil, err
	}
	r.Names = slices.Sorted(slices.Values(append(r.Names, name)))
	return r, r.write(dir)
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

// updateRecord adds what the bot has since been seen to read and write.
func (p *Program) updateRecord() error {
	if p.keptIn == "" {
		return nil
	}
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	r, err := readRecord(p.keptIn)
	if err != nil {
		return err
	}
	now, recorded := p.record(), map[string]bool{}
	for _, e := range r.Files {
		recorded[e.Path] = true
	}
	late := slices.DeleteFunc(now.Files, func(e entry) bool { return recorded[e.Path] || !p.late[p.absolute(e.Path)] })
	if len(late) > 0 && len(r.Names) > 1 {
		return p.leaveTwins(r)
	}

	written := union(r.Written, now.Written)
	if len(late) == 0 && len(written) == len(r.Written) && (r.Origin == now.Origin || p.source.detached) {
		return nil
	}
	r.Written = written
	if !p.source.detached {
		r.Origin = now.Origin
	}
	for _, e := range late {
		r.Files = append(r.Files, e)
		if err := errors.Join(p.deepen(r, e.levels()), p.keepFile(r, e, "")); err != nil {
			return err
		}
	}
	return r.write(p.keptIn)
}

// leaveTwins gives the bot a folder of its own, as the others of its version may
// not have what it has come to read.
func (p *Program) leaveTwins(shared *record) error {
	sharedDir := p.keptIn
	dir, _, err := p.kept.find(func(*record) bool { return false })
	if err != nil {
		return err
	}
	if _, err := p.writeVersion(dir, shared.Written); err != nil {
		return err
	}
	shared.Names = slices.DeleteFunc(shared.Names, func(name string) bool { return name == p.kept.Name })
	return shared.write(sharedDir)
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
