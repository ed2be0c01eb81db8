package program

import (
	"errors"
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
		versions, _ := os.ReadDir(store) // There may be none yet.
		for _, version := range versions {
			dir := filepath.Join(store, version.Name())
			if r, err := readRecord(dir); err == nil && !yield(dir, r) {
				return
			}
		}
	}
}

// writeFiles puts the program's files in dir, which only its owner may read, and returns
// their record.
func (p *Program) writeFiles(dir string) (*record, error) {
	r := *p.record
	r.Root = p.rootInStore()
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Dir(dir), 0o777), os.Mkdir(dir, 0o700), os.MkdirAll(r.place(dir, "."), 0o777)); err != nil {
		return nil, err
	}
	for _, name := range r.Environments {
		link := r.place(dir, name)
		_ = errors.Join(os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(paths.Real(p.site.absolute(name)), link)) // Windows may make no links
	}
	twins := p.largeTwins(filepath.Dir(dir))
	for _, e := range r.Files {
		if err := keepFile(p.files.Files[p.site.absolute(e.Path)], r.place(dir, e.Path), twins[e.SHA256]); err != nil {
			return nil, err
		}
	}
	return &r, nil
}

// largeTwins returns where the store has large files, by hash, if the program has any.
func (p *Program) largeTwins(store string) map[string]string {
	if !slices.ContainsFunc(p.files.Sorted(), func(f snapshot.File) bool { return f.Size >= worthSharing }) {
		return nil
	}
	twins := map[string]string{}
	for _, version := range p.workspace.survey(store) {
		maps.Copy(twins, version.large)
	}
	return twins
}

// rootInStore keeps the names of as many folders above the root as the bot's files,
// its working folder or its build need. An import may need the root's own.
func (p *Program) rootInStore() string {
	r := p.record
	levels := max(1, p.build.depth, ups(r.Dir))
	for _, e := range r.Files {
		levels = max(levels, e.levels())
	}
	for _, folder := range slices.Concat(r.Folders, r.Environments) {
		levels = max(levels, ups(folder))
	}
	folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(r.Origin, filepath.VolumeName(r.Origin))), "/")
	return path.Join(append([]string{"."}, folders[max(0, len(folders)-levels):]...)...)
}

// levels returns how far above the root a file lies, or a link leads.
func (e entry) levels() int { return max(ups(e.Path), ups(path.Join(path.Dir(e.Path), e.Link))) }

// place returns where the version in dir keeps a file.
func (r *record) place(dir, name string) string { return filepath.Join(dir, filesDir, r.Root, name) }

// keepFile shares a large file with its twin in another version, where it can.
func keepFile(f snapshot.File, target, twin string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	if err := os.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if info, err := os.Stat(twin); err == nil && info.Mode().Perm() == f.Mode && snapshot.HashFile(twin) == f.Hash && os.Link(twin, target) == nil {
		return nil
	}
	return f.CopyTo(target)
}

// mendFiles replaces the kept files that have been lost or edited, where the program has them.
func (p *Program) mendFiles(dir string, r *record) error {
	for _, e := range r.Files {
		f := p.files.Files[p.site.absolute(e.Path)]
		if e.Link != "" || f.Hash != e.SHA256 || snapshot.HashFile(r.place(dir, e.Path)) == e.SHA256 {
			continue
		}
		if err := keepFile(f, r.place(dir, e.Path), ""); err != nil {
			return err
		}
	}
	return os.Chmod(dir, 0o700)
}
