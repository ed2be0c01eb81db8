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
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
)

// attemptConfined cannot see what the compiler reads, but knows all that it could.
func (p *Program) attemptConfined(ctx context.Context, build language.Build, b *built) error {
	files, err := p.buildFiles(build)
	if err != nil {
		return err
	}
	view, stage, err := p.view(files)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage.Top())
	view.Build = true
	view.Tools = slices.DeleteFunc(build.Programs(), p.isOffLimits)

	primed, err := p.prime(ctx, build, view.Tools)
	if err != nil {
		return err
	} else if primed != "" {
		defer p.storage.Release(primed)
		view.Copies = append(view.Copies, sandbox.Bind{From: filepath.Join(primed, productsDir), At: sandbox.UserCache})
	}

	root := p.source.root
	args := expand(build.Command, root, filepath.Join(root, outDir), "/tmp")
	command := p.workspace.box.Wrap(process.Command{Args: args, Dir: root, Env: p.buildVariables(build)}, view)
	message, ending, err := runConfined(ctx, command, b.products())
	if err != nil {
		return err
	}
	b.Inputs = map[string]string{".": p.snapshot.Digest(root)}
	for path, f := range p.snapshot.Files {
		if !paths.Within(path, root) {
			b.Inputs[p.relative(path)] = f.Identity()
		}
	}
	b.Output = message
	if p.source.detached { // its root is no folder that the author knows
		b.Output = strings.ReplaceAll(b.Output, root, ".")
	}
	return judge(ctx, build, ending, b.Output)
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
			_, err = io.Copy(io.Discard, products) // tar's padding
		}
		_ = products.Close() // it never fails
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
