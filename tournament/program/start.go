package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// commandAt returns the command that starts the bot with its files where place says. Its first
// variable is PWD.
func (b *build) commandAt(place func(path string) string) process.Command {
	c := process.Command{Args: expand(b.run, place(b.root), b.out, ""), Dir: place(b.dir), Env: []string{"PWD=" + place(b.dir)}}
	for _, w := range b.args {
		c.Args = append(c.Args, w.render(place))
	}
	for _, variable := range b.variables {
		c.Env = append(c.Env, variable.render(place))
	}
	return c
}

// expand fills in the folders of a recipe's command.
func expand(command []string, root, out, scratch string) []string {
	replacer := strings.NewReplacer(language.Root, root, language.Out, out, language.Scratch, scratch)
	args := make([]string, len(command))
	for i, arg := range command {
		args[i] = replacer.Replace(arg)
	}
	return args
}

// findProgram settles the first word of a command line: an installed program, or a file of
// the bot's, after its interpreter if it is a script.
func (b *build) findProgram(ctx context.Context) (err error) {
	first := texts(b.command)[0]
	path := paths.Absolute(first, b.dir)
	if filepath.Base(first) != first {
		first = path
	}
	if named := b.command[0]; len(named) == 1 && named[0].Path != "" {
		path = named[0].Path
	}
	start, isOwn := b.readOwn(path)
	if filepath.Base(first) == first && b.finder.Look(first) != "" || !isOwn {
		program, err := b.finder.Find(ctx, first)
		if err != nil {
			return err
		}
		b.run, b.args = []string{program}, b.command[1:]
	} else {
		b.args = slices.Concat([]word{{{Text: path, Path: path, Direct: true}}}, b.command[1:])
		line, isScript := language.ReadShebang(start)
		if !isScript {
			return nil
		}
		if b.run, err = line.Command(ctx, b.finder, filepath.Base(path)); err != nil {
			return err
		}
	}
	b.findInstalled(ctx)
	return nil
}

// readOwn returns the start of a file, if it is the bot's and not the machine's.
func (b *build) readOwn(path string) (start []byte, isOwn bool) {
	const enough = 1 << 10
	if b.files != nil {
		return b.files.Read(path, enough), b.files.Has(path)
	}
	if !paths.IsFile(path) || isInstalled(path) {
		return nil, false
	}
	return snapshot.Head(path, enough), true
}

// wrappers are programs that start another, which an argument names.
var wrappers = []string{"sh", "bash", "dash", "zsh", "env", "nice", "timeout", "stdbuf", "taskset", "time", "setsid", "valgrind", "strace"}

func isWrapper(program string) bool { return slices.Contains(wrappers, filepath.Base(program)) }

// findInstalled notes the programs that a command line starts. One that runs the bot's code
// counts only by name, so that a bot is the same on machines with different builds of Python.
func (b *build) findInstalled(ctx context.Context) {
	b.programs, b.installed = []string{b.run[0]}, map[string]snapshot.Stamp{}
	for _, part := range slices.Concat(b.args...) {
		if !isWrapper(b.run[0]) || part.Path != "" || strings.ContainsAny(part.Text, separators) {
			continue
		}
		if program, err := b.finder.Find(ctx, part.Text); err == nil && (tool.IsRuntime(program) || !paths.IsSystem(paths.Real(program))) {
			b.programs = append(b.programs, program)
		}
	}
	for _, program := range b.programs {
		runsCode := tool.IsRuntime(program) || isWrapper(program) || paths.IsSystem(program) && b.files != nil && b.files.Has(b.root)
		isHidden := b.untrusted && b.isOffLimits(program) // It must be hidden from a kept version too.
		if !runsCode && !isHidden {
			b.installed[program] = snapshot.StampAt(program)
		}
	}
}
