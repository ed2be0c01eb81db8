package program

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
	Output   string          // the compiler's messages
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
		for _, program := range build.Programs() {
			installations = append(installations, tool.Installation(program)...)
		}
	}
	for path, digest := range b.Elsewhere {
		if !paths.IsSystem(path) && !paths.WithinAny(path, installations) {
			p.fixed[path] = digest
		}
	}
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
	inputs := snapshot.New(nil, p.rules())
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
