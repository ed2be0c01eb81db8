package program

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// A launch says where a bot is and how it starts. Its paths are absolute, and
// have no links in them.
type launch struct {
	root string // It is the current folder, for a command that names no code.
	dir  string // The bot runs here.

	main      string   // It is relative to root, or "" if command is all there is.
	folder    bool     // It was named by its folder.
	command   []word   // It is the arguments for main, or else the whole command.
	variables []word   // NAME=VALUE
	script    string   // It is the shell command that builds it, from the settings file.
	state     []string // They are patterns for the files that it learns in.
	keepAlive bool     // It answers "newgame".
}

// words returns all that the bot is started with.
func (l *launch) words() []word { return slices.Concat(l.command, l.variables) }

func (l *launch) relative(path string) string { return paths.Relative(path, l.root) }

func (l *launch) absolute(name string) string {
	return paths.Absolute(filepath.FromSlash(name), l.root)
}

// startedByTool reports whether the bot's command acts on a project, and may build it first.
func (l *launch) startedByTool() bool {
	return l.main == "" && l.script == "" && isProjectTool(texts(l.command)[0])
}

// A site is a bot as it lies on disk.
type site struct {
	launch
	contents contents
	home     *home    // It is nil unless it lies among the user's own files.
	aliases  []string // They are pairs of a folder in scratch and the path that the user knows it by.

	chosen    bool // The main file was chosen among several.
	selfMade  bool // The bot itself wrote its command, so what that names is not the user's gift.
	untrusted bool
	notes     []string
}

// contents are the files that a bot is: those that it declares, or those that were kept.
type contents interface {
	// take puts them in a new snapshot.
	take(context.Context, *site, *snapshot.Store, snapshot.Rules) (*snapshot.Snapshot, error)
}

// A home is where a user's own bot lies.
type home struct {
	top          string   // All that the bot can reach by a relative path lies below this.
	originals    string   // It is the user's folder that it stands for, which its copies must not need.
	environments []string // They are Python's, which it may use there all the same.
}

// open implements [origin], with a copy that one program can change.
func (s *site) open(context.Context, *scratch) (*site, error) {
	copied := *s
	return &copied, nil
}

// original returns the user's path that one of the bot's stands for.
func (s *site) original(path string) string {
	if s.home == nil || filepath.Dir(s.home.top) == s.home.top || !paths.Within(path, s.home.top) {
		return path
	}
	return snapshot.Mirror(s.home.top).Original(path)
}

func (s *site) tools() tool.Finder { return tool.Finder{Dir: s.dir, Env: texts(s.variables)} }

var searchPaths = []string{"PYTHONPATH", "CLASSPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"}

// nameSearchPaths makes a variable of each search path that leads into a folder of the bot's,
// through this process's environment or "pip install -e". It then leads into the bot's copy.
func (s *site) nameSearchPaths(folder string, editables []string, redirect func(string) string) {
	for _, name := range searchPaths {
		value, given := os.Getenv(name), false
		for _, variable := range texts(s.variables) {
			if rest, found := strings.CutPrefix(variable, name+"="); found {
				value, given = rest, true
			}
		}
		folders := filepath.SplitList(value)
		leadsHome := !given && folder != "" && strings.Contains(value, folder)
		if name == "PYTHONPATH" && len(editables) > 0 {
			folders, leadsHome = append(folders, editables...), true
		}
		if !leadsHome {
			continue
		}
		for i := range folders {
			folders[i] = redirect(folders[i])
		}
		variable := name + "=" + strings.Join(folders, string(os.PathListSeparator))
		s.variables = slices.Concat(s.variables, parseVariables([]string{variable}, s.dir))
	}
}

// python returns the name of the Python that the bot is known to run under, or "".
func (s *site) python() string {
	switch {
	case s.main == "" && strings.HasPrefix(filepath.Base(texts(s.command)[0]), "py"):
		return texts(s.command)[0]
	case filepath.Ext(s.main) == ".py":
		return "python3"
	}
	return ""
}

// A local is a bot in a folder of the user's.
type local struct{ *site }

func (l local) open(context.Context, *scratch) (*site, error) {
	s := *l.site
	s.home = &home{top: filepath.VolumeName(s.root) + string(filepath.Separator), originals: s.contents.(*declaration).folder}
	editables := tool.Editables(s.tools().Look(s.python()), s.root)
	s.nameSearchPaths(s.home.originals, editables, unmoved)
	return &s, nil
}

func unmoved(path string) string { return path }
