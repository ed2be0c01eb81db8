package program

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
	"github.com/planetwars/planetwars/tournament/referee"
)

// ErrNoBot marks the error for a folder in which nothing could be a bot.
var ErrNoBot = language.ErrNoProgram

// A Source is a bot that has been found, and is not yet ready to play.
type Source struct {
	name      string
	path      string // It is the absolute path of the file or folder that gave the name, if any.
	params    referee.Params
	untrusted bool
	origin    origin
}

// An origin is how a bot comes: as a folder, a packed file or a revision.
type origin interface {
	// open returns the bot as it lies on disk, which may be in scratch.
	open(context.Context, *scratch) (*site, error)
}

// Find returns the bot that a command names. That is a source file, an
// executable, a folder or a zip or tar archive, followed by any arguments; or any
// other command line. In front may come "env" and settings of the form NAME=VALUE.
func Find(command ...string) (*Source, error) { return finder{}.find(command) }

// A finder finds bots.
type finder struct {
	here  string // A command is relative to this folder, where "" is the current one.
	env   []string
	class *Assignment // It is nil unless the bot is a submission.
}

func (f finder) tools(dir string) tool.Finder { return tool.Finder{Dir: dir, Env: f.env} }

func (f finder) find(command []string) (_ *Source, err error) {
	if f.env, command = CutEnv(command); len(command) == 0 || command[0] == "" {
		return nil, errors.New("the command is empty")
	}
	s, args := &Source{path: paths.Absolute(command[0], f.here)}, command[1:]
	if isProjectFile(filepath.Base(s.path)) && paths.IsFile(s.path) {
		s.path = filepath.Dir(s.path)
	}
	s.name = filepath.Base(s.path)
	switch stem, isArchive := archive.Cut(s.name); {
	case paths.IsDir(s.path) && (len(args) == 0 || f.tools(f.here).Look(command[0]) == ""):
		if s.origin, err = f.inFolder(s.path, args); err == nil && keptNames(s.origin) != nil {
			s.name = keptNames(s.origin)[0]
		}
	case !paths.IsFile(s.path):
		return f.fromCommand(command)
	case isArchive:
		s.name, s.origin = stem, packed{f, s.path, args}
	case language.HasRecipe(s.path):
		s.name = language.Stem(s.name)
		s.origin, err = f.fromFile(s.path, args)
	default:
		return f.fromCommand(append([]string{s.path}, args...))
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// isProjectFile reports whether a file of that name stands for its folder.
func isProjectFile(name string) bool {
	return slices.Contains([]string{language.SettingsFile, "Makefile", "Cargo.toml"}, name)
}

// fromFile finds a bot that runs in the current folder.
func (f finder) fromFile(path string, args []string) (origin, error) {
	file := paths.Real(path)
	if !language.HasRecipe(file) { // A link gives the file its language.
		file = filepath.Join(paths.Real(filepath.Dir(path)), filepath.Base(path))
	}
	dir := paths.Real(f.here)
	s, _, err := f.declare(launch{root: filepath.Dir(file), main: filepath.Base(file), dir: dir, command: parseWords(args, dir, "")})
	return local{s}, err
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

// WithParams returns the bot with values to start from. Its players have them, and they
// are no part of its version.
func (s *Source) WithParams(params referee.Params) *Source {
	copied := *s
	copied.params = params
	return &copied
}

// WithPath returns the bot as named after another file.
func (s *Source) WithPath(path string) *Source {
	copied := *s
	copied.path = path
	return &copied
}

// AsUntrusted returns the bot as other people's code, which a submission always is.
func (s *Source) AsUntrusted() *Source {
	copied := *s
	copied.untrusted = true
	return &copied
}
