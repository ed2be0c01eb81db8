package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// findInFolder finds a bot that runs in its own folder.
func (s *Source) findInFolder(dir string, args []string) error {
	if !s.submitted && isKeptVersion(dir) {
		return s.findKept(dir, args)
	}
	levels := loneFolders(paths.Real(dir))
	s.folder = true
	if s.template != nil {
		return s.findByTemplate(levels)
	}
	s.root = levels[len(levels)-1]
	s.dir = s.root
	if settings := filepath.Join(s.root, language.SettingsFile); paths.IsFile(settings) {
		return s.findBySettings(settings, args)
	}
	s.command = parseWords(args, s.dir, "")
	return s.chooseMain()
}

// loneFolders returns dir and the folders below it that are all that their parents
// hold, as archives leave them.
func loneFolders(dir string) []string {
	entries, _ := os.ReadDir(dir) // the walk reports a failure
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return isHidden(e.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		return append([]string{dir}, loneFolders(filepath.Join(dir, entries[0].Name()))...)
	}
	return []string{dir}
}

func isHidden(name string) bool { return name[0] == '.' || snapshot.IsLitter(name) }

func (s *Source) chooseMain() error {
	files, unfit := listLive(s.root)
	if snapshot.IsResults(s.root) {
		files = slices.DeleteFunc(files, func(name string) bool { return strings.Contains(name, "/") })
	}
	p := &language.Project{Folder: true, Tools: s.tools(s.root), Files: func() []string { return files }, Read: s.readLive}
	rivals, err := p.Choose(func(name string) bool { return p.Tools.Look(filepath.Join(s.root, name)) != "" })
	s.main, s.rivals = p.Main, rivals
	if err != nil && unfit != nil {
		return unfit
	}
	if !errors.Is(err, ErrNoBot) {
		return err
	}

	// A student's folder may hold just the archive that they handed in.
	archives := slices.DeleteFunc(files, func(name string) bool { return !archive.Is(name) || isHidden(name) })
	if len(archives) == 1 && !s.detached {
		s.main, s.packed = archives[0], true
		return nil
	}
	if snapshot.IsResults(s.root) {
		return fmt.Errorf("%w; it holds a tournament's results", err)
	}
	return err
}

func (s *Source) findBySettings(path string, args []string) error {
	settings, err := language.ParseSettings(snapshot.Head(path, maxSource))
	if err != nil {
		return err
	}
	run, err := Split(settings.Run)
	if err != nil {
		return fmt.Errorf("%s: run: %w", language.SettingsFile, err)
	}
	env, run := CutEnv(run)
	s.env = slices.Concat(env, s.env)
	s.build, s.foreign = settings.Build, true
	words := slices.Concat(run, args)
	if first := filepath.Clean(run[0]); s.build == "" && language.HasRecipe(first) && filepath.IsLocal(first) {
		s.main, s.command = filepath.ToSlash(first), parseWords(words[1:], s.dir, "")
		return mustExist(first, s.root)
	}
	s.command = parseWords(words, s.dir, "")
	if s.build != "" { // which may make the files that the command names
		return nil
	}
	return s.checkCommand(words)
}

// findByTemplate takes for the root the outermost of the folders in which the
// command names something.
func (s *Source) findByTemplate(levels []string) error {
	env, template := CutEnv(s.template)
	s.env = env
	var firstErr error
	for i, level := range levels {
		s.root, s.dir = level, level
		s.command = parseWords(template, level, level)
		words := texts(s.command)
		err := s.checkCommand(words)
		if err == nil && (i == len(levels)-1 || namesSomethingIn(words, level)) {
			return nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return firstErr
}
