package botarg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/sandbox"
)

// Prepare builds the bot if it needs that, and completes its Command. If box is
// not nil, the build and the bot run in it; bundled bots are trusted.
func (b *Bot) Prepare(ctx context.Context, box *sandbox.Sandbox) error {
	if b.Spec != nil {
		return nil
	}
	var view sandbox.View
	if box != nil {
		var err error
		if view.Copies, err = b.stage(box); err != nil {
			return err
		}
	}
	if b.project != nil {
		if err := b.prepareProject(ctx, box, &view); err != nil {
			return err
		}
	} else if program := b.Command.Args[0]; !slices.ContainsFunc(view.Copies, func(c sandbox.Copy) bool { return holds(c, program) }) {
		view.Tools = []string{program}
	}
	if box != nil {
		b.Command = box.Wrap(b.Command, view)
	}
	return nil
}

func holds(c sandbox.Copy, path string) bool {
	relative, inside := strings.CutPrefix(path, c.At+string(filepath.Separator))
	return inside && exists(filepath.Join(c.From, relative))
}

func (b *Bot) prepareProject(ctx context.Context, box *sandbox.Sandbox, view *sandbox.View) error {
	p := b.project
	runner, err := p.language.findTool(p.runners())
	if err != nil {
		return err
	}
	if p.language.compile != nil {
		if view.Outputs, err = p.build(ctx, box, view.Copies); err != nil {
			return err
		}
	}
	if b.Command.Args = append(p.language.start(p, view.Outputs), p.args...); runner != "" {
		b.Command.Args, view.Tools = append([]string{runner}, b.Command.Args...), []string{runner}
	}
	return nil
}

// stage copies the bot's own files, and nothing else from their folders, to
// where the sandbox can show them.
func (b *Bot) stage(box *sandbox.Sandbox) ([]sandbox.Copy, error) {
	parts, err := b.parts()
	if err != nil {
		return nil, err
	}
	var copies []sandbox.Copy
	for _, p := range parts {
		if p.files == nil || p.installed {
			continue
		}
		if filepath.Dir(p.files.root) == p.files.root {
			return nil, fmt.Errorf("a bot in the sandbox cannot be kept directly in %s", p.files.root)
		}
		own := fileSet{root: p.files.root}
		for _, name := range p.files.files {
			isMain := b.project != nil && p.files == &b.project.sources && name == b.project.main
			if (isMain || !box.Hides(filepath.Join(own.root, name), b.path)) && staysInside(own.root, name) {
				own.files = append(own.files, name)
			}
		}
		digest, err := own.digest()
		if err != nil {
			return nil, err
		}
		staged, err := cached([]string{"staged", digest, own.modes()}, own.copyTo)
		if err != nil {
			return nil, err
		}
		copies = append(copies, sandbox.Copy{From: staged, At: own.root})
	}
	return copies, nil
}

// staysInside is false for a link that leads out of the bot's folder.
func staysInside(root, name string) bool {
	realRoot, rootErr := filepath.EvalSymlinks(root)
	target, err := filepath.EvalSymlinks(filepath.Join(root, name))
	return rootErr == nil && err == nil && strings.HasPrefix(target, realRoot+string(filepath.Separator))
}

// modes lists the files' permissions, which their digest leaves out.
func (s fileSet) modes() string {
	var b strings.Builder
	for _, name := range s.files {
		if info, err := os.Stat(filepath.Join(s.root, name)); err == nil {
			b.WriteString(info.Mode().String())
		}
	}
	return b.String()
}

func (s fileSet) copyTo(dir string) error {
	for _, name := range s.files {
		if err := copyFile(filepath.Join(dir, name), filepath.Join(s.root, name)); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
