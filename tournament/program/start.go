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
)

// A placer says where a bot's file is when the bot runs.
type placer func(path string) string

func unmoved(path string) string { return path }

// setCommand sets the command that starts the bot with its files where place says,
// and the tools that it needs.
func (p *Program) setCommand(ctx context.Context, place placer) (err error) {
	p.command, err = p.commandAt(ctx, place)
	return err
}

func (p *Program) commandAt(ctx context.Context, place placer) (process.Command, error) {
	s := &p.source
	run, out := p.plan.Run, ""
	if p.built != nil {
		run, out = p.built.Run, p.built.out()
	}
	args := expand(run, place(s.root), out, "")
	for _, w := range s.command {
		args = append(args, w.render(p.safePlacer(w, place)))
	}
	p.tools = nil
	if len(run) == 0 {
		program, err := p.startOfCommand(ctx, place)
		if err != nil {
			return process.Command{}, err
		}
		args = append(program, args[1:]...)
	} else if filepath.IsAbs(run[0]) {
		p.tools = []string{run[0]}
	}
	command := process.Command{Args: args, Dir: place(s.dir)}
	here := paths.Real(s.here)
	isInCopy := here == s.dir || paths.Within(here, s.root) || paths.Within(s.root, here)
	if isInCopy && place(here) != here || s.checkout != nil {
		command.Env = []string{"PWD=" + place(here)}
	}
	for _, variable := range s.variables {
		command.Env = append(command.Env, variable.render(place))
	}
	return command, nil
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

// safePlacer leaves a path in a shell's script as it is if the copy's path would
// need quoting there. The originals are then watched.
func (p *Program) safePlacer(w word, place placer) placer {
	isScript := slices.ContainsFunc(w, func(part piece) bool { return part.Text == " " })
	prefix := strings.TrimSuffix(place(p.source.root), p.source.root)
	if isScript && strings.ContainsAny(prefix, separators+"$`*?\\") && slices.ContainsFunc(w, func(part piece) bool { return part.Direct }) {
		p.usesRoot = true
		return unmoved
	}
	return place
}

// startOfCommand returns what takes the place of a command line's first word: the
// program's path, after its interpreter's if it is the bot's own script.
func (p *Program) startOfCommand(ctx context.Context, place placer) ([]string, error) {
	s := &p.source
	first := texts(s.command)[0]
	finder := p.recipe.Tools
	path := paths.Absolute(first, s.dir)
	if named := s.command[0]; len(named) == 1 && named[0].Path != "" {
		path = named[0].Path
	}
	start, isOwn := p.readOwn(path)
	if filepath.Base(first) == first && finder.Look(first) != "" || !isOwn {
		if filepath.Base(first) != first {
			first = paths.Absolute(first, s.dir)
		}
		program, err := finder.Find(ctx, first)
		if err != nil {
			return nil, err
		}
		p.tools = []string{program}
		return []string{program}, nil
	}
	line, isScript := language.ReadShebang(start)
	if !isScript {
		return []string{place(path)}, nil
	}
	interpreter, err := line.Command(ctx, finder, filepath.Base(path))
	if err != nil {
		return nil, err
	}
	p.tools = []string{interpreter[0]}
	return append(interpreter, place(path)), nil
}

// readOwn returns the start of a file, if it is the bot's and not the machine's.
func (p *Program) readOwn(path string) (start []byte, isOwn bool) {
	const enough = 1 << 10
	if p.built != nil && p.built.InTree {
		if product := filepath.Join(p.built.products(), p.relative(path)); paths.Within(path, p.source.root) && paths.IsFile(product) {
			return snapshot.Head(product, enough), true
		}
	}
	if p.snapshot != nil {
		return p.snapshot.Read(path, enough), p.snapshot.Has(path)
	}
	if !paths.IsFile(path) || isInstalled(path) {
		return nil, false
	}
	return snapshot.Head(path, enough), true
}
