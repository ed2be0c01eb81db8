package program

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// The contents of a build's folder in the cache. A build runs in a copy of the
// root, and what it makes there is kept under the same names.
const (
	buildFile   = "build.json"
	productsDir = "products"
	outDir      = ".planetwars-build" // in the root, and so among the products
)

// A built is a finished build.
type built struct {
	Compiler string
	Run      []string // as in [language.Build], but never nil
	InTree   bool
	Fallback bool            // the Makefile failed, and a recipe was used
	Products []snapshot.File // if InTree; their paths are relative

	// What the compiler read, with digests:
	Inputs    map[string]string // by name relative to the root
	Elsewhere map[string]string // by absolute path
	Absent    []string          // names that it may have looked for in vain

	dir string
}

func (b *built) products() string { return filepath.Join(b.dir, productsDir) }

func (b *built) out() string { return filepath.Join(b.products(), outDir) }

// build builds the bot, unless it needs no build or the cache has one that was
// made from the same inputs.
func (p *Program) build(ctx context.Context) error {
	if len(p.plan.Builds) == 0 {
		return nil
	}
	if err := p.openStorage(); err != nil {
		return err
	}
	key := p.buildKey()
	for _, dir := range p.storage.Builds(key) {
		if b := p.reuse(ctx, dir); b != nil {
			p.use(b)
			return nil
		}
	}
	if p.snapshot == nil {
		if err := p.takeSources(ctx); err != nil {
			return err
		}
	}
	b, err := p.compile(ctx)
	if isFailure(err) && p.plan.Run != nil {
		p.builtNote = makeFailedNote
		return nil
	} else if err != nil {
		return err
	}
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(b.dir, buildFile), data, 0o666); err != nil {
		return err
	}
	if b.dir, err = p.storage.KeepBuild(b.dir, key, fmt.Sprint(p.source.path, p.workspace.box != nil)); err != nil {
		return err
	}
	p.use(b)
	return nil
}

const makeFailedNote = ", as its Makefile does not build it here"

func (p *Program) use(b *built) {
	p.built = b
	if b.Fallback {
		p.builtNote = makeFailedNote
	}
	var installations []string
	for _, build := range p.plan.Builds {
		for _, program := range append([]string{build.Command[0]}, build.Tools...) {
			installations = append(installations, tool.Installation(program)...)
		}
	}
	for path, digest := range b.Elsewhere {
		if !paths.IsSystem(path) && !paths.WithinAny(path, installations) {
			p.fixed[path] = digest
		}
	}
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
	"SSH_", "GPG_", "DISPLAY=", "DBUS_", "XDG_SESSION", "COLUMNS=", "LINES=", "NATS_",
}

// buildKey covers all that decides a build, except the contents of files. It has
// their names, because a new file can matter as much as a changed one.
func (p *Program) buildKey() string {
	parts := []string{runtime.GOOS, runtime.GOARCH, fmt.Sprint(p.workspace.box != nil, p.source.detached)}
	for _, b := range p.plan.Builds {
		parts = slices.Concat(parts, b.Command, b.Dialects, b.Run, p.buildVariables(b))
		for _, program := range append([]string{b.Command[0]}, b.Tools...) {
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

// absentInputs returns the paths outside the root that a build's text mentions, and
// that do not exist. No file system shows that it looked for them.
func (p *Program) absentInputs(dir string, text []byte) (absent []string) {
	for _, mention := range regexp.MustCompile(`\.\./[\pL\d_./+-]+`).FindAll(text, -1) {
		if path := filepath.Join(dir, string(mention)); !paths.Exists(path) {
			absent = append(absent, p.relative(path))
		}
	}
	return absent
}

// reuse returns the build in dir if all that it read is unchanged, or else nil.
// Those inputs that lie outside the root then join the snapshot.
func (p *Program) reuse(ctx context.Context, dir string) *built {
	b := &built{dir: dir}
	data, err := os.ReadFile(filepath.Join(dir, buildFile))
	if err != nil || json.Unmarshal(data, b) != nil {
		return nil
	}
	for path, digest := range b.Elsewhere {
		if digestElsewhere(path) != digest {
			return nil
		}
	}
	if slices.ContainsFunc(b.Absent, func(name string) bool { return paths.Exists(p.absolute(name)) }) {
		return nil
	}
	inputs := snapshot.New("", p.rules())
	if p.snapshot != nil {
		inputs = p.snapshot.Clone()
	}
	for _, name := range slices.Sorted(maps.Keys(b.Inputs)) {
		path := p.absolute(name)
		if !inputs.Has(path) && snapshot.LinkAt(path).Identity() == b.Inputs[name] {
			continue
		}
		reachable := p.workspace.box == nil && !p.source.detached && snapshot.CheckRoot(path) == nil
		if !inputs.Has(path) && (!reachable || inputs.Add(ctx, path) != nil) || inputs.Digest(path) != b.Inputs[name] {
			return nil
		}
	}
	if !p.storage.Hold(dir) {
		return nil
	}
	if p.snapshot != nil {
		p.snapshot = inputs
	}
	return b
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
