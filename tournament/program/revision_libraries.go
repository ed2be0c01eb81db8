package program

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// Libraries that are installed in a project are in no revision, so a bot gets today's.

// linkEnvironments shows the bot the Python environments near it and its program, and returns
// them.
func (c *checkout) linkEnvironments(here, program string) (linked []string) {
	candidates := append(neighbours(append(c.foldersAround(c.path), here), c.isInstallation), filepath.Dir(filepath.Dir(program)))
	for _, path := range candidates {
		link := c.mirror.Path(path)
		if !c.isInstallation(path) || os.MkdirAll(filepath.Dir(link), 0o777) != nil {
			continue
		}
		if os.Symlink(path, link) == nil { // Otherwise the revision has that name, or the system makes no links.
			linked = append(linked, path)
		}
	}
	return linked
}

// withdrawEnvironments removes the links if a tool such as uv might install the revision into
// today's environment.
func (c *checkout) withdrawEnvironments(s *site) (err error) {
	for _, path := range s.home.environments {
		if s.startedByTool() {
			err = errors.Join(err, os.Remove(c.mirror.Path(path)))
		}
	}
	return err
}

// editables returns where in Top the bot's Python finds what "pip install -e" installed.
// A shell's script may start Python too.
func (c *checkout) editables(ctx context.Context, s *site) []string {
	if !slices.Contains([]string{".py", ".sh", ""}, filepath.Ext(s.main)) {
		return nil
	}
	return s.tools().AllEditables(ctx, cmp.Or(s.python(), "python3"), c.Top)
}

// isInstallation is true for a Python environment, unless the bot lies in it.
func (c *checkout) isInstallation(dir string) bool {
	return snapshot.IsEnvironment(dir) && !paths.Within(c.path, dir)
}

const nodeModules = "node_modules"

// copyNodeModules gives a bot in JavaScript its packages. They are copied because some
// may be links to the project's own code, which must lead to the revision's.
func (c *checkout) copyNodeModules(s *site) error {
	isJavaScript := func(name string) bool {
		return slices.Contains([]string{".js", ".mjs", ".cjs", ".ts"}, filepath.Ext(name))
	}
	isPackage := paths.IsFile(filepath.Join(s.root, "package.json"))
	if !isPackage && !slices.ContainsFunc(append(texts(s.command), s.main), isJavaScript) {
		return nil
	}
	for _, folder := range c.foldersAround(c.mirror.Original(s.root)) {
		modules := filepath.Join(folder, nodeModules)
		if !paths.IsDir(modules) || paths.Exists(c.mirror.Path(modules)) {
			continue
		}
		if err := os.CopyFS(c.mirror.Path(modules), os.DirFS(modules)); err != nil {
			return err
		}
		for _, link := range neighbours([]string{modules}, func(string) bool { return true }) {
			if target, _ := os.Readlink(link); filepath.IsAbs(target) && c.isToday(target) { // It is "" for what is no link.
				return c.errToday(target)
			}
		}
		s.notes = append(s.notes, "uses today's "+nodeModules+", as the commit has none")
	}
	return nil
}

// foldersAround returns a path and the folders above it, as far as Top.
func (c *checkout) foldersAround(path string) []string {
	isOutside := func(folder string) bool { return !paths.Within(folder, c.Top) }
	return slices.DeleteFunc(append(paths.Ancestors(path), path), isOutside)
}
