package program

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// prime returns a held folder of the cache, whose products are what the build's primer
// leaves behind. It returns "" if there is no primer or that fails, which only costs time.
//
// A primer sees no bot, and each build gets a copy of what it left, so no bot can shape
// the build of another.
func (p *Program) prime(ctx context.Context, build language.Build, tools []string) (string, error) {
	if build.Primer == nil {
		return "", nil
	}
	p.workspace.priming.Lock()
	defer p.workspace.priming.Unlock()

	compiler := build.Primer[0]
	key := cache.Key(slices.Concat([]string{"primer", tool.Version(compiler)}, build.Primer)...)
	for _, dir := range p.storage.Builds(key) {
		if p.storage.Hold(dir) {
			return dir, nil
		}
	}
	draft, err := p.scratch("primer")
	if err != nil {
		return "", err
	}
	view := sandbox.View{Own: "/", Tools: tools, Build: true}
	command := p.workspace.box.Wrap(process.Command{Args: build.Primer, Dir: sandbox.UserCache}, view)
	if _, ending, err := runConfined(ctx, command, filepath.Join(draft, productsDir)); err != nil || ending != nil {
		return "", err
	}
	return p.storage.KeepBuild(draft, key, compiler)
}
