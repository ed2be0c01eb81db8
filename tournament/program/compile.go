package program

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// The limits of a build. Those on memory and output hold in the sandbox.
const (
	buildTime   = 5 * time.Minute
	buildMemory = 2 << 30
	buildOutput = 512 << 20
)

var errBuildOutput = fmt.Errorf("more than the limit of %d MiB", buildOutput>>20)

// A failure is the bot's or its compiler's, and not the machine's.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// A refusal is a compiler's.
type refusal struct {
	compiler string
	cause    error
	message  string
}

func (r *refusal) Error() string { return fmt.Sprintf("%s: %v", r.compiler, r.cause) }

// compile tries the plan's builds in order. It reports the first one's failure, or
// that of a later one which was meant to mend it.
func (r *builder) compile(ctx context.Context, files *snapshot.Snapshot, plan language.Plan) (*compilation, error) {
	limited, cancel := process.WithBilledTimeout(ctx, buildTime)
	defer cancel()
	var first, last *refusal
	for i, build := range plan.Builds {
		if last != nil && build.After != nil && !build.After(last.message) {
			continue
		}
		for _, command := range inEachDialect(build) {
			build.Command = command
			b, err := r.attempt(limited, files, build)
			refused, isRefusal := errors.AsType[*refusal](err)
			switch {
			case err == nil:
				b.Fallback = i > 0 && plan.Builds[0].InTree
				return b, nil
			case limited.Err() != nil:
				return nil, fmt.Errorf("it does not build within %v", buildTime)
			case !isRefusal:
				return nil, err
			case language.UnknownDialect(refused.message):
				continue
			}
			last = refused
			if first == nil || build.After != nil {
				first = refused
			}
			if _, exited := errors.AsType[*process.ExitError](refused.cause); !exited || !language.OtherDialectMayHelp(refused.message) {
				break
			}
		}
	}
	return nil, failure{r.explain(first, plan.Advice)}
}

func inEachDialect(b language.Build) [][]string {
	if len(b.Dialects) == 0 {
		return [][]string{b.Command}
	}
	var commands [][]string
	for _, dialect := range b.Dialects {
		commands = append(commands, append(slices.Clip(b.Command), dialect))
	}
	return commands
}

func (r *builder) explain(refused *refusal, advice string) error {
	if refused == nil {
		return errors.New("it does not build: the compiler knows no standard of its language")
	}
	subject := r.main
	if r.script != "" {
		subject = language.SettingsFile
	}
	summary := fmt.Sprintf("it does not build (%s, with %v)", subject, refused)
	if message := strings.TrimSpace(refused.message); message != "" {
		summary += ":\n  " + strings.ReplaceAll(message, "\n", "\n  ")
	}
	return errors.New(strings.TrimSpace(summary + "\n" + advice))
}

// attempt makes one compilation, in a scratch folder.
func (r *builder) attempt(ctx context.Context, files *snapshot.Snapshot, build language.Build) (_ *compilation, err error) {
	c := &compilation{Compiler: filepath.Base(build.Command[0]), Run: build.Run, InTree: build.InTree}
	if c.dir, err = r.scratch.folder("build"); err != nil {
		return nil, err
	}
	store, err := r.scratch.store()
	if err != nil {
		return nil, err
	}
	sources := files.Clone()
	for name, content := range build.Files {
		if err := sources.Replace(r.absolute(name), content, store); err != nil {
			return nil, err
		}
	}
	if err := r.compiler.run(ctx, r, sources, build, c); err != nil {
		return nil, err
	}
	for name := range c.Inputs {
		c.Inputs[name] = files.Files[r.absolute(name)].Identity()
	}
	return c, c.takeStock(ctx)
}

// judge turns the end of a compiler into a [refusal], or nil.
func judge(ctx context.Context, build language.Build, err error, message string) error {
	_, exited := errors.AsType[*process.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil, exited && build.Tolerates != nil && build.Tolerates(message):
		return nil
	case archive.IsMachineFault(err), errors.Is(err, syscall.EAGAIN), errors.Is(err, syscall.ENOMEM): // It could not be started.
		return err
	case errors.Is(err, process.ErrTooLarge):
		err = fmt.Errorf("it used more than the limit of %d GiB of memory", buildMemory>>30)
	}
	return failure{&refusal{compiler: filepath.Base(build.Command[0]), cause: err, message: message}}
}

// takeStock lists the products, and finds the executable if the recipe names none.
func (c *compilation) takeStock(ctx context.Context) error {
	products, err := snapshot.ListAll(ctx, c.products())
	if err != nil {
		return err
	}
	var executables []string
	for _, f := range products {
		if f.Executable() || strings.HasSuffix(f.Path, ".exe") && filepath.Separator == '\\' {
			executables = append(executables, f.Path)
		}
	}
	if c.InTree {
		c.Products = products
	}
	if c.Run != nil {
		return nil
	}
	name, err := language.ChooseProduct(executables)
	if err != nil {
		return failure{&refusal{compiler: c.Compiler, cause: err}}
	}
	c.Run = []string{language.Root + "/" + name}
	if inOut, found := strings.CutPrefix(name, outDir); found {
		c.Run = []string{language.Out + inOut}
	}
	return nil
}
