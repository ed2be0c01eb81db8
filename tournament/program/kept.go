package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// IsKept reports whether dir was written by [Program.Keep].
func IsKept(dir string) bool {
	path := filepath.Join(dir, recordFile)
	return paths.IsFile(path) && bytes.Contains(snapshot.Head(path, 100), []byte(`"`+recordFormat+`"`))
}

// kept trusts the record no more than any bot: it can name only its own files.
func (f finder) kept(dir string, args []string) (*site, error) {
	r, err := readRecord(dir)
	if err != nil {
		return nil, err
	}
	files := filepath.Join(paths.Real(dir), filesDir)
	root := filepath.Join(files, r.Root)
	place := func(name string) string { return filepath.Join(root, name) }
	names := slices.Concat([]string{".", r.Dir, r.Main}, r.Folders, namedPaths(r.words()))
	for _, e := range r.Files {
		names = append(names, e.Path, filepath.Join(filepath.Dir(e.Path), e.Link))
	}
	for _, name := range names {
		if filepath.IsAbs(name) || !paths.Within(paths.Real(place(name)), files) {
			return nil, fmt.Errorf("%s is damaged: %q leads out of it", dir, name)
		}
	}
	if len(r.Command) == 0 && (r.Main == "" || r.Build != "") {
		return nil, fmt.Errorf("%s is damaged: it has nothing to run", dir)
	}
	l := launch{
		root: root, dir: place(r.Dir), main: r.Main, folder: r.Folder, script: r.Build, state: r.State, keepAlive: r.KeepAlive,
		command: append(mapPaths(r.Command, place), plainWords(args)...), variables: append(mapPaths(r.Env, place), plainWords(f.env)...),
	}
	return &site{launch: l, contents: r, selfMade: true, untrusted: r.Untrusted || r.Version == 1 && wasHandedIn(dir, r.Names)}, nil
}

// wasHandedIn reads from a run's manifest what a record of version 1 does not say: whether a
// version is an entrant's who has submitted, or is from a league that uses the sandbox.
func wasHandedIn(dir string, names []string) bool {
	m, _ := rundir.ReadManifest(filepath.Join(paths.Real(dir), "..", "..")) // A version may have been moved.
	return m.IsLeague() && m.League.Sandbox || slices.ContainsFunc(m.Bots, func(b rundir.Bot) bool {
		isTheirs := func(name string) bool {
			return name == b.Name || b.Entrant != "" && strings.HasPrefix(name, b.Entrant+"@")
		}
		return b.Submitted && slices.ContainsFunc(names, isTheirs)
	})
}

// keptNames returns the names under which a bot was kept, or nil if it was not.
func keptNames(o origin) []string {
	if s, isSite := o.(*site); isSite {
		if r, isKept := s.contents.(*record); isKept && len(r.Names) > 0 {
			return r.Names
		}
	}
	return nil
}

// FindKept returns the version that is kept in a folder, as other people's code, once under each
// of its names.
func FindKept(dir string) (named []*Source, err error) {
	s, err := Find(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range keptNames(s.origin) {
		named = append(named, s.AsUntrusted())
		named[len(named)-1].name = name
	}
	return named, nil
}

// take implements [contents] for a kept version, which must be as it was.
func (r *record) take(_ context.Context, s *site, store *snapshot.Store, rules snapshot.Rules) (*snapshot.Snapshot, error) {
	files := snapshot.New(store, rules)
	var errs []error
	for _, name := range r.Folders {
		files.AddFolder(s.absolute(name))
	}
	for _, name := range r.Environments {
		if filepath.IsLocal(filepath.Join(r.Root, name)) {
			files.Environments = append(files.Environments, s.absolute(name))
		}
	}
	for _, e := range r.Files {
		path := s.absolute(e.Path)
		f := snapshot.File{Path: path, Link: e.Link}
		if info, err := os.Stat(path); err == nil && e.Link == "" {
			f.Stamp, f.Mode = snapshot.StampOf(info), info.Mode().Perm()
		}
		if e.Executable { // A copy of the folder may have lost the bit.
			f.Mode |= 0o100
		}
		if e.Link != "" || paths.IsFile(path) {
			if err := files.AddFile(f, path); err != nil {
				return nil, err
			}
		}
		if files.Files[path].Identity() != e.identity() {
			errs = append(errs, fmt.Errorf("%s is not as it was when it played", path))
		}
		original := filepath.Join(r.Origin, e.Path)
		if r.UsesRoot && e.Link == "" && !slices.Contains(r.Written, e.Path) && snapshot.HashFile(original) != e.SHA256 {
			errs = append(errs, fmt.Errorf("it names its original folder, where %s is not as it was when it played", original))
		}
	}
	for path, digest := range r.Fixed {
		if digestElsewhere(path) != digest && snapshot.HashFile(path) != digest {
			errs = append(errs, fmt.Errorf("it needs %s as that was when it played, and has no copy", path))
		}
	}
	return files, errors.Join(errs...)
}
