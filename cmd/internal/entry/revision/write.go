package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The modes of git's entries that are not regular files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// Write fills the empty folder dir as a checkout of the commit would, submodules and all.
// What it cannot fill is a gap, and has a placeholder. Gaps are given by their paths in
// dir, each with a phrase that starts "is".
func (c *Commit) Write(ctx context.Context, dir string) (gaps map[string]string, err error) {
	w := &writer{top: c.Top, dir: dir, gaps: map[string]string{}}
	err = w.write(ctx, tree{gitDir: c.gitDir, commit: c.ID, dir: dir})
	if said, ok := errors.AsType[refusal](err); ok && strings.Contains(string(said), "promisor") {
		return nil, fmt.Errorf("%s is a partial clone that lacks files of commit %s: check that out once, and git fetches them", c.Top, c.Short)
	} else if err != nil {
		return nil, fmt.Errorf("reading commit %s: %w", c.Short, err)
	}
	return w.gaps, nil
}

// A writer makes in dir a past form of the working tree top.
type writer struct {
	top, dir string
	gaps     map[string]string
}

// A tree is a commit, of the repository or of a submodule, and where it goes.
type tree struct{ gitDir, commit, dir string }

// original returns the path in the working tree that one in dir stands for.
func (w *writer) original(path string) string {
	return filepath.Join(w.top, strings.TrimPrefix(path, w.dir))
}

// write goes through an index of its own. An archive would be simpler, but git
// applies export-ignore and export-subst to those.
func (w *writer) write(ctx context.Context, t tree) error {
	scratch, err := os.MkdirTemp(filepath.Dir(w.dir), ".index-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	g := git{
		dir:     t.dir,
		options: []string{"--git-dir", t.gitDir, "--work-tree", t.dir},
		env:     []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")},
	}
	options, filters, err := disarm(ctx, g)
	if err != nil {
		return err
	}
	g.options = append(g.options, options...)
	if _, err := g.run(ctx, "read-tree", "--no-recurse-submodules", t.commit); err != nil {
		return err
	}
	if _, err := g.run(ctx, "checkout-index", "--all"); err != nil {
		return err
	}
	entries, err := g.list(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return err
	}

	var files []string
	for _, entry := range entries {
		details, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(details)
		switch mode, object := fields[0], fields[1]; mode {
		case linkMode:
			err = w.confineLink(filepath.Join(t.dir, name))
		case submoduleMode:
			err = w.writeSubmodule(ctx, g, t, name, object)
		default:
			files = append(files, name)
		}
		if err != nil {
			return err
		}
	}
	return w.mendFiltered(ctx, g, files, filters)
}

// confineLink keeps a link from leading to today's files.
func (w *writer) confineLink(link string) error {
	target, err := os.Readlink(link)
	if err != nil {
		return nil // The system makes no links, so git wrote a file.
	}
	if _, err := os.Stat(filepath.Join(link, "..", "..", "pyvenv.cfg")); err == nil {
		return nil // It is the interpreter of a Python environment.
	}
	if !filepath.IsAbs(target) {
		if _, inside := below(w.dir, filepath.Join(filepath.Dir(link), target)); inside {
			return nil
		}
		target = filepath.Join(filepath.Dir(w.original(link)), target)
	}
	if err := os.Remove(link); err != nil {
		return err
	}
	if name, inside := below(w.top, resolve(target)); inside {
		return os.Symlink(filepath.Join(w.dir, name), link)
	}
	if _, err := os.Stat(target); err != nil {
		return nil // It leads nowhere in the working tree either.
	}
	w.gaps[link] = fmt.Sprintf("is a link to %s, which is outside the repository and so has no revisions", target)
	return os.WriteFile(link, nil, 0o666)
}

// writeSubmodule takes a commit from the submodule's clone, even if that has since been
// moved or removed.
func (w *writer) writeSubmodule(ctx context.Context, g git, parent tree, name, commit string) error {
	dir := filepath.Join(parent.dir, name)
	clones := []string{filepath.Join(w.original(dir), ".git")}
	settings, _ := g.list(ctx, "config", "-z", "--blob", parent.commit+":.gitmodules", "--get-regexp", `^submodule\..*\.path$`) // It may have none.
	for _, setting := range settings {
		key, path, _ := strings.Cut(setting, "\n")
		module := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		if path == name && filepath.IsLocal(module) {
			clones = append(clones, filepath.Join(parent.gitDir, "modules", module))
		}
	}
	for _, clone := range clones {
		probe := git{dir: dir, options: []string{"--git-dir", clone, "--work-tree", dir}}
		gitDir, err := probe.run(ctx, "rev-parse", "--absolute-git-dir")
		_, lacksCommit := probe.run(ctx, "cat-file", "-e", commit)
		if errors.Join(err, lacksCommit) == nil {
			return w.write(ctx, tree{gitDir: gitDir, commit: commit, dir: dir})
		}
	}
	w.gaps[dir] = fmt.Sprintf(`is a submodule whose commit %.12s is not on this machine: run "git submodule update --init", or "git fetch" inside it`, commit)
	return ctx.Err()
}
