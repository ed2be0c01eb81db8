package program

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// compilerVariables start the names of the variables that change what the recipes'
// compilers make.
var compilerVariables = []string{
	"CC=", "CXX=", "CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH=", "LIBRARY_PATH=", "PKG_CONFIG_PATH=",
	"GO", "CGO_", "RUSTFLAGS=", "CARGO_", "JAVA_TOOL_OPTIONS=", "JDK_JAVAC_OPTIONS=",
}

// sessionVariables start the names of those that differ from one terminal to the next.
var sessionVariables = []string{
	"PWD=", "OLDPWD=", "SHLVL=", "_=", "TERM", "ITERM", "GNOME_", "KONSOLE_", "VSCODE_", "WT_", "TMUX", "STY=", "WINDOW",
	"SSH_", "GPG_", "DISPLAY=", "DBUS_", "XDG_SESSION", "COLUMNS=", "LINES=", "NATS_", "PLANETWARS_TOKEN=",
}

// buildKey covers all that decides a build, except the contents of files. It has
// their names, because a new file can matter as much as a changed one.
func (p *Program) buildKey() string {
	parts := []string{runtime.GOOS, runtime.GOARCH, fmt.Sprint(p.workspace.box != nil, p.source.detached)}
	for _, b := range p.plan.Builds {
		parts = slices.Concat(parts, b.Command, b.Dialects, b.Run, p.buildVariables(b))
		for _, program := range b.Programs() {
			parts = append(parts, tool.Version(program))
		}
	}
	open := p.plan.Builds[0].OpenEnded
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		among := func(prefixes []string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
		}
		if p.workspace.box == nil && (among(compilerVariables) || open && !among(sessionVariables)) {
			parts = append(parts, variable)
		}
	}
	everyName := p.source.folder || path.Ext(p.source.main) == ".go" // which can embed by pattern
	for _, name := range p.recipe.Files() {
		isLog := p.storage.Written(p.absolute(name)) != "" && !language.IsCode(name)
		if everyName && !isLog || path.Dir(name) == "." && language.ShapesBuild(name) {
			parts = append(parts, name)
		}
	}
	return cache.Key(parts...)
}

// buildVariables returns what a build's environment gains. A bot's own settings
// reach only the builds that may ask for them.
func (p *Program) buildVariables(b language.Build) []string {
	if b.OpenEnded {
		return slices.Concat(b.Env, p.source.env)
	}
	return b.Env
}

var upwardPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.\./[\pL\d_./+-]+`) })

// absentInputs returns the paths outside the root that a build's text mentions, and
// that do not exist. No file system shows that it looked for them.
func (p *Program) absentInputs(dir string, text []byte) (absent []string) {
	for _, mention := range upwardPath().FindAll(text, -1) {
		if path := filepath.Join(dir, string(mention)); !paths.Exists(path) {
			absent = append(absent, p.relative(path))
		}
	}
	return absent
}
