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
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// Prepare copies a bot, builds it if it needs that, and plays two turns with it to
// see which files it uses. A bot that then crashes is no error: its games show that.
func (w *Workspace) Prepare(ctx context.Context, s *Source) (*Program, error) {
	p := w.newProgram()
	p.source = *s
	if s.checkout != nil {
		return p.ready(ctx, p.prepareRevision)
	}
	return p.ready(ctx, p.prepare)
}

func (w *Workspace) newProgram() *Program {
	return &Program{
		workspace: w,
		fixed:     map[string]string{}, written: map[string]bool{}, late: map[string]bool{}, read: map[string]bool{},
		watched: map[string]snapshot.Stamp{}, shared: map[string]snapshot.Stamp{},
	}
}

// ready adds the program to its workspace if prepare succeeds, and otherwise leaves
// nothing of it.
func (p *Program) ready(ctx context.Context, prepare func(context.Context) error) (*Program, error) {
	w := p.workspace
	if err := prepare(ctx); err != nil {
		p.release()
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
	live := w.live && s.checkout == nil // only a rehearsal shows whether a revision keeps to itself
	inPlace := live && w.box == nil && !s.detached && s.with == nil
	switch {
	case s.kept != nil: // its record has them
	case inPlace:
		s.variables = parseVariables(s.env, s.dir)
	default:
		s.variables = parseVariables(slices.Concat(s.env, s.searchVariables()), s.dir)
	}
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
	switch {
	case inPlace && (p.built == nil || !p.built.InTree):
		p.snapshot = nil
		return p.setCommand(ctx, unmoved)
	case live:
		return p.prepareLiveCopy(ctx)
	}
	return p.prepareVersion(ctx)
}

func (p *Program) prepareRevision(ctx context.Context) error {
	scratch, err := p.scratch("revision")
	if err != nil {
		return err
	}
	path := p.source.path
	if err := p.source.checkOut(ctx, scratch); err != nil {
		return err
	}
	err = p.source.checkout.reword(p.prepare(ctx))
	p.source.path = path
	if cause := p.checkRevision(); cause != nil { // which explains any failure
		return cause
	}
	if lacks := p.describeLacking(); err != nil && lacks != "" {
		return fmt.Errorf("%w\nIt %s", err, lacks)
	}
	return err
}

// prepareLiveCopy is for a bot that cannot play in place: it is confined, or packed,
// or its build's products belong among its sources.
func (p *Program) prepareLiveCopy(ctx context.Context) error {
	if p.snapshot == nil {
		if err := p.takeSources(ctx); err != nil {
			return err
		}
	}
	return p.setStage(ctx)
}

// prepareVersion settles what the version holds, and readies it for many games.
func (p *Program) prepareVersion(ctx context.Context) error {
	// The sandbox has a copy for each game, so its rehearsal needs no stage of its own.
	confined := p.workspace.box != nil
	if confined {
		if err := p.setStage(ctx); err != nil {
			return err
		}
	}
	if err := p.rehearse(ctx); err != nil {
		return err
	}
	p.start = p.record()
	p.digest = p.start.digest()
	switch {
	case confined:
		return nil
	case p.staysPut():
		return p.setCommand(ctx, unmoved)
	}
	return p.setStage(ctx)
}

// scratch returns a new folder that lasts as long as the program.
func (p *Program) scratch(purpose string) (string, error) {
	if err := p.openStorage(); err != nil {
		return "", err
	}
	dir, err := p.storage.Scratch(purpose)
	if err != nil {
		return "", err
	}
	p.scratches = append(p.scratches, dir)
	return dir, nil
}

func (p *Program) openStorage() error {
	if p.closed {
		return errClosed
	}
	if p.storage != nil {
		return nil
	}
	opened, err := p.workspace.storage()
	if err != nil {
		return err
	}
	p.storage = opened
	p.contents = opened.contents.NewStore()
	return nil
}

// project returns the bot as the recipes see it.
func (p *Program) project(exactTools bool) *language.Project {
	s := &p.source
	project := &language.Project{
		Main: s.main, Folder: s.folder, Tools: tool.Finder{Dir: s.dir, Env: s.env, Exact: exactTools},
		Read: s.readLive,
		Files: sync.OnceValue(func() []string {
			names, _ := listLive(s.root) // any folder will do for a bot that is not copied
			return names
		}),
	}
	if taken := p.snapshot; taken != nil {
		project.Files = sync.OnceValue(func() []string { return relativeNames(taken.Sorted(), s.root) })
		project.Read = func(name string) []byte { return taken.Read(p.absolute(name), maxSource) }
	}
	return project
}

// shieldVersionManagers keeps those, which run outside the sandbox, out of the folder of a
// bot that is not trusted. They read settings there, and some run what the settings say.
func (p *Program) shieldVersionManagers() error {
	s := &p.source
	if p.workspace.box == nil || !s.detached {
		return nil
	}
	read := func(name string) []byte { return p.snapshot.Read(filepath.Join(s.dir, name), maxSource) }
	choices := tool.VersionChoices(read)
	if len(choices) == 0 && s.kept != nil { // the choice is that of the folders around the store
		p.recipe.Tools.AskIn = filepath.Dir(s.path)
		return nil
	}
	dir, err := p.scratch("versions")
	if err != nil {
		return err
	}
	for name, content := range choices {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return err
		}
	}
	p.recipe.Tools.AskIn = dir
	return nil
}

func (p *Program) makePlan(ctx context.Context, copied bool) (err error) {
	s := &p.source
	// A build always runs in a copy, and is keyed on the compiler itself.
	p.recipe = p.project(copied || s.build != "" || s.main != "" && !language.IsScript(s.main))
	if err := p.shieldVersionManagers(); err != nil {
		return err
	}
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
