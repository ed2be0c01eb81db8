package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

func (p *Program) rules() snapshot.Rules {
	omit := slices.Clone(p.workspace.exclude)
	if c := p.source.checkout; c != nil {
		for _, path := range p.workspace.exclude {
			omit = append(omit, c.mirror.Path(path))
		}
	}
	return snapshot.Rules{Omit: omit, Confine: p.workspace.box != nil}
}

func (p *Program) startSnapshot() error {
	if err := p.openStorage(); err != nil {
		return err
	}
	p.snapshot = snapshot.New(p.contents, p.rules())
	return nil
}

// takeSnapshot copies the root, what the command names, and what a class adds.
func (p *Program) takeSnapshot(ctx context.Context) error {
	s := &p.source
	if err := p.startSnapshot(); err != nil {
		return err
	}
	if s.kept != nil {
		return p.restore()
	}
	if !s.rootless {
		if err := snapshot.CheckRoot(s.root); err != nil {
			return err
		}
		if err := p.snapshot.Add(ctx, s.root); err != nil {
			return err
		}
	}
	var withheld []string
	for _, path := range namedPaths(s.words()) {
		if p.snapshot.Has(path) {
			continue
		}
		if !p.mayTake(path) {
			withheld = append(withheld, path)
			continue
		}
		if err := p.snapshot.Add(ctx, path); err != nil {
			return err
		}
	}
	s.forget(withheld)
	if err := p.addShared(ctx); err != nil {
		return err
	}
	if s.main != "" && !p.snapshot.Has(p.absolute(s.main)) {
		return fmt.Errorf("%s cannot be read, or is a link that leads out of the bot's folder", s.main)
	}
	p.sortOutWritten()
	return nil
}

// forget makes mere text of the words that name these paths, as a kept version must not
// lead out of itself. The folder that holds the root is in every kept version.
func (s *Source) forget(withheld []string) {
	convert := func(path string) string {
		if slices.Contains(withheld, path) && path != filepath.Dir(s.root) {
			return ""
		}
		return path
	}
	s.command, s.variables = mapPaths(s.command, convert), mapPaths(s.variables, convert)
}

// mayTake is false for what a sandboxed bot has named for itself outside its root,
// in its settings or by a link.
func (p *Program) mayTake(path string) bool {
	s := &p.source
	if p.workspace.box == nil || paths.Within(path, s.root) {
		return true
	}
	viaLink := func(part piece) bool {
		return part.Path == path && s.folder && paths.Within(paths.Absolute(part.Text, s.dir), s.root)
	}
	return !s.foreign && !slices.ContainsFunc(slices.Concat(s.words()...), viaLink)
}

// addShared puts a class's files in the root and, for a script, beside its main
// file, where its imports look.
func (p *Program) addShared(ctx context.Context) error {
	s := &p.source
	folders := []string{s.root}
	if s.main != "" && language.IsScript(s.main) {
		folders = append(folders, filepath.Dir(p.absolute(s.main)))
	}
	for _, shared := range s.with {
		name := filepath.Base(shared)
		if slices.ContainsFunc(folders, func(folder string) bool { return p.snapshot.Has(filepath.Join(folder, name)) }) {
			continue
		}
		for _, folder := range folders {
			if err := p.snapshot.AddAs(ctx, shared, filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeSources is for building a bot that plays from its own folder. Of a single
// file's folder, or one that cannot be copied, it takes only the code; the rest is
// linked.
func (p *Program) takeSources(ctx context.Context) error {
	s := &p.source
	if s.folder && p.takeSnapshot(ctx) == nil {
		return nil
	}
	if err := p.startSnapshot(); err != nil {
		return err
	}
	for _, name := range p.recipe.Files() {
		if name != s.main && !language.Accompanies(name, s.main) {
			continue
		}
		if err := p.snapshot.Add(ctx, p.absolute(name)); err != nil {
			return err
		}
	}
	return nil
}

// listLive returns the names of the files in a root. Of a folder that cannot be a
// bot's own it returns only those at the top, and the reason.
func listLive(root string) (names []string, unfit error) {
	if unfit = snapshot.CheckRoot(root); unfit == nil {
		var listing snapshot.Listing
		if listing, unfit = snapshot.List(context.Background(), root, snapshot.Rules{AnySize: true}); unfit == nil {
			return relativeNames(listing.Files, root), nil
		}
	}
	entries, _ := os.ReadDir(root) // unfit says why it cannot be read
	for _, entry := range entries {
		if paths.IsFile(filepath.Join(root, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names, unfit
}

func relativeNames(files []snapshot.File, root string) (names []string) {
	for _, f := range files {
		if paths.Within(f.Path, root) {
			names = append(names, paths.Relative(f.Path, root))
		}
	}
	slices.Sort(names)
	return names
}
