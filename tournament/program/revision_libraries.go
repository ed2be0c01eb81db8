package program

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// Libraries that are installed in a project are in no revision, so a bot gets today's.

// linkEnvironments shows the bot the Python environments near it and its program, and returns
// the links.
func (c *checkout) linkEnvironments(here, program string) (links []string) {
	candidates := append(entriesOf(here), filepath.Dir(filepath.Dir(program)))
	for _, folder := range c.foldersAround(c.path) {
		candidates = append(candidates, entriesOf(folder)...)
	}
	for _, path := range candidates {
		link := c.mirror.Path(path)
		if !c.isInstallation(path) || os.MkdirAll(filepath.Dir(link), 0o777) != nil {
			continue
		}
		if os.Symlink(path, link) == nil { // or else the revision has that name, or the system makes no links
			links = append(links, link)
		}
	}
	return links
}

// withdrawEnvironments removes the links if a build, or a tool such as uv, might install
// the revision into today's environment.
func withdrawEnvironments(s *Source, links []string) error {
	startedByTool := s.main == "" && isProjectTool(texts(s.command)[0])
	if s.build == "" && !startedByTool {
		return nil
	}
	for _, link := range links {
		if err := os.Remove(link); err != nil {
			return err
		}
	}
	return nil
}

// findEditables notes where in Top the bot's Python finds what "pip install -e" installed.
// A shell's script may start Python too.
func (c *checkout) findEditables(ctx context.Context, s *Source) {
	python := "python3"
	if s.main == "" && strings.HasPrefix(filepath.Base(texts(s.command)[0]), "py") {
		python = texts(s.command)[0]
	} else if !slices.Contains([]string{".py", ".sh", ""}, filepath.Ext(s.main)) {
		return
	}
	c.editables = s.tools(s.dir).AllEditables(ctx, python, c.Top)
}

// isInstallation is true for a Python environment, unless the bot lies in it.
func (c *checkout) isInstallation(dir string) bool {
	return isEnvironment(dir) && !paths.Within(c.path, dir)
}

const nodeModules = "node_modules"

// copyNodeModules gives a bot in JavaScript its packages. They are copied because some
// may be links to the project's own code, which must lead to the revision's.
func (c *checkout) copyNodeModules(s *Source) error {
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
		c.hasTodaysModules = true
	}
	return nil
}

// foldersAround returns a path and the folders above it, as far as Top.
func (c *checkout) foldersAround(path string) []string {
	isOutside := func(folder string) bool { return !paths.Within(folder, c.Top) }
	return slices.DeleteFunc(append(paths.Ancestors(path), path), isOutside)
}

func entriesOf(folder string) (entries []string) {
	found, _ := os.ReadDir(folder) // what cannot be listed has nothing for a bot
	for _, entry := range found {
		entries = append(entries, filepath.Join(folder, entry.Name()))
	}
	return entries
}
