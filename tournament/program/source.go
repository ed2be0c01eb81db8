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
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// ErrNoBot marks the error for a folder in which nothing could be a bot.
var ErrNoBot = language.ErrNoProgram

// A Source is a bot that has been found, and is not yet ready to play.
type Source struct {
	name  string
	path  string   // absolute: the file or folder that gave the name, if any
	given []string // the words that named it
	env   []string

	// Of a class's submission:
	submitted bool
	template  []string // the command that starts it, if not nil
	with      []string // absolute paths of the files to add

	packed bool    // path is an archive or a loose file, and launch is not yet known
	kept   *record // if not nil, the version in a tournament's folder that this is
	launch
}

// A launch says where a bot is and how it starts. Its paths are absolute, and
// have no links in them.
type launch struct {
	root     string // the current folder, if rootless
	rootless bool   // the command names no code, so no folder is the bot's
	detached bool   // the root stands for no folder of the user's
	dir      string // where the bot runs

	main      string // relative to root; "" if command is all there is
	folder    bool   // it was named by its folder
	rivals    bool   // main was chosen among several
	command   []word // the arguments for main, or else the whole command
	variables []word // NAME=VALUE
	build     string // a shell command from the settings file

	// foreign means that the bot itself wrote command, so what that names is not
	// the user's to give.
	foreign bool
}

// Find returns the bot that a command names. That is a source file, an
// executable, a folder or a zip or tar archive, followed by any arguments; or any
// other command line. In front may come "env" and settings of the form NAME=VALUE.
func Find(command ...string) (*Source, error) {
	env, words := CutEnv(command)
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the command is empty")
	}
	s := &Source{given: command, env: env, path: paths.Absolute(words[0], "")}
	s.name = filepath.Base(s.path)
	if slices.Contains([]string{language.SettingsFile, "Makefile", "Cargo.toml"}, s.name) && paths.IsFile(s.path) {
		s.path = filepath.Dir(s.path)
		s.name = filepath.Base(s.path)
	}
	args := words[1:]

	var err error
	switch stem, isArchive := archive.Cut(s.name); {
	case paths.IsDir(s.path) && (len(args) == 0 || s.tools("").Look(words[0]) == ""):
		err = s.findInFolder(s.path, args)
	case paths.IsFile(s.path) && isArchive:
		s.name, s.packed, s.command = stem, true, plainWords(args)
	case paths.IsFile(s.path):
		s.name = language.Stem(s.name)
		err = s.findFromFile(args)
	default:
		err = s.findFromCommand(words)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// CutEnv splits the variables off a command such as "env X=1 bot". It leaves
// whole one that gives env any option.
func CutEnv(command []string) (env, rest []string) {
	if len(command) == 0 || command[0] != "env" {
		return nil, command
	}
	end := 1
	for end < len(command) && strings.Index(command[end], "=") > 0 && !strings.HasPrefix(command[end], "-") {
		end++
	}
	if end == 1 || end == len(command) || strings.HasPrefix(command[end], "-") {
		return nil, command
	}
	return command[1:end], command[end:]
}

// Name returns what the bot is called unless it is given a name: its folder's
// name, or its file's without the extension.
func (s *Source) Name() string { return s.name }

// Path returns the absolute path of the file or folder that the bot is named
// after, or "".
func (s *Source) Path() string { return s.path }

func (s *Source) tools(dir string) tool.Finder { return tool.Finder{Dir: dir, Env: s.env} }

// findFromFile finds a bot that runs in the current folder.
func (s *Source) findFromFile(args []string) error {
	if !language.HasRecipe(s.path) {
		return s.findFromCommand(append([]string{s.path}, args...))
	}
	file := paths.Real(s.path)
	if !language.HasRecipe(file) { // a link gives the file its language
		file = filepath.Join(paths.Real(filepath.Dir(s.path)), filepath.Base(s.path))
	}
	s.root, s.main = filepath.Dir(file), filepath.Base(file)
	s.dir = paths.Real(".")
	s.command = parseWords(args, s.dir, "")
	return nil
}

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

// maxSource is how much of a file is searched for a main function and the like.
const maxSource = 16 << 20

func (l *launch) readLive(name string) []byte {
	path := filepath.Join(l.root, name)
	if !paths.IsFile(path) {
		return nil
	}
	return snapshot.Head(path, maxSource)
}
