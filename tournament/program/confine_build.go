package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

func (c *confinement) run(ctx context.Context, r *builder, files *snapshot.Snapshot, build language.Build, made *compilation) error {
	files.AddFolder(c.absolute(outDir))
	view, stage, err := c.view(files)
	if err != nil {
		return err
	}
	defer os.RemoveAll(string(stage.Mirror))
	view.Build = true
	view.Tools = slices.DeleteFunc(build.Programs(), c.isOffLimits)

	primed, err := c.prime(ctx, build, view.Tools)
	if err != nil {
		return err
	} else if primed != "" {
		view.Copies = append(view.Copies, sandbox.Bind{From: filepath.Join(primed, productsDir), At: sandbox.UserCache})
		if err := r.releaseLater(primed); err != nil {
			return err
		}
	}

	args := expand(build.Command, c.root, c.absolute(outDir), "/tmp")
	command := c.box.Wrap(process.Command{Args: args, Dir: c.root, Env: c.buildVariables(build)}, view)
	message, ending, err := runConfined(ctx, command, made.products())
	if err != nil {
		return err
	}
	if made.Output = message; c.home == nil { // Its root is no folder that the author knows.
		made.Output = strings.ReplaceAll(message, c.root, ".")
	}
	return judge(ctx, build, ending, made.Output)
}

// runConfined runs a wrapped build, and puts what it made in the new folder dir. The
// ending is the build's own failure, and err is the machine's.
func runConfined(ctx context.Context, command process.Command, dir string) (message string, ending, err error) {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return "", nil, err
	}
	var said transcript
	products, productsIn := io.Pipe()
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		ending = process.Run(running, command, buildMemory, productsIn, &said)
		return productsIn.Close()
	})
	group.Go(func() error {
		err := archive.UnpackTar(running, products, dir, buildOutput, errBuildOutput)
		if err == nil {
			_, err = io.Copy(io.Discard, products) // That is tar's padding.
		}
		_ = products.Close() // It never fails.
		return err
	})
	switch err := group.Wait(); {
	case errors.Is(err, errBuildOutput):
		ending = fmt.Errorf("it makes %w", errBuildOutput)
	case archive.IsMachineFault(err):
		return "", nil, err
	case ending == nil:
		ending = err
	}
	return said.String(), ending, nil
}

// prime returns a held folder of the cache, whose products are what the build's primer
// leaves behind. It returns "" if there is no primer or that fails, which only costs time.
//
// A primer sees no bot, and each build gets a copy of what it left, so no bot can shape
// the build of another.
func (c *confinement) prime(ctx context.Context, build language.Build, tools []string) (string, error) {
	if build.Primer == nil {
		return "", nil
	}
	c.priming.Lock()
	defer c.priming.Unlock()

	storage, err := c.scratch.open()
	if err != nil {
		return "", err
	}
	compiler := build.Primer[0]
	key := cache.Key(slices.Concat([]string{"primer", tool.Version(compiler)}, build.Primer)...)
	for _, dir := range storage.Builds(key) {
		if storage.Hold(dir) {
			return dir, nil
		}
	}
	draft, err := c.scratch.folder("primer")
	if err != nil {
		return "", err
	}
	view := sandbox.View{Own: "/", Tools: tools, Build: true}
	command := c.box.Wrap(process.Command{Args: build.Primer, Dir: sandbox.UserCache}, view)
	if _, ending, err := runConfined(ctx, command, filepath.Join(draft, productsDir)); err != nil || ending != nil {
		return "", err
	}
	return storage.KeepBuild(draft, key, compiler)
}
