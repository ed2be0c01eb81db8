package program

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A declaration says what a bot is: its folder, what its arguments name and what it includes,
// less what it excludes.
type declaration struct {
	folder  string // It is "" for a command that names no code.
	include []string
	exclude []string
	with    []string // Its class adds these, by absolute path.
	near    []string // They are the folders in which its class may have left that.
}

// maxSource is how much of a file is searched for a main function and the like.
const maxSource = 16 << 20

// declare returns the site of a bot that is its root, and the settings that lie there.
func (f finder) declare(l launch) (_ *site, settings language.Settings, err error) {
	if path := filepath.Join(l.root, language.SettingsFile); paths.IsFile(path) {
		if f.class != nil && !paths.Within(paths.Real(path), l.root) { // An error would quote the file.
			return nil, settings, errLeadsOut(language.SettingsFile)
		}
		if settings, err = language.ParseSettings(snapshot.Head(path, maxSource)); err != nil {
			return nil, settings, err
		}
	}
	d := &declaration{folder: l.root, include: settings.Include, exclude: settings.Exclude}
	if f.class != nil {
		d.with, d.near = f.class.with, f.class.near
	}
	l.variables, l.state = parseVariables(f.env, l.dir), settings.State
	return &site{launch: l, contents: d, untrusted: f.class != nil}, settings, nil
}

func errLeadsOut(name string) error {
	return fmt.Errorf("%s is a link that leads out of the bot's folder", name)
}

// excludes reports whether the bot leaves out what is at a path.
func (s *site) excludes(path string) bool {
	d, isDeclared := s.contents.(*declaration)
	return isDeclared && len(d.exclude) > 0 && paths.Match(d.exclude, s.relative(path))
}

func (d *declaration) take(ctx context.Context, s *site, store *snapshot.Store, rules snapshot.Rules) (*snapshot.Snapshot, error) {
	rules.Exclude = s.excludes
	files := snapshot.New(store, rules)
	if d.folder != "" {
		if err := snapshot.CheckRoot(d.folder); err != nil {
			return nil, err
		}
		if err := files.Add(ctx, d.folder); err != nil {
			return nil, err
		}
	}
	for _, name := range d.include {
		if err := d.addIncluded(ctx, s, files, name); err != nil {
			return nil, fmt.Errorf("%s: include: %w", language.SettingsFile, err)
		}
	}
	if err := addNamed(ctx, s, files, rules); err != nil {
		return nil, err
	}
	if err := d.addShared(ctx, s, files); err != nil {
		return nil, err
	}
	if dropped := files.DropLeavingLinks(); dropped != nil {
		s.notes = append(s.notes, "has no "+s.list(dropped)+", as the sandbox follows no link out of a bot's files")
	}
	if s.main != "" && !files.Has(s.absolute(s.main)) {
		return nil, fmt.Errorf("%s cannot be read, is excluded, or is a link that leads out of the bot's folder", s.main)
	}
	return files, nil
}

// addIncluded lets a bot that was handed in, or packed, reach out only for what its class adds.
func (d *declaration) addIncluded(ctx context.Context, s *site, files *snapshot.Snapshot, name string) error {
	path := s.absolute(name)
	if s.home == nil && !paths.Within(paths.Real(path), s.root) {
		i := slices.IndexFunc(d.with, func(shared string) bool { return filepath.Base(shared) == filepath.Base(path) })
		if i < 0 || paths.Within(path, s.root) || paths.Within(s.root, path) {
			return fmt.Errorf("%s is outside what was handed in: put it in the bot's folder, or have the class add it with --with", name)
		}
		return files.AddAs(ctx, d.with[i], path)
	}
	if !paths.Exists(path) {
		return missingFile{name}
	}
	if err := snapshot.CheckRoot(paths.Real(path)); err != nil {
		return err
	}
	if snapshot.IsEnvironment(path) {
		files.Environments = append(files.Environments, path)
		return nil
	}
	if files.Has(filepath.Dir(path)) { // So it has any link that is in the way.
		path = paths.Real(path)
	}
	return files.Add(ctx, path)
}

// addNamed adds what the bot's words name. A confined bot gets nothing that it has named for
// itself, in its settings or by a link, and those words become mere text.
func addNamed(ctx context.Context, s *site, files *snapshot.Snapshot, rules snapshot.Rules) error {
	var withheld []string
	for _, part := range slices.Concat(s.words()...) {
		viaLink := s.folder && paths.Within(paths.Absolute(part.Text, s.dir), s.root)
		switch {
		case part.Path == "" || files.Has(part.Path):
		case s.excludes(part.Path), rules.Confine && !paths.Within(part.Path, s.root) && (s.selfMade || viaLink):
			withheld = append(withheld, part.Path)
		default:
			if err := files.Add(ctx, part.Path); err != nil {
				return err
			}
		}
	}
	forget := func(path string) string {
		if slices.Contains(withheld, path) && path != filepath.Dir(s.root) { // That is in every kept version.
			return ""
		}
		return path
	}
	s.command, s.variables = mapPaths(s.command, forget), mapPaths(s.variables, forget)
	return nil
}

// addShared puts a class's files in the root and, for a script, beside its main
// file, where its imports look.
func (d *declaration) addShared(ctx context.Context, s *site, files *snapshot.Snapshot) error {
	folders := []string{s.root}
	if language.IsScript(s.main) {
		folders = append(folders, filepath.Dir(s.absolute(s.main)))
	}
	for _, shared := range d.with {
		name := filepath.Base(shared)
		if slices.ContainsFunc(folders, func(folder string) bool { return files.Has(filepath.Join(folder, name)) }) {
			continue
		}
		for _, folder := range folders {
			if err := files.AddAs(ctx, shared, filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// list names a few of the paths, as seen from the root.
func (l *launch) list(all []string) string {
	const mostListed = 3
	names := make([]string, len(all))
	for i, path := range all {
		names[i] = l.relative(path)
	}
	return paths.List(names, mostListed)
}
