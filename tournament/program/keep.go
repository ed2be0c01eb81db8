package program

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// versionDir returns the folder in store that is for the version with a digest,
// or "" if that is not a program's digest.
func versionDir(store, digest string) string {
	const length = 16
	hash, found := strings.CutPrefix(digest, digestPrefix)
	if !found || len(hash) < length || strings.Trim(hash, "0123456789abcdef") != "" {
		return ""
	}
	return filepath.Join(store, hash[:length])
}

// Keep puts the program in store, a folder of versions, under the given names, so
// that [Find] can find it there. The program goes on noting there what it writes.
//
// If earlier is the digest of a version in store that [Program.Compare] has found
// to be the same, the program takes its place and is not kept twice. Keep returns
// the digest under which the program is kept.
func (p *Program) Keep(store, earlier string, names ...string) (digest string, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.digest == "" {
		return "", errors.New("a program that plays from its own folder has no version to keep")
	}
	digest = earlier
	if dir := versionDir(store, earlier); dir == "" || !isKeptVersion(dir) {
		digest = p.digest
	}
	p.keptIn = versionDir(store, digest)
	if !isKeptVersion(p.keptIn) {
		if err := p.writeVersion(store); err != nil {
			return "", fmt.Errorf("keeping a copy of %s: %w", p.source.name, err)
		}
	}

	var missing []string
	err = p.amendRecord(func(r *record) error {
		r.Names = names
		for _, name := range r.Written {
			p.markWritten(p.absolute(name))
		}
		for _, e := range r.Files {
			if path := p.absolute(e.Path); !p.snapshot.Has(path) && !p.written[path] {
				missing = append(missing, path)
			}
		}
		return nil
	})
	if err == nil && p.stage != nil {
		// What it came to use in an earlier run must not change in this one.
		err = p.adopt(p.stage.LinksTo(missing), time.Now())
	}
	return digest, errors.Join(err, p.updateRecord())
}

// writeVersion writes the record last, so that it vouches for the files.
func (p *Program) writeVersion(store string) error {
	if err := os.RemoveAll(p.keptIn); err != nil {
		return err
	}
	r := p.record()
	r.Root = p.rootInStore(r)
	if err := os.MkdirAll(filepath.Join(p.keptIn, filesDir, r.Root), 0o777); err != nil {
		return err
	}
	twins := keptFiles(store)
	for _, e := range r.Files {
		if err := p.keepFile(r, e, twins[e.content()]); err != nil {
			return err
		}
	}
	return r.write(p.keptIn)
}

// rootInStore keeps the names of as many folders above the root as its files, its
// working folder or its build need. An import may need the root's own.
func (p *Program) rootInStore(r *record) string {
	levels := max(1, p.plan.Depth, ups(r.Dir))
	for _, e := range r.Files {
		levels = max(levels, ups(e.Path))
	}
	folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(r.Origin, filepath.VolumeName(r.Origin))), "/")
	return path.Join(append([]string{"."}, folders[max(0, len(folders)-levels):]...)...)
}

// content is the same for entries that can be one file on disk.
func (e entry) content() string { return fmt.Sprint(e.SHA256, e.Executable) }

// keptFiles returns, by content, the files that store already holds.
func keptFiles(store string) map[string]string {
	files := map[string]string{}
	versions, _ := os.ReadDir(store) // there may be none yet
	for _, version := range versions {
		dir := filepath.Join(store, version.Name())
		r, err := readRecord(dir)
		if err != nil {
			continue
		}
		for _, e := range r.Files {
			if e.Link == "" {
				files[e.content()] = r.place(dir, e.Path)
			}
		}
	}
	return files
}

// place returns where the version in dir keeps a file.
func (r *record) place(dir, name string) string { return filepath.Join(dir, filesDir, r.Root, name) }

// keepFile shares a large file with its twin in another version, where it can.
func (p *Program) keepFile(r *record, e entry, twin string) error {
	const worthSharing = 1 << 20
	f, target := p.snapshot.Files[p.absolute(e.Path)], r.place(p.keptIn, e.Path)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	if err := os.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if twin != "" && f.Size >= worthSharing && snapshot.HashFile(twin) == f.Hash && os.Link(twin, target) == nil {
		return nil
	}
	return f.CopyTo(target)
}

// amendRecord changes the record of the kept version, which identical bots share.
func (p *Program) amendRecord(amend func(*record) error) error {
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	r, err := readRecord(p.keptIn)
	if err != nil {
		return err
	}
	before := fmt.Sprint(*r)
	if err := amend(r); err != nil || fmt.Sprint(*r) == before {
		return err
	}
	return r.write(p.keptIn)
}

// updateRecord adds what the bot has since been seen to read and write.
func (p *Program) updateRecord() error {
	if p.keptIn == "" {
		return nil
	}
	now := p.record()
	return p.amendRecord(func(r *record) error {
		if !p.source.detached {
			r.Origin = now.Origin
		}
		r.Written = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Written, now.Written))))
		known := map[string]bool{}
		for _, e := range r.Files {
			known[e.Path] = true
		}
		for _, e := range now.Files {
			if known[e.Path] || !p.late[p.absolute(e.Path)] {
				continue
			}
			if err := p.deepen(r, ups(e.Path)); err != nil {
				return err
			}
			r.Files = append(r.Files, e)
			if err := p.keepFile(r, e, ""); err != nil {
				return err
			}
		}
		return nil
	})
}

// deepen moves a kept version's files down until there are so many folders above
// its root, making room for a file that lies further out.
func (p *Program) deepen(r *record, levels int) error {
	for have := strings.Count(r.Root, "/") + 1; have < levels; have++ {
		above := paths.Ancestors(p.source.root)
		name := filepath.Base(above[min(have, len(above))-1])
		files, moved := filepath.Join(p.keptIn, filesDir), filepath.Join(p.keptIn, "moving")
		if err := errors.Join(os.Rename(files, moved), os.Mkdir(files, 0o777), os.Rename(moved, filepath.Join(files, name))); err != nil {
			return err
		}
		r.Root = name + "/" + r.Root
	}
	return nil
}
