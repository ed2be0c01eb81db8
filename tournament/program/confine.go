package program

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// confine sets the command that starts the bot in the sandbox.
func (p *Program) confine(ctx context.Context, files *snapshot.Snapshot) error {
	if err := p.setCommand(ctx, unmoved); err != nil {
		return err
	}
	view, _, err := p.view(files)
	if err != nil {
		return err
	}
	view.Tools = slices.DeleteFunc(slices.Concat(p.tools, p.wrappedTools(ctx)), p.isOffLimits)
	if len(p.tools) > 0 && p.isOffLimits(p.tools[0]) {
		return fmt.Errorf("it asks to run %s, which is no interpreter that the sandbox shows", p.tools[0])
	}
	if len(p.tools) > 0 && (slices.Contains(wrappers, filepath.Base(p.tools[0])) || isProjectTool(p.tools[0])) {
		// A script can start anything, and must find what it does outside.
		view.Tools = append(p.recipe.Tools.Common(ctx), view.Tools...)
	}
	if p.built != nil && !p.built.InTree {
		view.ReadOnly = append(view.ReadOnly, sandbox.Bind{From: p.built.out(), At: p.built.out()})
	}
	p.command = p.workspace.box.Wrap(p.command, view)
	return nil
}

// isOffLimits reports whether a program is one that only the user could let the bot run.
func (p *Program) isOffLimits(program string) bool {
	s := &p.source
	namedByUser := s.main == "" && !s.foreign && slices.ContainsFunc(slices.Concat(s.command...), func(part piece) bool {
		return part.Path == "" && filepath.Base(part.Text) == filepath.Base(program)
	})
	inKeptVersion := s.kept != nil && s.kept.Fixed[program] != ""
	return !namedByUser && !inKeptVersion && !tool.IsToolchain(program)
}

// view stages the files for the sandbox, less those of rivals.
func (p *Program) view(files *snapshot.Snapshot) (view sandbox.View, stage *snapshot.Stage, err error) {
	s := &p.source
	view.Own = s.path
	if view.Own == "" {
		view.Own = s.root
	}
	named := namedPaths(s.words())
	shown := files.Clone()
	shown.Remove(func(f snapshot.File) bool {
		needed := f.Path == p.absolute(s.main) || slices.Contains(named, f.Path) && !s.foreign
		return !needed && !s.submitted && p.workspace.box.Hides(s.original(f.Path), s.original(view.Own))
	})

	tooLargeToCopy := func(f snapshot.File) bool { return f.Size >= sandbox.LargeFile && !f.Executable }
	folders := shown.Folders()
	for _, f := range shown.Sorted() {
		folders = append(folders, filepath.Dir(f.Path))
		if tooLargeToCopy(f) {
			view.ReadOnly = append(view.ReadOnly, sandbox.Bind{From: f.Content, At: f.Path})
		}
	}
	shown.Remove(tooLargeToCopy)
	view.Bytes = shown.Bytes()

	folders = outermost(folders)
	if stage, err = p.newStage(shown, snapshot.Layout{Folders: folders}); err != nil {
		return view, nil, err
	}
	for _, folder := range folders {
		if paths.Within("/usr/local", folder) {
			return view, nil, fmt.Errorf("a bot in the sandbox cannot have files directly in %s", folder)
		}
		view.Copies = append(view.Copies, sandbox.Bind{From: stage.Path(folder), At: folder})
	}
	return view, stage, nil
}

// outermost returns the folders that lie in no other.
func outermost(folders []string) (outer []string) {
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if !paths.WithinAny(folder, outer) {
			outer = append(outer, folder)
		}
	}
	return outer
}
