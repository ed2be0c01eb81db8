package program

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// A compiler is a way to run a build: on this machine, or in the sandbox.
type compiler interface {
	// finder returns what finds the bot's tools.
	finder(*site, *snapshot.Snapshot) (tool.Finder, error)
	// run fills in a compilation and its folder. The build's own failure is a [failure].
	run(context.Context, *builder, *snapshot.Snapshot, language.Build, *compilation) error
	// key sets what it makes apart in the cache. It is "" if that cannot be used again.
	key() string
}

// A bareCompiler runs a build in a copy of the bot.
type bareCompiler struct {
	neighbours string // If it is not "", the copy has links to what lies around the root below this.
}

func (c bareCompiler) key() string { return "bare" + c.neighbours }

// A linkedCompiler sees files that are not the bot's, so what it makes is not cached.
type linkedCompiler struct{ bareCompiler }

func (linkedCompiler) key() string { return "" }

// finder looks behind version managers, as a copy lacks the files that they go by.
func (bareCompiler) finder(s *site, _ *snapshot.Snapshot) (tool.Finder, error) {
	finder := s.tools()
	finder.Exact = true
	return finder, nil
}

func (c bareCompiler) run(ctx context.Context, r *builder, files *snapshot.Snapshot, build language.Build, made *compilation) error {
	files.Environments = nil // A build might point them at its copy.
	stage, err := r.scratch.copy(files, r.root, r.absolute(outDir))
	if err != nil {
		return err
	}
	top := string(stage.Mirror)
	defer cache.RemoveAll(top) //nolint:errcheck // Or else it goes with the workspace.
	if c.neighbours != "" {
		inRoot := func(path string) bool { return paths.Within(path, r.root) && paths.IsDir(path) } // A build would write there.
		_ = stage.Link(slices.DeleteFunc(stage.Neighbours(c.neighbours), inRoot))                   // Windows may make no links
	}
	scratch, err := r.scratch.folder("compiler")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	root := stage.Path(r.root)
	command := process.Command{
		Args: expand(build.Command, root, filepath.Join(root, outDir), scratch), Dir: root,
		Env: append(headerVariables(scratch), r.buildVariables(build)...),
	}
	var message transcript
	err = process.Run(ctx, command, 0, &message, &message)
	made.Output = strings.ReplaceAll(message.String(), top, "")
	if err := judge(ctx, build, err, made.Output); err != nil {
		return err
	}
	made.Inputs, made.Elsewhere = map[string]string{}, map[string]string{}
	for _, input := range reportedInputs(ctx, build, command, scratch) {
		if path := paths.Absolute(input, root); paths.Within(path, top) {
			made.Inputs[r.relative(stage.Original(path))] = ""
		} else if !paths.Within(path, scratch) && paths.Exists(path) {
			made.Elsewhere[path] = digestElsewhere(path)
		}
	}
	if strings.Contains(scratch, " ") { // GCC cannot report there.
		for path := range files.Files {
			made.Inputs[r.relative(path)] = ""
		}
	}
	return r.collect(stage, made.products())
}
