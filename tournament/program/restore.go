package program

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// isKeptVersion reports whether dir was written by [Program.Keep].
func isKeptVersion(dir string) bool {
	path := filepath.Join(dir, recordFile)
	return paths.IsFile(path) && bytes.Contains(snapshot.Head(path, 100), []byte(`"`+recordFormat+`"`))
}

// findKept trusts the record no more than any bot: it can name only its own files.
func (s *Source) findKept(dir string, args []string) error {
	r, err := readRecord(dir)
	if err != nil {
		return err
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
			return fmt.Errorf("%s is damaged: %q leads out of it", dir, name)
		}
	}
	if len(r.Command) == 0 && (r.Main == "" || r.Build != "") {
		return fmt.Errorf("%s is damaged: it has nothing to run", dir)
	}

	if len(r.Names) > 0 {
		s.name = r.Names[0]
	}
	s.launch = launch{
		root: root, dir: place(r.Dir), detached: true, foreign: true,
		main: r.Main, folder: r.Folder, build: r.Build, command: append(mapPaths(r.Command, place), plainWords(args)...),
		variables: append(mapPaths(r.Env, place), plainWords(s.env)...),
	}
	s.kept, s.env = r, texts(s.variables)
	return nil
}

// keptSubmissions returns a bot for each name of each version.
func keptSubmissions(dirs []string) (class []Submission) {
	for _, dir := range dirs {
		s, err := Find(dir)
		if err != nil {
			class = append(class, Submission{Name: filepath.Base(dir), Err: err})
			continue
		}
		for _, name := range s.kept.Names {
			named := *s
			named.name = name
			class = append(class, Submission{Name: name, Source: &named, Kept: true})
		}
	}
	return class
}

// restore takes the snapshot of a kept version, which must be as it was.
func (p *Program) restore() error {
	r := p.source.kept
	var errs []error
	for _, name := range r.Folders {
		p.snapshot.AddFolder(p.absolute(name))
	}
	for _, e := range r.Files {
		path := p.absolute(e.Path)
		f := snapshot.File{Path: path, Link: e.Link, Executable: e.Executable}
		if info, err := os.Stat(path); err == nil && e.Link == "" {
			f.Stamp = snapshot.StampOf(info)
		}
		if e.Link != "" || paths.IsFile(path) {
			if err := p.snapshot.AddFile(f, path); err != nil {
				return err
			}
		}
		if p.snapshot.Files[path].Identity() != e.identity() {
			errs = append(errs, fmt.Errorf("%s is not as it was when it played", path))
		}
		if original := filepath.Join(r.Origin, e.Path); r.UsesRoot && e.Link == "" && !slices.Contains(r.Written, e.Path) {
			p.watched[original] = snapshot.StampAt(original)
			if snapshot.HashFile(original) != e.SHA256 {
				errs = append(errs, fmt.Errorf("it names its original folder, where %s is not as it was when it played", original))
			}
		}
		if e.Uncounted && slices.Contains(r.Written, e.Path) {
			p.written[path] = true
		} else if e.Uncounted {
			p.late[path] = true
		}
	}
	for path, digest := range r.Fixed {
		p.fixed[path] = digest
		p.watched[path] = snapshot.StampAt(path)
		if digestElsewhere(path) != digest && snapshot.HashFile(path) != digest {
			errs = append(errs, fmt.Errorf("it needs %s as that was when it played, and has no copy", path))
		}
	}
	return errors.Join(errs...)
}
