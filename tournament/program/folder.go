package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// inFolder finds a bot that runs in its own folder.
func (f finder) inFolder(dir string, args []string) (origin, error) {
	if f.class == nil && IsKept(dir) {
		return f.kept(dir, args)
	}
	levels := loneFolders(paths.Real(dir))
	if f.class != nil && len(f.class.run) > 0 {
		return f.byTemplate(levels)
	}
	root := levels[len(levels)-1]
	s, settings, err := f.declare(launch{root: root, dir: root, folder: true, command: parseWords(args, root, "")})
	if err != nil {
		return nil, err
	}
	s.keepAlive = settings.KeepAlive
	if settings.Run != "" {
		return f.place(s), f.bySettings(s, settings, args)
	}
	files, unfit := s.listRoot()
	switch err = s.chooseMain(files); {
	case err != nil && unfit != nil:
		return nil, unfit
	case !errors.Is(err, ErrNoBot):
		return f.place(s), err
	}

	// A student's folder may hold just the archive that they handed in.
	archives := slices.DeleteFunc(files, func(name string) bool { return !archive.Is(name) || snapshot.IsHidden(name) })
	switch {
	case len(archives) == 1 && !paths.Within(paths.Real(s.absolute(archives[0])), root):
		return nil, errLeadsOut(archives[0])
	case len(archives) == 1:
		return packed{f, s.absolute(archives[0]), args}, nil
	case snapshot.IsResults(root):
		return nil, fmt.Errorf("%w; it holds a tournament's results", err)
	}
	return nil, err
}

// place returns the origin of a bot that lies in a folder.
func (f finder) place(s *site) origin {
	if f.class != nil {
		return s
	}
	return local{s}
}

// loneFolders returns dir and the folders below it that are all that their parents
// hold, as archives leave them.
func loneFolders(dir string) []string {
	entries, _ := os.ReadDir(dir) // The walk reports a failure.
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return snapshot.IsHidden(e.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		return append([]string{dir}, loneFolders(filepath.Join(dir, entries[0].Name()))...)
	}
	return []string{dir}
}

// listRoot returns the names of the files in the root. Of a folder that cannot be a
// bot's own it returns only those at the top, and the reason.
func (s *site) listRoot() (names []string, unfit error) {
	if unfit = snapshot.CheckRoot(s.root); unfit == nil && !snapshot.IsResults(s.root) {
		var listing snapshot.Listing
		if listing, unfit = snapshot.List(context.Background(), s.root, snapshot.Rules{Exclude: s.excludes, AnySize: true}); unfit == nil {
			return s.names(listing.Files), nil
		}
	}
	entries, _ := os.ReadDir(s.root) // The error unfit says why it cannot be read.
	for _, entry := range entries {
		if paths.IsFile(s.absolute(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names, unfit
}

// names returns, in order, those of the files that lie in the root.
func (l *launch) names(files []snapshot.File) (names []string) {
	for _, f := range files {
		if paths.Within(f.Path, l.root) {
			names = append(names, l.relative(f.Path))
		}
	}
	slices.Sort(names)
	return names
}

// readOriginal returns the start of a file in the root.
func (l *launch) readOriginal(name string) []byte {
	if !paths.IsFile(l.absolute(name)) {
		return nil
	}
	return snapshot.Head(l.absolute(name), maxSource)
}

func (s *site) chooseMain(files []string) (err error) {
	p := &language.Project{Folder: true, Tools: s.tools(), Files: func() []string { return files }, Read: s.readOriginal}
	s.chosen, err = p.Choose(func(name string) bool { return p.Tools.Look(s.absolute(name)) != "" })
	s.main = p.Main
	return err
}

func (f finder) bySettings(s *site, settings language.Settings, args []string) error {
	run, err := Split(settings.Run)
	if err != nil {
		return fmt.Errorf("%s: run: %w", language.SettingsFile, err)
	}
	env, run := CutEnv(run)
	f.env = slices.Concat(env, f.env)
	words := slices.Concat(run, args)
	s.script, s.selfMade = settings.Build, true
	s.command, s.variables = parseWords(words, s.dir, ""), parseVariables(f.env, s.dir)
	switch first := filepath.Clean(run[0]); {
	case s.script != "": // The script may make the files that the command names.
		return nil
	case language.HasRecipe(first) && filepath.IsLocal(first):
		s.main, s.command = filepath.ToSlash(first), s.command[1:]
		return mustExist(first, s.root)
	}
	return f.checkCommand(words, s.dir)
}

// byTemplate takes for the root the outermost of the folders in which the class's
// command names something.
func (f finder) byTemplate(levels []string) (_ origin, firstErr error) {
	var template []string
	f.env, template = CutEnv(f.class.run)
	for i, level := range levels {
		command := parseWords(template, level, level)
		err := f.checkCommand(texts(command), level)
		if err == nil && (i == len(levels)-1 || namesSomethingIn(texts(command), level)) {
			s, _, err := f.declare(launch{root: level, dir: level, folder: true, command: command})
			return s, err
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return nil, firstErr
}
