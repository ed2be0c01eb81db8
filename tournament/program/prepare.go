package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// Prepare copies a bot, builds it if it needs that, and plays two turns with it to
// see which files it uses. A bot that then crashes is no error: its games show that.
func (w *Workspace) Prepare(ctx context.Context, s *Source) (*Program, error) {
	p := &Program{
		source: *s, workspace: w,
		fixed: map[string]string{}, written: map[string]bool{}, late: map[string]bool{}, watched: map[string]snapshot.Stamp{},
	}
	if err := p.prepare(ctx); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.programs = append(w.programs, p)
	return p, nil
}

func (p *Program) prepare(ctx context.Context) error {
	s, w := &p.source, p.workspace
	if s.packed {
		scratch, err := p.scratch("unpacked")
		if err != nil {
			return err
		}
		if err := s.unpack(ctx, scratch); err != nil {
			return err
		}
	}
	if s.kept == nil {
		s.variables = parseVariables(s.env, s.dir)
	}
	inPlace := w.live && w.box == nil && !s.detached && s.with == nil
	if !inPlace {
		if err := p.takeSnapshot(ctx); err != nil {
			return err
		}
	}
	if err := p.makePlan(ctx, !inPlace); err != nil {
		return err
	}
	if err := p.build(ctx); err != nil {
		return err
	}
	if inPlace && (p.built == nil || !p.built.InTree) {
		p.snapshot = nil
		return p.setCommand(ctx, unmoved)
	}
	if p.snapshot == nil {
		if err := p.takeSources(ctx); err != nil {
			return err
		}
	}
	if !w.live {
		if err := p.rehearse(ctx); err != nil {
			return err
		}
		p.digest = p.record().digest()
	}
	return p.setStage(ctx)
}

// scratch returns a new folder that lasts as long as the workspace.
func (p *Program) scratch(purpose string) (string, error) {
	if err := p.openStorage(); err != nil {
		return "", err
	}
	return p.storage.Scratch(purpose)
}

func (p *Program) openStorage() (err error) {
	p.storage, err = p.workspace.storage()
	return err
}

func (p *Program) rules() snapshot.Rules {
	return snapshot.Rules{Omit: p.workspace.exclude, Confine: p.workspace.box != nil}
}

func (p *Program) startSnapshot() error {
	if err := p.openStorage(); err != nil {
		return err
	}
	p.snapshot = snapshot.New(p.storage.contents, p.rules())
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
	for _, path := range namedPaths(s.words()) {
		if p.snapshot.Has(path) || !p.mayTake(path) {
			continue
		}
		if err := p.snapshot.Add(ctx, path); err != nil {
			return err
		}
	}
	if err := p.addShared(ctx); err != nil {
		return err
	}
	if s.main != "" && !p.snapshot.Has(p.absolute(s.main)) {
		return fmt.Errorf("%s cannot be read, or is a link that leads out of the bot's folder", s.main)
	}
	p.sortOutWritten()
	return nil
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
		for _, folder := range folders {
			at := filepath.Join(folder, filepath.Base(shared))
			if p.snapshot.Has(at) {
				continue
			}
			if err := p.snapshot.AddAs(ctx, shared, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// sortOutWritten marks the files that are as some bot left them, and those that
// take this process's own output.
func (p *Program) sortOutWritten() {
	var streams []os.FileInfo
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() {
			streams = append(streams, info)
		}
	}
	for path, f := range p.snapshot.Files {
		if note := p.storage.Written(path); note != "" && (note == f.Hash || note == anyContent) {
			p.markWritten(path)
		}
		for _, stream := range streams {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, stream) {
				p.markWritten(path)
			}
		}
	}
}

// markWritten reports whether the mark is new. The main file always counts, or an
// edit to a bot that rewrites itself would go unseen.
func (p *Program) markWritten(path string) bool {
	if p.written[path] || p.source.main != "" && path == p.absolute(p.source.main) || path == paths.Real(p.source.path) {
		return false
	}
	p.written[path] = true
	return true
}

// takeSources is for building a bot that plays from its own folder. The folder of
// a single file may be a home, so only the code is copied; the rest is linked.
func (p *Program) takeSources(ctx context.Context) error {
	if p.source.folder {
		return p.takeSnapshot(ctx)
	}
	if err := p.startSnapshot(); err != nil {
		return err
	}
	for _, name := range p.liveFiles() {
		if name == p.source.main || language.IsCode(name) {
			if err := p.snapshot.Add(ctx, p.absolute(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// listLive returns the names of the files in a root.
func listLive(root string) ([]string, error) {
	listing, err := snapshot.List(context.Background(), root, snapshot.Rules{})
	return relativeNames(listing.Files, root), err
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

// liveFiles is like listLive, but of a folder that is no bot's own it returns only
// the files at the top.
func (p *Program) liveFiles() (names []string) {
	root := p.source.root
	if snapshot.CheckRoot(root) == nil {
		if names, err := listLive(root); err == nil {
			return names
		}
	}
	entries, _ := os.ReadDir(root) // the build reports a failure
	for _, entry := range entries {
		if paths.IsFile(filepath.Join(root, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// project returns the bot as the recipes see it.
func (p *Program) project(exactTools bool) *language.Project {
	s := &p.source
	project := &language.Project{
		Main: s.main, Folder: s.folder, Tools: tool.Finder{Dir: s.dir, Env: s.env, Exact: exactTools},
		Files: sync.OnceValue(p.liveFiles), Read: s.readLive,
	}
	if taken := p.snapshot; taken != nil {
		project.Files = sync.OnceValue(func() []string { return relativeNames(taken.Sorted(), s.root) })
		project.Read = func(name string) []byte { return taken.Read(p.absolute(name), maxSource) }
	}
	return project
}

func (p *Program) makePlan(ctx context.Context, copied bool) (err error) {
	s := &p.source
	// A build always runs in a copy, and is keyed on the compiler itself.
	p.recipe = p.project(copied || s.build != "" || s.main != "" && !language.IsScript(s.main))
	switch {
	case s.build != "":
		build, err := language.ShellBuild(ctx, p.recipe.Tools, s.build)
		p.plan.Builds = []language.Build{build}
		return err
	case s.main != "":
		p.plan, err = p.recipe.Plan(ctx)
	}
	if missing, ok := errors.AsType[*tool.MissingError](err); ok {
		err = fmt.Errorf("%s: %w", s.main, missing)
	}
	return err
}
