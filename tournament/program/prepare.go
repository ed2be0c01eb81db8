package program

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/secret"
)

// Prepare takes a snapshot of a bot, and builds that if it needs it. The bot is not started.
func (w *Workspace) Prepare(ctx context.Context, s *Source) (*Program, error) {
	return w.newProgram(s).prepare(ctx, (*Program).readyCopies)
}

// PrepareInPlace is like [Workspace.Prepare], for a few games whose results are not kept. The
// user's own bot then plays where it lies, and has no version.
func (w *Workspace) PrepareInPlace(ctx context.Context, s *Source) (*Program, error) {
	return w.newProgram(s).prepare(ctx, (*Program).readyInPlace)
}

func (w *Workspace) newProgram(s *Source) *Program {
	p := &Program{source: s, workspace: w, scratch: &scratch{lazyStorage: &w.storage}}
	p.parcel = sync.OnceValue(p.pack)
	p.ownState = sync.OnceValues(func() (string, error) { return p.scratch.folder("state") })
	return p
}

// prepare readies a bot in the given way, unless it must be confined. If that fails it leaves
// nothing of the program.
func (p *Program) prepare(ctx context.Context, ready func(*Program, context.Context) error) (_ *Program, err error) {
	if p.site, err = p.source.origin.open(ctx, p.scratch); err == nil {
		o := p.workspace.options
		if p.source.untrusted {
			p.site.home = nil // It can then include nothing of the user's.
		}
		p.site.untrusted = p.site.untrusted || p.source.untrusted || o.Sandbox
		if p.site.untrusted && !o.NoSandbox {
			ready = (*Program).readyConfined
		}
		err = p.explain(ready(p, ctx))
	}
	if err != nil {
		p.scratch.release()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return p, nil
}

// explain has an error speak of the user's own paths, hold no secret, and say what to add if a file was missing.
func (p *Program) explain(err error) error {
	if _, failed := errors.AsType[failure](err); failed {
		if remedy := p.Remedy(err.Error()); remedy != "" {
			err = errors.New(err.Error() + "\n" + remedy)
		}
	}
	for pair := range slices.Chunk(slices.Concat(p.site.aliases, secret.Replacements(texts(p.site.words()))), 2) {
		err = archive.Reword(err, pair[0], pair[1])
	}
	return err
}

// buildVersion takes the snapshot, builds it, and settles what the version is.
func (p *Program) buildVersion(ctx context.Context, c compiler) error {
	store, err := p.scratch.store()
	if err != nil {
		return err
	}
	rules := snapshot.Rules{Omit: p.workspace.options.Exclude, Confine: p.site.untrusted}
	if p.files, err = p.site.contents.take(ctx, p.site, store, rules); err != nil {
		return err
	}
	if p.build, err = p.newBuilder(c).build(ctx, p.files); err != nil {
		return err
	}
	p.record = newRecord(p.site, p.files, p.build.installed)
	return nil
}

func (p *Program) readyCopies(ctx context.Context) error {
	if err := p.buildVersion(ctx, bareCompiler{}); err != nil {
		return err
	}
	if p.site.startedByTool() {
		if err := p.build.warmUp(ctx, p.scratch); err != nil {
			return err
		}
	}
	p.player = &copies{build: p.build, scratch: p.scratch}
	if p.site.keepAlive && !p.site.untrusted && !p.Learns() { // Other people's code may be graded.
		p.reuse = referee.CheckedReuse
	}
	return nil
}

func (p *Program) readyConfined(ctx context.Context) error {
	box, err := p.workspace.sandbox(ctx)
	if err != nil {
		return err
	}
	c := &confinement{box: box, site: p.site, own: cmp.Or(p.source.path, p.site.root), scratch: p.scratch, priming: &p.workspace.boxMu}
	if err := p.buildVersion(ctx, c); err != nil {
		return err
	}
	p.player, err = c.player(ctx, p.build)
	return err
}

// readyInPlace builds from the bot's own files if it can, since only that build can be cached.
func (p *Program) readyInPlace(ctx context.Context) (err error) {
	s := p.site
	if s.home == nil {
		return p.readyCopies(ctx)
	}
	builder := p.newBuilder(bareCompiler{})
	if p.build, err = builder.asItLies(ctx); p.build == nil && err == nil {
		files := s.listForBuild(ctx, snapshot.Rules{AnySize: true})
		p.build, err = builder.build(ctx, files)
		if _, failed := errors.AsType[failure](err); failed && isMissing(err.Error()) || err == nil && p.build.note != "" && p.build.compiler == "" {
			builder.compiler = linkedCompiler{bareCompiler{neighbours: s.home.top}}
			p.build, err = builder.build(ctx, files)
		}
	}
	if err == nil {
		p.player, err = p.build.inPlace(p.scratch)
	}
	return err
}

// listForBuild lists the bot's files, or just the code at the top of a folder that cannot be
// a bot's own.
func (s *site) listForBuild(ctx context.Context, rules snapshot.Rules) *snapshot.Snapshot {
	files, err := s.contents.take(ctx, s, nil, rules)
	if err == nil && files.Bytes() <= snapshot.MaxBytes {
		return files
	}
	files = snapshot.New(nil, rules)
	names, _ := s.listRoot()
	for _, name := range names {
		if name == s.main || language.ShapesBuild(name) {
			_ = files.Add(ctx, s.absolute(name)) // The compiler reports what it lacks.
		}
	}
	return files
}
