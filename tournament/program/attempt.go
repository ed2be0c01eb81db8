package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// attempt makes one build, in a scratch folder.
func (p *Program) attempt(ctx context.Context, build language.Build) (*built, error) {
	b := &built{Compiler: filepath.Base(build.Command[0]), Run: build.Run, InTree: build.InTree, Inputs: map[string]string{}}
	var err error
	if b.dir, err = p.scratch("build"); err != nil {
		return nil, err
	}
	if p.workspace.box != nil {
		err = p.attemptConfined(ctx, build, b)
	} else {
		err = p.attemptFreely(ctx, build, b)
	}
	if err == nil {
		err = b.takeStock(ctx)
	}
	if err != nil {
		_ = cache.RemoveAll(b.dir) // or else it goes with the workspace
		return nil, err
	}
	return b, nil
}

// buildFiles returns the snapshot as the compiler is to see it.
func (p *Program) buildFiles(build language.Build) (*snapshot.Snapshot, error) {
	files := p.snapshot.Clone()
	for name, content := range build.Files {
		if err := files.Replace(p.absolute(name), content); err != nil {
			return nil, err
		}
	}
	return files, files.Replace(p.absolute(outDir+"/.keep"), "")
}

func (p *Program) attemptFreely(ctx context.Context, build language.Build, b *built) error {
	layout := p.layout()
	layout.NoCaches = true
	added, err := p.explore(ctx, experiment{
		files:  func() (*snapshot.Snapshot, error) { return p.buildFiles(build) },
		layout: layout,
		run:    func(stage *snapshot.Stage) error { return p.compileIn(ctx, stage, build, b) },
	})
	p.reached = append(p.reached, added...)
	// A new file in a folder that was reached may be read next time.
	for _, path := range p.reached {
		b.Inputs[p.relative(path)] = p.snapshot.Digest(path)
	}
	return err
}

// compileIn runs a build in a stage, and notes what it read and made.
func (p *Program) compileIn(ctx context.Context, stage *snapshot.Stage, build language.Build, b *built) error {
	scratch, err := p.scratch("compiler")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	root := stage.Path(p.source.root)
	command := process.Command{Args: expand(build.Command, root, filepath.Join(root, outDir), scratch), Dir: root, Env: append(headerVariables(scratch), p.buildVariables(build)...)}
	var message transcript
	err = process.Run(ctx, command, 0, &message, &message)
	b.Output = strings.ReplaceAll(message.String(), stage.Top(), "")
	if err := judge(ctx, build, err, b.Output); err != nil {
		return err
	}

	clear(b.Inputs)
	b.Absent = p.absentInputs(p.source.root, []byte(p.source.build))
	for path, f := range p.snapshot.Files {
		named := slices.Contains(build.Command, "./"+p.relative(path))
		if !p.storage.observes || f.Link != "" || named || stage.WasRead(path) {
			b.Inputs[p.relative(path)] = f.Identity()
			b.Absent = append(b.Absent, p.absentInputs(filepath.Dir(path), p.snapshot.Read(path, 1<<20))...)
		}
	}
	b.Elsewhere = map[string]string{}
	for _, path := range reportedInputs(ctx, build, command, scratch) {
		if filepath.IsAbs(path) && !paths.WithinAny(path, []string{stage.Top(), scratch}) && paths.Exists(path) {
			b.Elsewhere[filepath.Clean(path)] = digestElsewhere(path)
		}
	}
	return p.collect(stage, b)
}

// collect moves what a build made in the root to the build's folder.
func (p *Program) collect(stage *snapshot.Stage, b *built) error {
	made, err := stage.Touched()
	if err := errors.Join(err, cache.RemoveAll(b.products())); err != nil {
		return err
	}
	for _, f := range made {
		if !paths.Within(f.Path, p.source.root) {
			continue
		}
		target := filepath.Join(b.products(), p.relative(f.Path))
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.Rename(f.Content, target)); err != nil {
			return err
		}
	}
	return nil
}

// judge turns the end of a compiler into a [refusal], or nil.
func judge(ctx context.Context, build language.Build, err error, message string) error {
	_, exited := errors.AsType[*process.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil, exited && build.Tolerates != nil && build.Tolerates(message):
		return nil
	case archive.IsMachineFault(err), errors.Is(err, syscall.EAGAIN), errors.Is(err, syscall.ENOMEM): // it could not be started
		return err
	case errors.Is(err, process.ErrTooLarge):
		err = fmt.Errorf("it used more than the limit of %d GiB of memory", buildMemory>>30)
	}
	return failure{&refusal{compiler: filepath.Base(build.Command[0]), cause: err, message: message}}
}

// takeStock lists the products, and finds the executable if the recipe names none.
func (b *built) takeStock(ctx context.Context) error {
	products, err := snapshot.ListAll(ctx, b.products())
	if err != nil {
		return err
	}
	var executables []string
	for _, f := range products {
		if f.Executable || strings.HasSuffix(f.Path, ".exe") && filepath.Separator == '\\' {
			executables = append(executables, f.Path)
		}
	}
	if b.InTree {
		b.Products = products
	}
	if b.Run != nil {
		return nil
	}
	name, err := language.ChooseProduct(executables)
	if err != nil {
		return failure{&refusal{compiler: b.Compiler, cause: err}}
	}
	b.Run = []string{language.Root + "/" + name}
	if inOut, found := strings.CutPrefix(name, outDir); found {
		b.Run = []string{language.Out + inOut}
	}
	return nil
}
