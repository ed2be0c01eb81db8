package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/internal/trial"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A build is a snapshot that is ready to start, whether or not that took a compiler.
type build struct {
	*site
	files    *snapshot.Snapshot // They include the products.
	products []snapshot.File    // They are what was made among the sources.
	finder   tool.Finder

	run       []string                  // It is how a recipe starts it, with the placeholders of package language.
	args      []word                    // They follow run.
	out       string                    // It is the folder of what was made apart from the sources, or "".
	depth     int                       // It is as in [language.Plan].
	programs  []string                  // They are the installed ones that it starts.
	installed map[string]snapshot.Stamp // It has those of them that may be the bot itself.

	compiler, output, note string
}

// isScripted reports whether the bot's own Makefile or command was to build it.
func (b *build) isScripted() bool {
	return b.script != "" || b.note == makeFailedNote || strings.HasSuffix(b.compiler, "make")
}

// A builder makes builds of one bot.
type builder struct {
	*site
	path     string // It is the source's.
	scratch  *scratch
	compiler compiler
}

func (p *Program) newBuilder(c compiler) *builder {
	return &builder{site: p.site, path: p.source.path, scratch: p.scratch, compiler: c}
}

// asItLies returns the build of a bot that needs no compiler, without listing its files. It is
// nil for any other.
func (r *builder) asItLies(ctx context.Context) (*build, error) {
	if r.script != "" {
		return nil, nil
	}
	b := &build{site: r.site, finder: r.tools(), args: r.command}
	if r.main == "" {
		return b, b.findProgram(ctx)
	}
	names := sync.OnceValue(func() []string {
		names, _ := r.listRoot() // Any folder will do for a bot that is not copied.
		return names
	})
	plan, err := makePlan(ctx, &language.Project{Main: r.main, Folder: r.folder, Tools: b.finder, Files: names, Read: r.readOriginal})
	if err != nil || len(plan.Builds) > 0 {
		return nil, err
	}
	b.run = plan.Run
	return b, nil
}

// build runs the bot's own build command, and then the recipe for its main file.
func (r *builder) build(ctx context.Context, files *snapshot.Snapshot) (_ *build, err error) {
	b := &build{site: r.site, files: files, args: r.command}
	if b.finder, err = r.compiler.finder(r.site, files); err != nil {
		return nil, err
	}
	project := &language.Project{Main: r.main, Folder: r.folder, Tools: b.finder}
	if r.script != "" {
		shell, err := language.ShellBuild(ctx, b.finder, r.script)
		if err != nil {
			return nil, err
		}
		if err := r.follow(ctx, b, language.Plan{Builds: []language.Build{shell}}); err != nil {
			return nil, err
		}
		if first := filepath.Clean(texts(r.command)[0]); language.HasRecipe(first) && b.files.Has(r.absolute(first)) {
			project.Main, project.Folder, b.args = filepath.ToSlash(first), false, r.command[1:]
		}
	}
	if project.Main == "" {
		return b, b.findProgram(ctx)
	}
	sources := b.files
	project.Files = sync.OnceValue(func() []string { return r.names(sources.Sorted()) })
	project.Read = func(name string) []byte { return sources.Read(r.absolute(name), maxSource) }
	plan, err := makePlan(ctx, project)
	if err != nil {
		return nil, err
	}
	if err := r.follow(ctx, b, plan); err != nil {
		return nil, err
	}
	if filepath.IsAbs(b.run[0]) {
		b.programs = b.run[:1]
	}
	return b, nil
}

func makePlan(ctx context.Context, p *language.Project) (language.Plan, error) {
	plan, err := p.Plan(ctx)
	if missing, ok := errors.AsType[*tool.MissingError](err); ok {
		err = fmt.Errorf("%s: %w", p.Main, missing)
	}
	return plan, err
}

const makeFailedNote = ", as its Makefile does not build it here"

// follow carries out a plan, and adds what that makes to b.
func (r *builder) follow(ctx context.Context, b *build, plan language.Plan) error {
	b.run, b.depth = plan.Run, plan.Depth
	if len(plan.Builds) == 0 {
		return nil
	}
	made, err := r.cached(ctx, b.files, plan)
	if _, failed := errors.AsType[failure](err); failed && plan.Run != nil {
		b.note = makeFailedNote
		return nil
	} else if err != nil {
		return err
	}
	b.run, b.compiler, b.output = made.Run, made.Compiler, b.output+made.Output
	if made.Fallback {
		b.note = makeFailedNote
	}
	if made.InTree {
		b.addProducts(made.Products, made.products())
	} else {
		b.out = filepath.Join(made.products(), outDir)
	}
	return nil
}

// addProducts adds the files that lie in dir under their names in the root.
func (b *build) addProducts(products []snapshot.File, dir string) {
	b.files = b.files.Clone()
	for _, f := range products {
		f.Content, f.Path = filepath.Join(dir, f.Path), b.absolute(f.Path)
		b.files.Files[f.Path] = f
		b.products = append(b.products, f)
	}
}

// warmUp has a project's tool, such as cargo, do its building once and off the clock.
func (b *build) warmUp(ctx context.Context, scratch *scratch) error {
	b.files = b.files.Clone()
	b.files.Environments = nil // The tool might point them at the copy.
	stage, err := scratch.copy(b.files, b.root, b.dir)
	if err != nil {
		return err
	}
	rules := replay.Rules{Turns: 1, FirstTurnTime: buildTime}
	if _, err := trial.Standard(rules).Play(ctx, referee.Player{Command: b.commandAt(stage.Path)}); err != nil {
		return err
	}
	dir := filepath.Join(string(stage.Mirror), productsDir)
	if err := b.collect(stage, dir); err != nil {
		return err
	}
	products, err := snapshot.ListAll(ctx, dir)
	b.addProducts(slices.DeleteFunc(products, func(f snapshot.File) bool { return paths.Match(b.state, f.Path) }), dir)
	return err
}

// collect moves what has been made in a copy's root to dir.
func (l *launch) collect(stage *snapshot.Copy, dir string) error {
	for _, path := range stage.Changed() {
		if !paths.Within(path, l.root) || !paths.Exists(stage.Path(path)) {
			continue
		}
		target := filepath.Join(dir, l.relative(path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.Rename(stage.Path(path), target)); err != nil {
			return err
		}
	}
	return nil
}
