package program

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
	"github.com/planetwars/planetwars/tournament/referee"
)

// ErrNoBot marks the error for a folder in which nothing could be a bot.
var ErrNoBot = language.ErrNoProgram

// A Source is a bot that has been found, and is not yet ready to play.
type Source struct {
	name  string
	path  string   // absolute: the file or folder that gave the name, if any
	given []string // the words that named it
	env   []string
	here  string // the folder that those words are relative to; "" is the current one

	params referee.Params

	// Of a class's submission:
	submitted bool
	template  []string // the command that starts it, if not nil
	with      []string // absolute paths of the files to add

	packed   bool                         // path is an archive or a loose file, and launch is not yet known
	kept     *record                      // if not nil, the version in a tournament's folder that this is
	unpacked struct{ dir, origin string } // where that then is, and what that stands for
	checkout *checkout                    // if not nil, the revision that it is from; launch is not known until that is written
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
func Find(command ...string) (*Source, error) { return findIn("", command) }

func findIn(here string, command []string) (*Source, error) {
	env, words := CutEnv(command)
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the command is empty")
	}
	s := &Source{given: command, env: env, here: here, path: paths.Absolute(words[0], here)}
	s.name = filepath.Base(s.path)
	if isProjectFile(s.name) && paths.IsFile(s.path) {
		s.path = filepath.Dir(s.path)
		s.name = filepath.Base(s.path)
	}
	args := words[1:]

	var err error
	switch stem, isArchive := archive.Cut(s.name); {
	case paths.IsDir(s.path) && (len(args) == 0 || s.tools(here).Look(words[0]) == ""):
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

// isProjectFile reports whether a file of that name stands for its folder.
func isProjectFile(name string) bool {
	return slices.Contains([]string{language.SettingsFile, "Makefile", "Cargo.toml"}, name)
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

// WithParams returns the bot with values to start from. Its players have them, and they
// are no part of its version.
func (s *Source) WithParams(params referee.Params) *Source {
	copied := *s
	copied.params = params
	return &copied
}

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
	s.dir = paths.Real(s.here)
	s.command = parseWords(args, s.dir, "")
	return nil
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
