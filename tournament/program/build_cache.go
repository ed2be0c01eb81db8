package program

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// The contents of a compilation's folder in the cache. A compiler runs in a copy of the
// root, and what it makes there is kept under the same names.
const (
	buildFile   = "build.json"
	productsDir = "products"
	outDir      = ".planetwars-build" // It is in the root, and so among the products.
)

// A compilation is what a compiler has made.
type compilation struct {
	Compiler string
	Run      []string // It is as in [language.Build], but never nil.
	InTree   bool
	Output   string          // It has the compiler's messages.
	Fallback bool            // The Makefile failed, and a recipe was used.
	Products []snapshot.File // They are set if InTree, and their paths are relative.

	// What the compiler says that it read, with digests:
	Inputs    map[string]string // It has the bot's files, by name relative to the root.
	Elsewhere map[string]string // Its keys are absolute paths.

	dir string
}

func (c *compilation) products() string { return filepath.Join(c.dir, productsDir) }

// cached compiles the files, unless the cache has what was made from the same inputs.
func (r *builder) cached(ctx context.Context, files *snapshot.Snapshot, plan language.Plan) (*compilation, error) {
	storage, err := r.scratch.open()
	if err != nil {
		return nil, err
	}
	key := r.key(files, plan.Builds)
	for _, dir := range storage.Builds(key) {
		if c := r.reuse(dir, files); c != nil && storage.Hold(dir) {
			return c, r.releaseLater(dir)
		}
	}
	c, err := r.compile(ctx, files, plan)
	if err != nil || key == "" || r.key(files, plan.Builds) != key { // A bot in place was edited meanwhile.
		return c, err
	}
	data, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(c.dir, buildFile), data, 0o666); err != nil {
		return nil, err
	}
	if c.dir, err = storage.KeepBuild(c.dir, key, r.path+r.compiler.key()); err != nil {
		return nil, err
	}
	return c, r.releaseLater(c.dir)
}

func (r *builder) releaseLater(dir string) error {
	return r.scratch.own(func(c *storage) (func(), error) { return func() { c.Release(dir) }, nil })
}

// reuse returns the compilation in dir if all that it read is unchanged, or else nil.
func (r *builder) reuse(dir string, files *snapshot.Snapshot) *compilation {
	c := &compilation{dir: dir}
	data, err := os.ReadFile(filepath.Join(dir, buildFile))
	if err != nil || json.Unmarshal(data, c) != nil {
		return nil
	}
	for path, digest := range c.Elsewhere {
		if digestElsewhere(path) != digest {
			return nil
		}
	}
	for name, identity := range c.Inputs {
		if files.Files[r.absolute(name)].Identity() != identity {
			return nil
		}
	}
	return c
}

// digestElsewhere identifies an input that a compiler named by its absolute path:
// a file, or the code in a package's folder. The system's files are many, and go
// by their stamps.
func digestElsewhere(path string) string {
	if paths.IsSystem(path) {
		return fmt.Sprint(snapshot.StampAt(path))
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return snapshot.HashFile(path)
	}
	var parts []string
	for _, entry := range entries {
		if language.ShapesBuild(entry.Name()) {
			parts = append(parts, entry.Name(), snapshot.HashFile(filepath.Join(path, entry.Name())))
		}
	}
	return cache.Key(parts...)
}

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

// key covers all that decides a compilation besides what the compiler reports, or is "" if
// nothing can. A recipe's compiler reads only code unless it says so, and a log costs it no build.
func (r *builder) key(files *snapshot.Snapshot, builds []language.Build) string {
	if r.compiler.key() == "" {
		return ""
	}
	parts := []string{runtime.GOOS, runtime.GOARCH, r.compiler.key()}
	for _, b := range builds {
		parts = slices.Concat(parts, b.Command, b.Dialects, b.Run, r.buildVariables(b))
		for _, program := range b.Programs() {
			parts = append(parts, tool.Version(program))
		}
	}
	_, confined := r.compiler.(*confinement)
	open := slices.ContainsFunc(builds, func(b language.Build) bool { return b.OpenEnded })
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		among := func(prefixes []string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
		}
		if !confined && (among(compilerVariables) || open && !among(sessionVariables)) {
			parts = append(parts, variable)
		}
	}
	for _, f := range files.Sorted() {
		switch name := r.relative(f.Path); {
		case open, confined, f.Link != "", language.ShapesBuild(name):
			parts = append(parts, name, f.Identity(), fmt.Sprint(f.Executable()))
		case r.folder, path.Ext(r.main) == ".go": // Go can embed files by pattern.
			parts = append(parts, name)
		}
	}
	return cache.Key(parts...)
}

// buildVariables returns what a build's environment gains. A bot's own settings
// reach only the builds that may ask for them.
func (l *launch) buildVariables(b language.Build) []string {
	if b.OpenEnded {
		return slices.Concat(b.Env, texts(l.variables))
	}
	return b.Env
}
