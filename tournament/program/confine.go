package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// A confinement builds and starts one bot in the sandbox.
type confinement struct {
	*site
	box     *sandbox.Sandbox
	own     string // It is the file or folder that the bot was named by.
	scratch *scratch
	priming *sync.Mutex
}

func (*confinement) key() string { return "confined" }

// finder keeps version managers, which run outside the sandbox, out of a folder that is not
// the user's. They read settings there, and some run what the settings say.
func (c *confinement) finder(s *site, files *snapshot.Snapshot) (finder tool.Finder, err error) {
	finder = s.tools()
	if finder.Exact = true; s.home != nil {
		return finder, nil
	}
	choices := tool.VersionChoices(func(name string) []byte { return files.Read(filepath.Join(s.dir, name), maxSource) })
	if finder.AskIn = "."; len(choices) == 0 {
		return finder, nil
	}
	if finder.AskIn, err = c.scratch.folder("versions"); err != nil {
		return finder, err
	}
	for name, content := range choices {
		err = errors.Join(err, os.WriteFile(filepath.Join(finder.AskIn, name), content, 0o666))
	}
	return finder, err
}

// isOffLimits reports whether a program is one that only the user could let the bot run.
func (s *site) isOffLimits(program string) bool {
	namedByUser := s.main == "" && !s.selfMade && slices.ContainsFunc(slices.Concat(s.command...), func(part piece) bool {
		return part.Path == "" && filepath.Base(part.Text) == filepath.Base(program)
	})
	kept, isKept := s.contents.(*record)
	wasNamed := isKept && kept.Fixed[program] != ""
	return !namedByUser && !wasNamed && !tool.IsToolchain(program)
}

// view copies the files for the sandbox, less those of rivals.
func (c *confinement) view(files *snapshot.Snapshot) (view sandbox.View, stage *snapshot.Copy, err error) {
	view.Own = c.own
	named := namedPaths(c.words())
	shown := files.Clone()
	shown.Environments = nil
	shown.Remove(func(f snapshot.File) bool {
		needed := f.Path == c.absolute(c.main) || slices.Contains(named, f.Path) && !c.selfMade
		return !needed && c.home != nil && c.box.Hides(c.original(f.Path), c.original(c.own))
	})

	tooLargeToCopy := func(f snapshot.File) bool {
		return f.Size >= sandbox.LargeFile && !f.Executable() && !paths.Match(c.state, c.relative(f.Path))
	}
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
	if stage, err = c.scratch.copy(shown, folders...); err != nil {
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

func (c *confinement) player(ctx context.Context, b *build) (player, error) {
	if len(b.programs) > 0 && c.isOffLimits(b.programs[0]) {
		return nil, fmt.Errorf("it asks to run %s, which is no interpreter that the sandbox shows", b.programs[0])
	}
	view, stage, err := c.view(b.files)
	if err != nil {
		return nil, err
	}
	view.Tools = slices.DeleteFunc(slices.Clone(b.programs), c.isOffLimits)
	if len(b.programs) > 0 && (isWrapper(b.programs[0]) || isProjectTool(b.programs[0])) {
		// A script can start anything, and must find what it does outside.
		view.Tools = append(b.finder.Common(ctx), view.Tools...)
	}
	if b.out != "" {
		view.ReadOnly = append(view.ReadOnly, sandbox.Bind{From: b.out, At: b.out})
	}
	lease := b.leaseAt("")
	lease.Command.Env = lease.Command.Env[1:] // Its shell sets PWD.
	lease.Command = c.box.Wrap(lease.Command, view)
	return &sandboxed{build: b, stage: stage, base: lease}, nil
}
