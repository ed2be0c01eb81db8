package program

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// playable returns the snapshot with what a build added among the sources.
func (p *Program) playable() *snapshot.Snapshot {
	if p.built == nil || !p.built.InTree {
		return p.snapshot
	}
	whole := p.snapshot.Clone()
	for _, f := range p.built.Products {
		f.Content = filepath.Join(p.built.products(), f.Path)
		f.Path = p.absolute(f.Path)
		whole.Files[f.Path] = f
	}
	return whole
}

// layout says what lies around a copy of the bot.
func (p *Program) layout() snapshot.Layout {
	s := &p.source
	layout := snapshot.Layout{Folders: []string{s.root, s.dir}, Linked: p.workspace.box == nil && !s.detached}
	if !layout.Linked {
		return layout
	}
	layout.Surround = slices.Concat([]string{s.root, s.dir}, paths.Ancestors(s.root), paths.Ancestors(s.dir))
	if s.checkout != nil {
		layout.Surround = slices.DeleteFunc(layout.Surround, func(folder string) bool { return !s.checkout.holds(folder) })
	}
	return layout
}

// newStage lays a snapshot out in a new folder.
func (p *Program) newStage(files *snapshot.Snapshot, layout snapshot.Layout) (*snapshot.Stage, error) {
	top, err := p.scratch("copy")
	if err != nil {
		return nil, err
	}
	stage, err := files.Stage(top, layout)
	if err != nil {
		return nil, fmt.Errorf("copying the bot: %w", err)
	}
	return stage, nil
}

// originalPaths turns the paths in a stage, if any, into those that the author knows.
func (p *Program) originalPaths(stage *snapshot.Stage) *strings.Replacer {
	var top string
	var pairs []string
	if stage != nil {
		top = stage.Top()
	}
	if s := &p.source; s.unpacked.dir != "" {
		pairs = append(pairs, top+s.unpacked.dir, s.unpacked.origin)
	}
	if top != "" {
		pairs = append(pairs, top, "")
	}
	if pairs == nil {
		return nil
	}
	return strings.NewReplacer(pairs...)
}

// setStage makes the copy that the games are played from, and the command.
func (p *Program) setStage(ctx context.Context) (err error) {
	files := p.playable()
	if p.workspace.box != nil {
		return p.confine(ctx, files)
	}
	if p.stage, err = p.newStage(files, p.layout()); err != nil {
		return err
	}
	if !p.source.detached && p.source.checkout == nil {
		p.courier = snapshot.NewCourier(p.stage, p.guard())
		if err := p.share(); err != nil {
			return err
		}
	}
	return p.setCommand(ctx, p.stage.Path)
}
