package program

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// worthSharing is the size from which versions share a file on disk.
const worthSharing = 1 << 20

// records yields the folder and record of each version in a store that can be read.
func records(store string) iter.Seq2[string, *record] {
	return func(yield func(string, *record) bool) {
		versions, _ := os.ReadDir(store) // there may be none yet
		for _, version := range versions {
			dir := filepath.Join(store, version.Name())
			if r, err := readRecord(dir); err == nil && !yield(dir, r) {
				return
			}
		}
	}
}

// writeVersion keeps the program in dir. The record comes last, so that it vouches
// for the files.
func (p *Program) writeVersion(dir string, written []string) (*record, error) {
	p.keptIn = dir
	r := p.record()
	r.Digest, r.Names, r.Written = p.kept.Digest, []string{p.kept.Name}, union(r.Written, written)
	r.Root = p.rootInStore(r)
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(r.place(dir, "."), 0o777)); err != nil {
		return nil, err
	}
	twins := p.largeTwins()
	for _, e := range r.Files {
		if err := p.keepFile(r, e, twins[e.content()]); err != nil {
			return nil, err
		}
	}
	return r, r.write(dir)
}

// largeTwins returns where the store has large files, by content, if the program has any.
func (p *Program) largeTwins() map[string]string {
	if !slices.ContainsFunc(p.snapshot.Sorted(), func(f snapshot.File) bool { return f.Size >= worthSharing }) {
		return nil
	}
	twins := map[string]string{}
	for _, version := range p.workspace.survey(p.kept.Store) {
		maps.Copy(twins, version.large)
	}
	return twins
}

// rootInStore keeps the names of as many folders above the root as the bot's files,
// its working folder or its build need. An import may need the root's own.
func (p *Program) rootInStore(r *record) string {
	levels := max(1, p.plan.Depth, ups(r.Dir))
	for _, e := range r.Files {
		levels = max(levels, e.levels())
	}
	for _, folder := range r.Folders {
		levels = max(levels, ups(folder))
	}
	folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(r.Origin, filepath.VolumeName(r.Origin))), "/")
	return path.Join(append([]string{"."}, folders[max(0, len(folders)-levels):]...)...)
}

// levels returns how far above the root a file lies, or a link leads.
func (e entry) levels() int { return max(ups(e.Path), ups(path.Join(path.Dir(e.Path), e.Link))) }

// content is the same for entries that can be one file on disk.
func (e entry) content() string { return fmt.Sprint(e.SHA256, e.Executable) }

// place returns where the version in dir keeps a file.
func (r *record) place(dir, name string) string { return filepath.Join(dir, filesDir, r.Root, name) }

// keepFile shares a large file with its twin in another version, where it can.
func (p *Program) keepFile(r *record, e entry, twin string) error {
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

// mendFiles replaces the kept files that have been lost or edited, where the program has them.
func (p *Program) mendFiles(r *record) error {
	for _, e := range r.Files {
		if e.Link != "" || p.snapshot.Files[p.absolute(e.Path)].Hash != e.SHA256 || snapshot.HashFile(r.place(p.keptIn, e.Path)) == e.SHA256 {
			continue
		}
		if err := p.keepFile(r, e, ""); err != nil {
			return err
		}
	}
	return nil
}

// deepen moves a kept version's files down until there are so many folders above
// its root, making room for a file that lies further out.
func (p *Program) deepen(r *record, levels int) error {
	above := paths.Ancestors(p.source.root)
	for have := strings.Count(r.Root, "/") + 1; have < min(levels, len(above)); have++ {
		name := filepath.Base(above[have-1])
		files, moved := filepath.Join(p.keptIn, filesDir), filepath.Join(p.keptIn, "moving")
		if err := errors.Join(os.Rename(files, moved), os.Mkdir(files, 0o777), os.Rename(moved, filepath.Join(files, name))); err != nil {
			return err
		}
		r.Root = name + "/" + r.Root
	}
	return nil
}
